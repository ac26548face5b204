/** Which test file a report means by a path. The runner may have started above or below the root. */

import { groupBy, unique } from '../../collections';
import { baseName, isWithin, normalizePath } from '../../text/paths';
import type { TestSource } from './model';

export interface Place {
  readonly sources: readonly TestSource[];
  readonly isCertain: boolean;
}

/** Finds a file for each of the paths that one report gives. A path that fits no file is left out. */
export type PlaceFinder = (reportPath: string, written: readonly string[]) => Map<string, Place>;

/** `spell` gives a file's path as reports do, such as without its extension. */
export function placeFinder(
  sources: readonly TestSource[],
  spell: (path: string) => string = (path) => path,
): PlaceFinder {
  const spelled = sources.map((source) => ({ source, path: spell(source.file.path) }));
  const byName = groupBy(spelled, ({ path }) => baseName(path));

  function filesMeantBy(written: string, reportPath: string): typeof spelled {
    const alike = byName.get(baseName(written)) ?? [];
    const startFolder = ({ path }: { path: string }): string =>
      path.slice(0, Math.max(0, path.length - written.length - 1));
    const below = alike.filter(({ path }) => endsWith(path, written));
    // A runner that starts in a package of a monorepo usually writes its report there.
    const aroundReport = below.filter((each) => isWithin(startFolder(each), reportPath));
    if (aroundReport.length > 0) return longest(aroundReport);
    return below.length > 0 ? below : longest(alike.filter(({ path }) => endsWith(written, path)));
  }

  return (reportPath, written) => {
    const claims = unique(written).flatMap((key) => {
      const path = normalizePath(key);
      return filesMeantBy(path, reportPath).map((file) => ({ key, written: path, ...file }));
    });
    // Where several paths end alike, as those of sibling projects do, only an exact one is this file.
    const settled = [...groupBy(claims, ({ source }) => source).values()].flatMap((rivals) => {
      const exact = rivals.filter((claim) => claim.written === claim.path);
      const kept = exact.length > 0 ? exact : rivals;
      const isAlone = kept.every((claim) => claim.written === kept[0]?.written);
      return kept.map((claim) => ({ ...claim, isAlone }));
    });
    return new Map(
      [...groupBy(settled, ({ key }) => key)].map(([key, found]) => [
        key,
        {
          sources: found.map(({ source }) => source),
          isCertain: found.length === 1 && found.every(({ isAlone }) => isAlone),
        },
      ]),
    );
  };
}

function endsWith(path: string, tail: string): boolean {
  return path === tail || path.endsWith(`/${tail}`);
}

function longest<Item extends { path: string }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => b.path.length - a.path.length).slice(0, 1);
}
