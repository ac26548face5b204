/** `wording-confirmed: HASH` on a tag's line says that its test still holds for that wording. */

import { normalizeWording, wordingOf } from './rewordings';
import { hasNewQuotation, type StaleTag } from './staleness';
import type { Fix } from '../findings/finding';
import { shortSha } from '../history/commitGraph';
import { lineCommentOf } from '../languages';
import { find } from '../markdown/prose';
import { findFeatureIds } from '../specs/featureIds';
import { findIdMentions } from '../specs/formats';
import type { Tag } from '../tests/projectTags';
import { insert, replace } from '../text/edit';
import { fingerprint } from '../text/fingerprint';
import { encloses } from '../text/position';

const LABEL = 'wording-confirmed:';

/** It names one wording, so that the next rewording needs a new confirmation. */
function markFor(wording: string): string {
  return `${LABEL} ${fingerprint(normalizeWording(wording))}`;
}

/** The message of a stale tag. It gives the mark, since the command line has no quick fixes. */
export function describeStaleness(name: string, { requirement, before, commit }: StaleTag): string {
  const wording = wordingOf(requirement);
  const when = commit ? `in ${shortSha(commit)}` : 'just now';
  return `${name} was reworded ${when}, after this test last changed. It said "${before}", and now says "${wording}". Update the test. If it still holds, end this line with the comment "${markFor(wording)}".`;
}

export function isConfirmed(stale: StaleTag): boolean {
  const { tag, requirement } = stale;
  const { text } = tag.file.line(tag.location.range.end.line);
  if (text.includes(markFor(wordingOf(requirement)))) return true;
  // Marks from release 0.2 leave the quotation out.
  return text.includes(markFor(requirement.text)) && !hasNewQuotation(stale);
}

/** Marks the tag's line. If the line names one requirement only, this replaces its earlier mark. */
export function confirmationFix({ file, location: { range } }: Tag, wording: string): Fix {
  const line = file.line(range.end.line);
  const ids = [
    ...findIdMentions(file.text.slice(file.offsetAt(range.start), line.end)),
    ...findFeatureIds(file).filter((id) => encloses(line, id)),
  ];
  const earlier = ids.length === 1 ? find(line, new RegExp(`${LABEL} [\\da-f]+`)) : undefined;
  const edit = earlier
    ? replace(file, earlier, markFor(wording))
    : insert(file, line.end, `  ${lineCommentOf(file.path)} ${markFor(wording)}`);
  return { title: 'Confirm that this test still holds', edits: [edit] };
}
