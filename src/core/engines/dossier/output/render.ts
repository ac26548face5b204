/** Turns a dossier into the view that both of its templates show, and into markdown. */

import dossierTemplate from '../../../../../data/templates/dossier.md.njk';
import { recordOf } from '../../../collections';
import { template } from '../../../text/template';
import { count } from '../../../text/wording';
import type { Dossier } from '../dossier';
import { MAX_ROWS_SHOWN } from '../rows/gaps';
import { TIER_INFO, TIER_NAMES, type Row, type TierName } from '../tiers';
import { FLAG, VERDICT, verdictFor, type Join } from '../verdicts';
import { LinkMaker } from './links';

/** A language model's additions, escaped as markdown. BLUF is "bottom line up front". */
export interface Overlay {
  readonly bluf: string;
  readonly joins: readonly Join[];
}

export interface RenderOptions {
  /** The relative path from the dossier's folder to the project's root, for links. */
  readonly toRoot?: string;
  readonly overlay?: Overlay | undefined;
}

export interface Rendered {
  readonly markdown: string;
  readonly verdicts: Readonly<Record<TierName, string>>;
  readonly view: DossierView;
}

/** What the markdown and HTML templates show. Users' text in it is escaped as inline markdown. */
interface DossierView {
  readonly title: string;
  readonly facts: readonly string[];
  readonly bluf: string;
  readonly glance: readonly TierView[];
  readonly tiers: readonly TierView[];
}

interface TierView extends TableView {
  readonly name: TierName;
  readonly question: string;
  readonly verdict: string;
  /** The verdict without its prefixes and joins. */
  readonly summary: string;
  readonly joins: readonly Join[];
  readonly isFlagged: boolean;
  readonly isDark: boolean;
}

interface TableView {
  readonly columns: readonly { name: string; isNumeric: boolean }[];
  readonly cells: readonly (readonly string[])[];
  readonly rowCount: number;
  readonly hidden: number;
}

/** Listed under "At a glance" even when they raise no flag. */
const HEADLINES: readonly TierName[] = [
  'test-posture',
  'churn',
  'co-change',
  'blast-radius',
  'coverage-gaps',
];

const renderMarkdown = template(dossierTemplate, 'markdown');

export function renderDossier(
  dossier: Dossier,
  { toRoot = '', overlay }: RenderOptions = {},
): Rendered {
  const { target, head, isDirty, exitReason, objectiveSymbols } = dossier;
  const links = new LinkMaker(dossier, toRoot);
  const byName = recordOf(TIER_NAMES, (name) => tierView(name, dossier, overlay, links));
  const tiers = Object.values(byName);
  const view = {
    title: links.cell(target.name),
    facts: [
      target.kind,
      count(objectiveSymbols.length, 'symbol'),
      head === null ? 'no history' : `HEAD ${head}${isDirty ? ', with uncommitted changes' : ''}`,
      exitReason,
    ],
    bluf: overlay?.bluf ?? '',
    glance: [
      ...tiers.filter(({ isFlagged }) => isFlagged),
      ...tiers.filter(({ name, isFlagged }) => HEADLINES.includes(name) && !isFlagged),
    ],
    tiers,
  };
  const verdicts = recordOf(TIER_NAMES, (name) => byName[name].verdict);
  return { markdown: renderMarkdown(view), verdicts, view };
}

function tierView(
  name: TierName,
  dossier: Dossier,
  overlay: Overlay | undefined,
  links: LinkMaker,
): TierView {
  const { rows, dark } = dossier.tiers[name];
  const joins = overlay?.joins.filter(({ tiers }) => tiers.includes(name)) ?? [];
  const text = verdictFor(name, rows, dark).slice(VERDICT.length);
  const isFlagged = text.startsWith(FLAG);
  return {
    name,
    question: TIER_INFO[name].question,
    verdict: verdictFor(name, rows, dark, joins),
    summary: isFlagged ? text.slice(FLAG.length) : text,
    joins,
    isFlagged,
    isDark: dark !== false,
    ...tableView(name, rows, links),
  };
}

function tableView<Name extends TierName>(
  name: Name,
  rows: readonly Row<Name>[],
  links: LinkMaker,
): TableView {
  const { columns } = TIER_INFO[name];
  const shown = rows.slice(0, MAX_ROWS_SHOWN);
  return {
    columns: columns.map((column) => ({
      name: column.replaceAll('_', ' '),
      isNumeric: shown.some((row) => typeof row[column] === 'number'),
    })),
    cells: shown.map((row) =>
      columns.map((column) => {
        const { path, line } = row;
        // A caller links to the call site, and a gap's reason to its file.
        const linksToRow =
          (column === 'caller' || column === 'reason') && path !== undefined && line !== undefined;
        return links.cell(row[column], linksToRow ? { path, line } : undefined);
      }),
    ),
    rowCount: rows.length,
    hidden: rows.length - shown.length,
  };
}
