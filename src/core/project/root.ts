import { ROOT_MARKERS } from './config';

/**
 * Picks a folder's project root from its ancestry (the folder itself first): the nearest with a
 * marker file, else the top of the git repository. Undefined when there is neither.
 */
export function chooseRoot(
  ancestry: readonly string[],
  holds: (folder: string, name: string) => boolean,
): string | undefined {
  return (
    ancestry.find((folder) => ROOT_MARKERS.some((marker) => holds(folder, marker))) ??
    ancestry.find((folder) => holds(folder, '.git'))
  );
}
