/** What the engines that find their documents by content agree on. */

import { isWithin, normalizePath } from '../text/paths';

const NOT_IN_USE =
  /(?:^|[/._-])(?:templates?|tmpl)[/._-]|(?:^|\/)(?:_bmad|\.bmad[\w-]*|\.claude|skills|prompts)\//i;
const COMPANION = /(?:^|\/)(?:changelog|readme|index|agents|claude)\.md$/i;

export function isMarkdown(path: string): boolean {
  return path.endsWith('.md') || path.endsWith('.MD');
}

/** Blank forms and agents' instructions look like the real thing, but nobody is going to mend them. */
export function isNotInUse(path: string): boolean {
  return NOT_IN_USE.test(path);
}

/** Whether the configuration names the file, or a folder in which it is more than a README. */
export function isListed(listed: readonly string[] | undefined, path: string): boolean {
  if (!listed) return false;
  return listed
    .map(normalizePath)
    .some((each) => each === path || (isWithin(each, path) && !COMPANION.test(path)));
}
