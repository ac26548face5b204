/** Path tests shared by the readers that recognise documents by their content. */

import { isWithin, normalizePath } from '../text/paths';

const NOT_IN_USE =
  /(?:^|[/._-])(?:templates?|tmpl)[/._-]|(?:^|\/)(?:_bmad|\.bmad[\w-]*|\.claude|\.roo|skills|prompts)\/|\.agent\.md$/i;
const COMPANION = /(?:^|\/)(?:changelog|readme|index|agents|claude)\.md$/i;

export function isMarkdown(path: string): boolean {
  return path.endsWith('.md') || path.endsWith('.MD');
}

/** Templates and agents' instructions look like specs, but their findings would help nobody. */
export function isNotInUse(path: string): boolean {
  return NOT_IN_USE.test(path);
}

/** Whether the configuration lists the file or its folder. A folder's README and the like do not count. */
export function isListed(listed: readonly string[] | undefined, path: string): boolean {
  if (!listed) return false;
  return listed
    .map(normalizePath)
    .some((each) => each === path || (isWithin(each, path) && !COMPANION.test(path)));
}
