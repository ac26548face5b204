import { groupBy } from '../collections';
import { historyOf } from '../history/history';
import type { Project } from '../project/project';
import type { Finding } from './finding';
import { asKnown, withoutKnown, type KnownFinding } from './identity';

/** Moves the known findings of each file that has been renamed to its new path. */
export async function followRenames(
  project: Project,
  known: readonly KnownFinding[],
  findings: readonly Finding[],
): Promise<readonly KnownFinding[]> {
  const knownByPath = groupBy(known, ({ file }) => file);
  const gone = [...knownByPath].filter(([path]) => !project.file(path));
  if (gone.length === 0) return known;

  const unknown = withoutKnown(project, findings, known).map((each) => asKnown(project, each));
  const candidates = groupBy(unknown, ({ file }) => file);
  const newPaths = new Map<string, string>();
  for (const [oldPath, entries] of gone) {
    for (const [path, current] of candidates) {
      const shared = entries.filter(({ rule, id }) =>
        current.some((each) => each.rule === rule && each.id === id),
      );
      if (shared.length === 0) continue;
      // Without history, a file that has most of the old one's findings is taken for it.
      const looksTheSame = shared.length > entries.length / 2 && !knownByPath.has(path);
      if (!((await wasMoved(project, oldPath, path)) ?? looksTheSame)) continue;
      newPaths.set(oldPath, path);
      candidates.delete(path);
      break;
    }
  }
  return known.map((each) => ({ ...each, file: newPaths.get(each.file) ?? each.file }));
}

/** Undefined when history cannot tell. */
async function wasMoved(project: Project, from: string, to: string): Promise<boolean | undefined> {
  const file = project.file(to);
  if (!file) return false;
  return historyOf(project.host)
    .then((history) => history.wasMovedFrom(file, from))
    .catch(() => undefined);
}
