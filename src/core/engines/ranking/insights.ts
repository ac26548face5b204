import { groupBy, unique, uniqueBy } from '../../collections';
import { memoize } from '../../memoize';
import { findIds, shortId } from '../../specs/gzkit/ids';
import { spanOfMatch } from '../../text/position';
import type { Line, SourceFile } from '../../text/sourceFile';
import { blankOut, oneLine } from '../../text/wording';
import type { Signal } from './signal';

const GHI = /(?<![a-z])GHI[ \u00a0]*#(\d+)/gi;

/** Rows are matched as text, so an id counts in any field, and in a row that is not valid JSON. */
const rowsByAdr = memoize((file: SourceFile) => {
  const mentions = file.lines().flatMap((row) => {
    const adrs = findIds(searchable(row)).filter(({ kind }) => kind === 'ADR');
    return unique(adrs.map(({ id }) => shortId(id))).map((adr) => ({ adr, row }));
  });
  return groupBy(mentions, ({ adr }) => adr);
});

/** One signal for each row that names the foundation. */
export function insightSignals(file: SourceFile, foundation: string): Signal[] {
  return rowsNaming(file, foundation).map((row) => ({
    label: summaryOf(row),
    location: file.locate(row),
  }));
}

/** One signal for each distinct GHI in those rows, at its first mention. */
export function ghiSignals(file: SourceFile, foundation: string): Signal[] {
  const mentions = rowsNaming(file, foundation).flatMap((row) =>
    [...searchable(row).matchAll(GHI)].map((match) => ({
      label: `GHI #${Number(match[1])}`,
      location: file.locate(spanOfMatch(match, row.start)),
    })),
  );
  return uniqueBy(mentions, ({ label }) => label);
}

function rowsNaming(file: SourceFile, foundation: string): Line[] {
  return (rowsByAdr(file).get(foundation) ?? []).map(({ row }) => row);
}

/** Blanks JSON's escapes, which would otherwise run into the word after them. */
function searchable(row: Line): string {
  return blankOut(row.text, /\\(?:u[\da-f]{4}|.)/gi);
}

function summaryOf(row: Line): string {
  try {
    const { summary } = JSON.parse(row.text) as { summary?: unknown };
    return oneLine(typeof summary === 'string' ? summary : row.text);
  } catch {
    return oneLine(row.text);
  }
}
