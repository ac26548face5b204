/** The dossier's two pictures. Their colours come from classes, so that they follow the theme. */

import { groupBy, sum } from '../../../collections';
import { escapeHtml } from '../../../text/html';
import { count } from '../../../text/wording';
import type { Dossier } from '../dossier';
import type { LinkMaker } from './links';

const WIDTH = 840;
const STEP = 26;
const MOST_BARS = 10;
const MOST_NEIGHBOURS = 8;
const LONGEST_LABEL = 34;

export function churnChart({ tiers }: Dossier, linker: LinkMaker): string {
  const rows = tiers.churn.rows.slice(0, MOST_BARS);
  const highest = rows[0]?.hotspot_score || 1;
  const [left, longest] = [270, 420];
  const bars = rows.map(({ symbol, hotspot_score: score, commits }, index) => {
    const [y, width] = [
      index * STEP + STEP / 2,
      Math.max(2, Math.round((score / highest) * longest)),
    ];
    return [
      label(linker, symbol, left - 10, y, 'end'),
      `<rect class="bar" x="${left}" y="${y - 8}" width="${width}" height="16" rx="2"/>`,
      `<text class="note" x="${left + width + 8}" y="${y}">${score} · ${count(commits, 'commit')}</text>`,
    ].join('');
  });
  return figure('Hotspot scores', rows.length * STEP, bars);
}

/** The target in the middle, with its busiest callers on the left and callees on the right. */
export function callPicture(
  { tiers, target, objectiveSymbols }: Dossier,
  linker: LinkMaker,
): string {
  const own = new Set(objectiveSymbols);
  const busiest = (ends: readonly (readonly [string, number])[]): (readonly [string, number])[] =>
    [
      ...groupBy(
        ends.filter(([id]) => !own.has(id)),
        ([id]) => id,
      ),
    ]
      .map(([id, group]) => [id, sum(group.map(([, sites]) => sites))] as const)
      .sort(([, a], [, b]) => b - a);
  const callers = busiest(tiers.callers.rows.map(({ caller, sites }) => [caller, sites]));
  const callees = busiest(
    tiers.callees.rows
      .filter(({ external }) => !external)
      .map(({ callee, sites }) => [callee, sites]),
  );
  if (callers.length + callees.length === 0) return '';

  const height =
    (Math.min(MOST_NEIGHBOURS, Math.max(callers.length, callees.length, 2)) + 1) * STEP;
  const [centre, middle] = [WIDTH / 2, (height + STEP) / 2];
  const side = (all: typeof callers, noun: string, direction: -1 | 1): string[] => {
    const shown = all.slice(0, MOST_NEIGHBOURS);
    const [inner, outer, anchor] = [
      centre + direction * 80,
      centre + direction * 150,
      direction < 0 ? 'end' : 'start',
    ];
    const heading =
      shown.length < all.length
        ? `${shown.length} of ${count(all.length, noun)}`
        : count(all.length, noun);
    return [
      `<text class="note" x="${outer + direction * 8}" y="${STEP / 2}" text-anchor="${anchor}">${heading} outside the target</text>`,
      ...shown.map(([id, sites], index) => {
        const y = middle + (index - (shown.length - 1) / 2) * STEP;
        const bend = (inner + outer) / 2;
        const path = `M${inner} ${middle} C${bend} ${middle} ${bend} ${y} ${outer} ${y}`;
        return `<path class="edge" d="${path}" stroke-width="${Math.min(4, 1 + Math.log2(sites)).toFixed(1)}"/>${label(linker, id, outer + direction * 8, y, anchor)}`;
      }),
    ];
  };
  const name = linker.labelOf(target.name);
  return figure('Callers and callees', height, [
    ...side(callers, 'caller', -1),
    ...side(callees, 'callee', 1),
    `<rect class="target" x="${centre - 80}" y="${middle - 15}" width="160" height="30" rx="6"/>`,
    `<text x="${centre}" y="${middle}" text-anchor="middle">${escapeHtml(shortened(name.slice(name.lastIndexOf('/') + 1), 20))}</text>`,
  ]);
}

function label(linker: LinkMaker, id: string, x: number, y: number, anchor: string): string {
  const text = escapeHtml(shortened(linker.labelOf(id), LONGEST_LABEL));
  return linker.anchor(id, `<text x="${x}" y="${y}" text-anchor="${anchor}">${text}</text>`);
}

function shortened(text: string, longest: number): string {
  return text.length > longest ? `…${text.slice(1 - longest)}` : text;
}

function figure(title: string, height: number, shapes: readonly string[]): string {
  return `<figure><svg role="group" aria-label="${title}" viewBox="0 0 ${WIDTH} ${height}">${shapes.join('')}</svg></figure>`;
}
