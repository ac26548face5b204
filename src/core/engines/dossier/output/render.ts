/** The one path from a dossier to text. The page in the editor is made from this markdown. */

import dossierTemplate from '../../../../../data/templates/dossier.md.njk';
import { recordOf } from '../../../collections';
import { template } from '../../../text/template';
import { count } from '../../../text/wording';
import type { Dossier } from '../dossier';
import { MOST_ROWS_SHOWN } from '../rows/gaps';
import { TIER_INFO, TIER_NAMES, type Row, type TierName } from '../tiers';
import { FLAG, VERDICT, verdictFor, type Join } from '../verdicts';
import { LinkMaker } from './links';

/** What a model added. Its text is markdown that has been escaped. */
export interface Overlay {
  readonly bluf: string;
  readonly joins: readonly Join[];
}

export interface RenderOptions {
  /** The way from the dossier's folder to the project's root, for links. */
  readonly toRoot?: string;
  readonly overlay?: Overlay | undefined;
}

export interface Rendered {
  readonly markdown: string;
  readonly verdicts: Readonly<Record<TierName, string>>;
}

/** Worth a glance even when they raise no flag. */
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
  const linker = new LinkMaker(dossier, toRoot);
  const verdicts = recordOf(TIER_NAMES, (name) => {
    const { rows, dark } = dossier.tiers[name];
    return verdictFor(
      name,
      rows,
      dark,
      overlay?.joins.filter(({ tiers }) => tiers.includes(name)),
    );
  });
  const tiers = TIER_NAMES.map((name) => ({
    name,
    verdict: verdicts[name],
    summary: verdicts[name].slice(VERDICT.length).replace(/ \[JOIN\] .*/, ''),
    ...tableOf(name, dossier.tiers[name].rows, linker),
  }));
  const flagged = tiers.filter(({ summary }) => summary.startsWith(FLAG));
  const headlines = tiers.filter(
    (tier) => HEADLINES.includes(tier.name) && !flagged.includes(tier),
  );

  const markdown = renderMarkdown({
    title: linker.cell(target.name),
    facts: [
      target.kind,
      count(objectiveSymbols.length, 'symbol'),
      head === null ? 'no history' : `HEAD ${head}${isDirty ? ', with uncommitted changes' : ''}`,
      exitReason,
    ],
    bluf: overlay?.bluf ?? '',
    glance: [...flagged, ...headlines],
    tiers,
  });
  return { markdown, verdicts };
}

interface TableView {
  readonly question: string;
  readonly columns: readonly string[];
  readonly alignments: readonly string[];
  readonly cells: readonly (readonly string[])[];
  readonly hidden: number;
}

function tableOf<Name extends TierName>(
  name: Name,
  rows: readonly Row<Name>[],
  linker: LinkMaker,
): TableView {
  const { question, columns } = TIER_INFO[name];
  const shown = rows.slice(0, MOST_ROWS_SHOWN);
  return {
    question,
    columns: columns.map((column) => column.replaceAll('_', ' ')),
    alignments: columns.map((column) =>
      shown.some((row) => typeof row[column] === 'number') ? '---:' : '---',
    ),
    cells: shown.map((row) =>
      columns.map((column) => {
        const { path, line } = row;
        // A caller leads to its call, and a gap to its file.
        const isOwnPlace =
          (column === 'caller' || column === 'reason') && path !== undefined && line !== undefined;
        return linker.cell(row[column], isOwnPlace ? { path, line } : undefined);
      }),
    ),
    hidden: rows.length - shown.length,
  };
}
