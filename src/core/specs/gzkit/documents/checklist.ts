import { blankComments } from '../../../markdown/plainText';
import { blocksUnder } from '../../../markdown/sections';
import type { SourceFile } from '../../../text/sourceFile';
import type { Claim } from '../../model';
import { findIds, versionOf } from '../ids';

/** "Completion Checklist" and "OBPI Acceptance Note" look alike, but hold no claims. */
export const CHECKLIST = /^(?:(?:feature )?checklist|obpi decomposition|obpis)(?:$| ?[-—–:(])/i;

/** The rows of an ADR's checklist that name one of its OBPIs. */
export function checklistRowsIn(file: SourceFile, adrId: string): Claim[] {
  const version = versionOf(adrId);
  return blocksUnder(file, CHECKLIST)
    .filter(({ kind }) => kind === 'item' || kind === 'row')
    .flatMap((row): Claim[] => {
      // A row may go on to mention its neighbours, or another ADR's work.
      const own = findIds(blankComments(row.text), row.start).find(
        ({ kind, id }) => kind === 'OBPI' && versionOf(id) === version,
      );
      if (!own) return [];
      const isDone = row.checkbox?.isTicked === true;
      return [{ source: 'checkbox', id: own.id, isDone, location: file.locate(own) }];
    });
}
