/** A tick that is new in a change is held to that change: its files cannot still be on their way. */

import type { Evidence } from '../../../evidence/judgedClaim';
import { pathIndexOf } from '../../../evidence/named/pathIndex';
import { isSourcePath, namesIn } from '../../../evidence/named/sourceCode';
import type { RuleInfo } from '../../../findings/rule';
import { changedFilesOf, type ProjectChange } from '../../../history/change';
import { baseName } from '../../../text/paths';
import { startOfFile } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import type { NamedFile } from '../claims/names';
import { speaksOfTask } from '../weigh/files';
import { keyWordsOf } from '../weigh/keyWords';
import { filesOfWork, pathHistoryIfAny, type Subject } from '../weigh/subject';
import { canBeContradicted, isNamedIn, MAY_BE_TEST, subjectOf } from './contradictions';

export const absentFile: RuleInfo = {
  id: 'verify/absent-file',
  severity: 'error',
  summary: 'A change ticks a task, but has neither the source file that it names nor one like it.',
  advice:
    'Add the file to the change, or untick the task. If the work is in another file, name that file in the task.',
};

export async function weighAbsentFiles(
  subject: Subject,
  change: ProjectChange,
): Promise<Evidence[]> {
  if (!canBeContradicted(subject)) return [];
  const { project } = subject;
  const past = await pathHistoryIfAny(project);
  const absent = filesOfWork(subject).filter(
    (named) =>
      named.role !== 'removed' &&
      isSourcePath(named.path) &&
      named.path.includes('/') &&
      pathIndexOf(project).meantBy(named.path).length === 0 &&
      // The work may have been done in a file that has since been moved or deleted.
      !past?.index.meantBy(named.path).length &&
      !change.files.some(({ oldPath }) => oldPath?.endsWith(named.path)) &&
      !project.isIgnoredByGit(named.path),
  );
  return absent.map((named) => {
    const standIn = standInFor(named, subject, change);
    const absence = `The task is ticked, but "${named.path}" does not exist`;
    return standIn
      ? {
          kind: 'file',
          bearing: 'doubts',
          message: `${absence}. If the work is in another file, such as ${standIn.path}, name that file.`,
          location: startOfFile(standIn.path),
        }
      : {
          kind: 'file',
          bearing: 'contradicts',
          message: `${absence}, and this change has nothing like it.`,
          rule: absentFile.id,
        };
  });
}

/** Plans often guess a path wrongly, and the work is then done in another file. */
function standInFor(
  named: NamedFile,
  subject: Subject,
  change: ProjectChange,
): SourceFile | undefined {
  const { project, claim, file: list } = subject;
  const isTest = MAY_BE_TEST.test(named.path);
  const changed = changedFilesOf(change).filter(
    ({ path }) => isSourcePath(path) && MAY_BE_TEST.test(path) === isTest,
  );
  const words = keyWordsOf(subjectOf(named));
  // A file that the list names in full is the work of another task.
  const unplanned = changed.filter(
    ({ path }) => !change.base.file(path) && !list.text.includes(path),
  );
  const isAlike = ({ path }: SourceFile): boolean =>
    keyWordsOf(baseName(path)).some((word) => words.includes(word));
  const isNear = ({ path }: SourceFile): boolean => path.split('/')[0] === named.path.split('/')[0];
  const gainsName = (file: SourceFile): boolean => {
    const earlier = change.base.file(file.path);
    return claim.symbols.some(
      ({ name }) => namesIn(file).has(name) && !(earlier && namesIn(earlier).has(name)),
    );
  };
  const namesakes = pathIndexOf(project).namesakesOf(named.path);
  // Unless the file was to be made, it is only the place of the work, and not the work itself.
  const holdsWork = (file: SourceFile): boolean =>
    named.role !== 'made' && (namesakes.includes(file.path) || speaksOfTask(file, subject));
  return (
    unplanned.find(isAlike) ??
    changed.find((file) => namesakes.includes(file.path) && isNear(file)) ??
    changed.find(holdsWork) ??
    changed.find(gainsName) ??
    changed.find((file) => isTest && isNamedIn([file], subjectOf(named))) ??
    unplanned.find(isNear)
  );
}
