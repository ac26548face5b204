import { join } from 'node:path';
import type { GitIgnores } from '../../core/project/ports';
import type { Git } from './run';

const LIST_IGNORED = [
  'ls-files',
  '-z',
  '--others',
  '--ignored',
  '--exclude-standard',
  '--directory',
];

/** `git` runs in the project's root. */
export function gitIgnores(git: Git): GitIgnores {
  return {
    listIn(folder) {
      const paths = git.in(join(git.folder, folder)).textNow(LIST_IGNORED)?.split('\0');
      // Whoever opens an ignored folder as a project means its files to be read.
      return paths?.includes('./') ? undefined : paths?.slice(0, -1);
    },
    matches(path) {
      const matched = git.textNow(['check-ignore', '-z', '--stdin'], `./${path}\0`);
      return matched === undefined ? undefined : matched !== '';
    },
  };
}
