import { blankComments } from '../../../markdown/plainText';
import { blocksUnder } from '../../../markdown/sections';
import type { Location } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import { readAdr } from '../adr';
import { findIds, versionOf } from '../ids';

/** A row of an ADR's checklist that names one of its OBPIs. */
export interface Claim {
  readonly id: string;
  readonly location: Location;
  readonly isTicked: boolean;
}

/** "Completion Checklist" and "OBPI Acceptance Note" look alike, but hold no claims. */
export const CHECKLIST = /^(?:(?:feature )?checklist|obpi decomposition|obpis)(?:$| ?[-—–:(])/i;

export function claimsIn(file: SourceFile): Claim[] {
  const version = versionOf(readAdr(file).id);
  return blocksUnder(file, CHECKLIST)
    .filter(({ kind }) => kind === 'item' || kind === 'row')
    .flatMap((row) => {
      // A row may go on to mention its neighbours, or another ADR's work.
      const own = findIds(blankComments(row.text), row.start).find(
        ({ kind, id }) => kind === 'OBPI' && versionOf(id) === version,
      );
      if (!own) return [];
      return { id: own.id, location: file.locate(own), isTicked: /^\[x\]/i.test(row.text) };
    });
}
