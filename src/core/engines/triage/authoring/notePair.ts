import type { Fix } from '../../../findings/finding';
import { formatRow, lastLineOf } from '../../../markdown/tables';
import { memoize } from '../../../memoize';
import { insert, insertParagraphs, replace, type TextEdit } from '../../../text/edit';
import type { SourceFile } from '../../../text/sourceFile';
import type { TriageContext } from '../context';
import { duplicateGridsOf, type DuplicateNote } from '../documents/duplicates';
import type { IssueRow } from '../documents/issueTable';
import { columnOf, isUnder, layoutOf } from '../documents/layout';
import { COLUMNS, HEADINGS, NONE, normalized, type Column } from '../documents/vocabulary';
import { formatSimilarity, type Similarity, type SimilarityLevel } from '../similarity';

export interface Pair {
  readonly issue: IssueRow;
  /** The earlier of the two rows. */
  readonly other: IssueRow;
  readonly similarity: Similarity;
  readonly level: SimilarityLevel;
}

interface Advice {
  /** What the review criteria require at this level of similarity. */
  readonly requiredAction: string;
  readonly recommend: (newer: string, older: string) => string;
}

export const ADVICE: Readonly<Record<SimilarityLevel, Advice>> = {
  EXACT: {
    requiredAction: 'Label one status/duplicate, and link it to the original.',
    recommend: (newer, older) => `Label ${newer} \`status/duplicate\` and link it to ${older}`,
  },
  NEAR: {
    requiredAction: 'Recommend merging them, and link the two.',
    recommend: (newer, older) => `Merge ${newer} into ${older}, and link both`,
  },
  RELATED: {
    requiredAction: 'Say whether to merge them, link them or keep them separate.',
    recommend: () => 'Link as related',
  },
  DIFFERENT: { requiredAction: 'No action is needed.', recommend: () => 'Keep separate' },
};

const DUPLICATES_HEADER = '| Issue | Similar To | Similarity | Recommendation |\n|---|---|---|---|';
const DEFAULT_COLUMNS = ['number', 'counterpart', 'similarity', 'recommendation'] as const;

export function addPairNote(
  { report, index }: TriageContext,
  pair: Pair,
  note: DuplicateNote | undefined,
): Fix {
  const [older = '', newer = ''] = [pair.other, pair.issue]
    .sort((a, b) => a.number - b.number)
    .map((row) => index.referenceTo(row));
  const recommendation = ADVICE[pair.level].recommend(newer, older);
  const hasCell = note && note.recommendation.start < report.lineAt(note.recommendation.start).end;
  if (hasCell)
    return {
      title: `Recommend: ${recommendation}`,
      edits: [replace(report, note.recommendation, recommendation)],
    };

  const cells: Partial<Record<Column, string>> = {
    number: newer,
    counterpart: older,
    similarity: `${formatSimilarity(pair.similarity)} (${pair.level})`,
    recommendation,
  };
  const rowFor = (columns: readonly (Column | undefined)[]): string =>
    formatRow(columns.map((column) => (column && cells[column]) ?? ''));
  const { columns, add } = insertionPointOf(report);
  return {
    title: `Add ${newer} and ${older} to Duplicates Detected`,
    edits: [add(rowFor(columns))],
  };
}

interface InsertionPoint {
  readonly columns: readonly (Column | undefined)[];
  readonly add: (row: string) => TextEdit;
}

/** Where a new row goes: in the report's own table, in place of a "None", or in a new section. */
const insertionPointOf = memoize((report: SourceFile): InsertionPoint => {
  const grid = duplicateGridsOf(report).find((each) =>
    (['number', 'counterpart', 'recommendation'] as const).every(
      (name) => columnOf(each, name) >= 0,
    ),
  );
  if (grid) {
    const placeholderRow = grid.rows.find(
      ({ text }) => !/\d/.test(text.replace(/\([^()]*\)/g, '')),
    );
    return {
      columns: grid.columns.map((name) =>
        DEFAULT_COLUMNS.find((column) => COLUMNS[column].test(name)),
      ),
      add: (row) =>
        placeholderRow
          ? replace(report, placeholderRow, row)
          : insert(report, lastLineOf(report, grid).end, `\n${row}`),
    };
  }

  const { lines } = layoutOf(report);
  const [heading, first] = lines.filter((line) => isUnder(line, HEADINGS.duplicates));
  const sprint = lines.find(
    (line) => line.block.kind === 'heading' && isUnder(line, HEADINGS.sprint),
  );
  const add = (row: string): TextEdit => {
    const table = `${DUPLICATES_HEADER}\n${row}`;
    if (!heading)
      return insertParagraphs(report, sprint?.start, `## Duplicates Detected\n\n${table}`);
    if (
      first?.block.kind === 'paragraph' &&
      first.end === first.block.end &&
      NONE.test(normalized(first.text))
    )
      return replace(report, first, table);
    const next = report.line(report.lineAt(heading.start).index + 1);
    return insert(
      report,
      report.lineAt(heading.start).end,
      `\n\n${table}${next.text.trim() ? '\n' : ''}`,
    );
  };
  return { columns: DEFAULT_COLUMNS, add };
});
