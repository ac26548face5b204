import { cachedReader } from '../../../project/cached';
import { claimsIn } from './checklist';
import { mentionsIn } from './mentions';

/** Everything that the audit takes from the markdown of an ADR. */
export const readAdrBody = cachedReader('ADR', (file) => ({
  claims: claimsIn(file),
  mentions: mentionsIn(file),
}));
