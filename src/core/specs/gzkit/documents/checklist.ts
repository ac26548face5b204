import { blocksOf, type Block } from '../../../markdown/blocks';
import { checkboxOf, withoutLeadingMarks } from '../../../markdown/marks';
import { blankComments, plainText } from '../../../markdown/plainText';
import { find } from '../../../markdown/prose';
import { blocksUnder } from '../../../markdown/sections';
import { cellsOf } from '../../../markdown/tables';
import type { Problem } from '../../../text/problem';
import type { SourceFile } from '../../../text/sourceFile';
import type { Claim } from '../../model';
import { findIds, shortId, versionOf, type GzkitId } from '../ids';

/** "Completion Checklist" and "OBPI Acceptance Note" look alike, but hold no claims. */
export const CHECKLIST = /^(?:(?:feature )?checklist|obpi decomposition|obpis)(?:$| ?[-—–:(])/i;

export interface Checklist {
  /** The rows that name one of the ADR's OBPIs. */
  readonly rows: readonly Claim[];
  /** Rows that look like a claim on an OBPI, but are not read as one. */
  readonly unreadRows: readonly Problem[];
}

export function readChecklist(file: SourceFile, adrId: string): Checklist {
  const version = versionOf(adrId);
  if (version === undefined) return { rows: [], unreadRows: [] };
  // A row may go on to mention its neighbours, or another ADR's work.
  const ownId = ({ text, start }: Block): GzkitId | undefined =>
    findIds(blankComments(text), start).find(
      ({ kind, id }) => kind === 'OBPI' && versionOf(id) === version,
    );
  const listed = blocksUnder(file, CHECKLIST).filter(
    ({ kind }) => kind === 'item' || kind === 'row',
  );
  const rows = listed.flatMap((row): Claim[] => {
    const own = ownId(row) ?? abbreviatedId(row, version);
    if (!own) return [];
    return [{ source: 'checkbox', id: own.id, isDone: isTicked(row), location: file.locate(own) }];
  });

  const malformed = listed.filter(
    (row) => isClaim(row) && !ownId(row) && !abbreviatedId(row, version),
  );
  const misplaced = blocksOf(file).filter((row) => {
    const own = row.kind === 'item' && isClaim(row) && ownId(row);
    return own && !rows.some(({ id }) => shortId(id) === shortId(own.id));
  });
  const problem = ({ start }: Block, cause: string): Problem => ({
    location: file.locate({ start, end: file.lineAt(start).end }),
    message: `This row is not checked, because ${cause}.`,
  });
  return {
    rows,
    unreadRows: [
      ...malformed.map((row) =>
        problem(row, `it names no OBPI of this ADR. Write its id as OBPI-${version}-NN`),
      ),
      ...misplaced.map((row) =>
        problem(row, 'it is not under a "Checklist" heading. Move it there'),
      ),
    ],
  };
}

function isTicked(row: Block): boolean {
  if (row.kind !== 'row') return row.checkbox?.isTicked === true;
  return cellsOf(row).some(({ text }) => checkboxOf(text)?.isTicked);
}

/** A box or a table row that begins as an OBPI's id does. Other list items may be only notes. */
function isClaim({ kind, checkbox, text }: Block): boolean {
  if (kind !== 'row' && !checkbox) return false;
  return /^OBPI[-_ ]?\d/i.test(withoutLeadingMarks(plainText(text).replace(/^\| ?/, '')));
}

/** Within its own ADR's checklist, `OBPI-02` needs no version. */
function abbreviatedId(row: Block, version: string): GzkitId | undefined {
  const hit = isClaim(row) ? find(row, /OBPI-(\d\d)\b(?![.-]\d)/i) : undefined;
  return (
    hit && { start: hit.start, end: hit.end, kind: 'OBPI', id: `OBPI-${version}-${hit.match[1]}` }
  );
}
