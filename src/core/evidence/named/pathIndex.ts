import { groupBy } from '../../collections';
import { memoize } from '../../memoize';
import type { Project } from '../../project/project';
import { baseName, folderOf } from '../../text/paths';

/** Finds files by the loose ways in which people write their paths. */
export class PathIndex {
  readonly #byStem: ReadonlyMap<string, string[]>;

  constructor(readonly paths: readonly string[]) {
    this.#byStem = groupBy(paths, stemKey);
  }

  /** The path itself, or else those that end in it, or else those that differ only in extension. */
  meantBy(written: string): string[] {
    const namesakes = this.namesakesOf(written);
    if (namesakes.includes(written)) return [written];
    const inFolder = namesakes.filter(
      (path) => !written.includes('/') || `/${folderOf(path)}`.endsWith(`/${folderOf(written)}`),
    );
    const sameName = inFolder.filter((path) => baseName(path) === baseName(written));
    return sameName.length > 0 ? sameName : inFolder.filter((path) => areKin(path, written));
  }

  /** The files of that name in any folder, with any extension and in any case. */
  namesakesOf(written: string): readonly string[] {
    return this.#byStem.get(stemKey(written)) ?? [];
  }
}

const everyPath = (): boolean => true;
const indexOf = memoize((paths: readonly string[]) => new PathIndex(paths));

export function pathIndexOf(project: Project): PathIndex {
  return indexOf(project.paths(everyPath));
}

/** The same for `UserCard.tsx` and `user-card.vue`. */
function stemKey(path: string): string {
  return baseName(path)
    .toLowerCase()
    .replace(/\.[^.]+$|[-_]/g, '');
}

const KIN = [/\.[cm]?[jt]sx?$/, /\.ya?ml$/, /\.mdx?$/i];

function areKin(first: string, second: string): boolean {
  return KIN.some((extensions) => extensions.test(first) && extensions.test(second));
}
