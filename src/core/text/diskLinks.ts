/** Links between folders on disk, for a page that is saved in one and speaks of another. */

import { encodePath } from './paths';

const DRIVE = /^[a-z]:/i;
const NETWORK_SHARE = /^(?:\\\\|\/\/)/;

/**
 * The relative path from one absolute folder to another, with `/`. No such path leads to another
 * Windows drive or share, so that gives a `file:` URL.
 */
export function linkBetween(from: string, to: string): string {
  const volumeLength = DRIVE.test(to) ? 1 : NETWORK_SHARE.test(to) ? 2 : 0;
  const isWindows = volumeLength > 0;
  const namesIn = (path: string): string[] => path.split(isWindows ? /[\\/]/ : '/').filter(Boolean);
  // Windows ignores case, and VS Code gives one drive as both `c:` and `C:`.
  const fold = (name = ''): string => (isWindows ? name.toLowerCase() : name);
  const [start, end] = [namesIn(from), namesIn(to)];

  let shared = 0;
  while (shared < start.length && fold(start[shared]) === fold(end[shared])) shared++;
  if (shared >= volumeLength)
    return [...start.slice(shared).fill('..'), ...end.slice(shared)].join('/');

  const [driveOrServer = '', ...rest] = end;
  const origin = DRIVE.test(to) ? `file:///${driveOrServer}` : `file://${driveOrServer}`;
  return [origin, ...rest.map(encodePath)].join('/');
}

/** What `linkBetween` gives, as the start of a link's target. */
export function hrefPrefixOf(link: string): string {
  return `${link.startsWith('file://') ? link : encodePath(link || '.')}/`;
}
