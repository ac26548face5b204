/** The layout of the dossier's two figures, in SVG units. The page's template draws them. */

import { groupBy, sum } from '../../../collections';
import { count } from '../../../text/wording';
import type { Dossier } from '../dossier';
import { rankIn } from '../wording';
import type { Link, LinkMaker } from './links';

const WIDTH = 840;
const ROW_HEIGHT = 26;
const MAX_LABEL_LENGTH = 34;

const MAX_BARS = 10;
const BAR_LEFT = 270;
const MAX_BAR_WIDTH = 380;

const MAX_NEIGHBOURS = 8;
const TARGET_WIDTH = 160;
const MAX_TARGET_LENGTH = 20;
const EDGE_WIDTH = 70;

interface Position {
  readonly x: number;
  readonly y: number;
  readonly anchor: 'start' | 'middle' | 'end';
}

interface Label extends Position {
  readonly text: string;
  readonly link?: Link | undefined;
}

interface Figure {
  readonly width: number;
  readonly height: number;
}

interface ChurnChart extends Figure {
  readonly bars: readonly { label: Label; x: number; y: number; width: number; note: string }[];
}

interface CallDiagram extends Figure {
  readonly target: Label & { readonly width: number };
  readonly sides: readonly Side[];
}

interface Side {
  readonly heading: Label;
  readonly edges: readonly { label: Label; path: string; thickness: string }[];
}

interface Neighbour {
  readonly id: string;
  readonly sites: number;
}

export function churnChart({ tiers }: Dossier, links: LinkMaker): ChurnChart {
  const rows = tiers.churn.rows.slice(0, MAX_BARS);
  const highest = rows[0]?.hotspot_score || 1;
  const bars = rows.map(({ symbol, hotspot_score: score, commits, ...row }, index) => {
    const y = (index + 0.5) * ROW_HEIGHT;
    return {
      label: symbolLabel(symbol, { x: BAR_LEFT - 10, y, anchor: 'end' }, links),
      x: BAR_LEFT,
      y,
      width: Math.max(2, Math.round((score / highest) * MAX_BAR_WIDTH)),
      note: `${rankIn(row)} · ${count(commits, 'commit')}`,
    };
  });
  return { width: WIDTH, height: rows.length * ROW_HEIGHT, bars };
}

/** The target in the middle, with its busiest callers on the left and callees on the right. */
export function callDiagram(dossier: Dossier, links: LinkMaker): CallDiagram | undefined {
  const { callers, callees } = neighboursOf(dossier);
  if (callers.length + callees.length === 0) return undefined;

  const rows = Math.min(MAX_NEIGHBOURS, Math.max(callers.length, callees.length, 2));
  // The headings take one more row.
  const height = (rows + 1) * ROW_HEIGHT;
  const y = (height + ROW_HEIGHT) / 2;
  const name = links.labelOf(dossier.target.name);
  const text = truncateStart(name.slice(name.lastIndexOf('/') + 1), MAX_TARGET_LENGTH);
  return {
    width: WIDTH,
    height,
    target: { text, x: WIDTH / 2, y, anchor: 'middle', width: TARGET_WIDTH },
    sides: [layOutSide('caller', callers, y, links), layOutSide('callee', callees, y, links)],
  };
}

/** The project's symbols outside the target, those with the most call sites first. */
function neighboursOf({
  tiers,
  objectiveSymbols,
}: Dossier): Record<'callers' | 'callees', Neighbour[]> {
  const inTarget = new Set(objectiveSymbols);
  const total = (rowsById: ReadonlyMap<string, readonly { sites: number }[]>): Neighbour[] =>
    [...rowsById]
      .filter(([id]) => !inTarget.has(id))
      .map(([id, rows]) => ({ id, sites: sum(rows.map(({ sites }) => sites)) }))
      .sort((a, b) => b.sites - a.sites);
  const internalCalls = tiers.callees.rows.filter(({ external }) => !external);
  return {
    callers: total(groupBy(tiers.callers.rows, ({ caller }) => caller)),
    callees: total(groupBy(internalCalls, ({ callee }) => callee)),
  };
}

function layOutSide(
  noun: 'caller' | 'callee',
  neighbours: readonly Neighbour[],
  targetY: number,
  links: LinkMaker,
): Side {
  const [direction, anchor] = noun === 'caller' ? ([-1, 'end'] as const) : ([1, 'start'] as const);
  const startX = WIDTH / 2 + (direction * TARGET_WIDTH) / 2;
  const endX = startX + direction * EDGE_WIDTH;
  const bendX = (startX + endX) / 2;
  const x = endX + direction * 8;

  const shown = neighbours.slice(0, MAX_NEIGHBOURS);
  const total = count(neighbours.length, noun);
  const text = shown.length < neighbours.length ? `${shown.length} of ${total}` : total;
  return {
    heading: { text, x, y: ROW_HEIGHT / 2, anchor },
    edges: shown.map(({ id, sites }, index) => {
      const y = targetY + (index - (shown.length - 1) / 2) * ROW_HEIGHT;
      return {
        label: symbolLabel(id, { x, y, anchor }, links),
        path: `M${startX} ${targetY} C${bendX} ${targetY} ${bendX} ${y} ${endX} ${y}`,
        thickness: Math.min(4, 1 + Math.log2(sites)).toFixed(1),
      };
    }),
  };
}

function symbolLabel(id: string, position: Position, links: LinkMaker): Label {
  const text = truncateStart(links.labelOf(id), MAX_LABEL_LENGTH);
  return { ...position, text, link: links.linkTo(id) };
}

function truncateStart(text: string, maxLength: number): string {
  return text.length > maxLength ? `…${text.slice(1 - maxLength)}` : text;
}
