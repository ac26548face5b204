/** What the files that a task names say about it. */

import { only } from '../../../collections';
import { definitionsIn } from '../../../evidence/named/declarations';
import { pathIndexOf } from '../../../evidence/named/pathIndex';
import { codeOf, isSourcePath } from '../../../evidence/named/sourceCode';
import { shortSha } from '../../../history/commitGraph';
import { memoize } from '../../../memoize';
import { isTestCode } from '../../../tests/testPaths';
import { baseName } from '../../../text/paths';
import { startOfFile } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import type { NamedFile } from '../claims/names';
import type { Bearing, Evidence } from '../../../evidence/judgedClaim';
import { keyWordsOf, keyWordsOfTask } from './keyWords';
import { filesOfWork, filterAsync, type Period, type Subject } from './subject';

/** Names that many folders have, so that one in another folder is another file. */
export const COMMON_NAME =
  /^(?:index|main|mod|lib|page|route|layout|types|utils|__init__|conftest|readme)\./i;
const MIN_SHARE_OF_WORDS = 0.5;
const MAY_BE_EMPTY = /^(?:__init__\.py|conftest\.py)$/;

export interface Found {
  readonly named: NamedFile;
  /** Undefined when it is missing, or when several files fit as well. */
  readonly file: SourceFile | undefined;
  readonly isAmbiguous: boolean;
}

export function findFiles(subject: Subject, period: Period): Promise<Found[]> {
  return Promise.all(filesOfWork(subject).map((named) => findFile(subject, period, named)));
}

/** The files in which to look for the rest of what a task names: its own, or else its parent's. */
export async function filesInScope(subject: Subject, period: Period): Promise<SourceFile[]> {
  const found = await findFiles(subject, period);
  if (found.length === 0 && subject.parent) return filesInScope(subject.parent, period);
  return found.flatMap(({ file }) => file ?? []);
}

async function findFile({ project }: Subject, period: Period, named: NamedFile): Promise<Found> {
  const index = pathIndexOf(project);
  const open = (paths: readonly string[]): SourceFile[] =>
    paths.flatMap((path) => project.file(path) ?? []);
  const meant = open(index.meantBy(named.path));
  if (meant.length === 1) return { named, file: meant[0], isAmbiguous: false };

  // A namesake in another folder stands in only if it was part of this work.
  const name = baseName(named.path);
  const neverExisted = period.paths?.index.meantBy(named.path).length === 0;
  const namesakes = neverExisted && !COMMON_NAME.test(name) ? index.meantBy(name) : [];
  const candidates = meant.length > 0 ? meant : open(namesakes);
  const file = only(await filterAsync(candidates, (each) => period.wasWorkedOn(each)));
  return { named, file, isAmbiguous: !file && meant.length > 1 };
}

export async function weighFile(subject: Subject, period: Period, found: Found): Promise<Evidence> {
  const { named, file, isAmbiguous } = found;
  if (isAmbiguous) return about('unproven', `Several files are named ${named.path}.`);
  if (named.role === 'removed') return weighRemoval(subject, period, found);
  if (!file) return weighMissing(subject, period, named);

  const at = (bearing: Bearing, predicate: string): Evidence => ({
    ...about(bearing, `${file.path} ${predicate}.`),
    location: startOfFile(file.path),
  });
  const { project, claim } = subject;
  if (!pathIndexOf(project).meantBy(named.path).includes(file.path))
    return at(
      'unproven',
      `may be the file that the task means, but ${named.path} itself was never committed`,
    );
  if (!claim.allowsStub && !MAY_BE_EMPTY.test(baseName(file.path))) {
    if (codeOf(file).trim() === '')
      return at(
        named.role === 'made' || isSourcePath(file.path) ? 'doubts' : 'unproven',
        'is empty',
      );
    const isWhole = named.role === 'made' || claim.symbols.length === 0;
    const isProduction = !isTestCode(file.path, project.config().paths);
    const defined = isWhole && isProduction ? await definitionsIn(file, project.host) : [];
    const functions = defined.filter(
      ({ kind, name }) => kind === 'function' && name !== 'constructor',
    );
    const types = defined.filter(({ kind }) => kind === 'type');
    const stubs = (functions.length > 0 ? functions : types).filter((each) => each.isStub());
    if (stubs.length > 0 && stubs.length === functions.length)
      return at('doubts', 'has only functions that do nothing');
    if (stubs[0]) return at('unproven', `is there, but its ${stubs[0].name} does nothing`);
  }
  if (named.role === 'made' && (!period.paths || (await period.wasWorkedOnSince(file))))
    return at('supports', 'is there');
  if (await period.wasWorkedOn(file)) {
    const doubt = await doubtAboutChange(file, subject, period);
    return doubt
      ? at('context', doubt)
      : at('supports', 'was changed while this list was worked on');
  }
  return at(
    'context',
    period.paths
      ? 'is there, but was not changed while this list was worked on'
      : 'is there, but without git history a change to it cannot be seen',
  );
}

/** Why a change to a file is no sign of this task's work, if it is none. */
export async function doubtAboutChange(
  file: SourceFile,
  subject: Subject,
  period: Period,
): Promise<string | undefined> {
  if (!speaksOfTask(file, subject))
    return 'was changed, but little in it matches the wording of the task';
  const before = await period.fileBefore(file.path);
  const isSame = before && withoutLayout(before) === withoutLayout(file);
  return isSame ? 'has the same code as when this list was begun' : undefined;
}

const withoutLayout = memoize((file: SourceFile) => codeOf(file).replace(/\s/g, ''));

/** Many tasks change one file, so a change alone does not show that this one was done. */
export function speaksOfTask(file: SourceFile, subject: Subject): boolean {
  const words = keyWordsOfTask(subject);
  const shared = words.filter((word) => keyWordsIn(file).has(word));
  return shared.length >= words.length * MIN_SHARE_OF_WORDS;
}

const keyWordsIn = memoize((file: SourceFile) => new Set(keyWordsOf(codeOf(file))));

function weighRemoval({ claim }: Subject, { paths }: Period, { named, file }: Found): Evidence {
  if (file) {
    // It may be a namesake, or have been deleted and then written anew for another task.
    const wasNeverRemoved = file.path === named.path && paths && !paths.removalOf(file.path);
    return {
      ...about(
        wasNeverRemoved && !claim.isHedged ? 'doubts' : 'unproven',
        `${file.path} is still there.`,
      ),
      location: startOfFile(file.path),
    };
  }
  const [path = named.path] = paths?.index.meantBy(named.path) ?? [];
  const commit = paths?.removalOf(path);
  if (!commit) return about('context', `${path} is not there, and no commit removed it.`);
  return { ...about('supports', `${path} was removed in ${shortSha(commit)}.`), commit: commit.id };
}

function weighMissing(
  { project, claim }: Subject,
  { paths, tick }: Period,
  named: NamedFile,
): Evidence {
  const former = paths?.index.meantBy(named.path) ?? [];
  const atTick = tick && former.find((path) => paths?.existedAt(path, tick));
  if (atTick !== undefined) {
    const commit = paths?.removalOf(atTick);
    const when = commit ? `in ${shortSha(commit)}` : 'since the last commit';
    return {
      ...about(
        'changed',
        `${atTick} was there when the task was ticked, and was moved or deleted ${when}.`,
      ),
      commit: commit?.id,
    };
  }
  // Other files are often written at run time, or belong to the product's users.
  const signs = [isSourcePath(named.path), named.role === 'made', named.path.includes('/')];
  const isExpected = signs.filter(Boolean).length > 1;
  const bearing = isExpected && !claim.isHedged ? 'doubts' : 'unproven';
  if (former.length > 0)
    return about(bearing, `${named.path} is gone, and was not there when the task was ticked.`);
  // A careless pattern such as `lib/` can swallow a source file that was meant to be committed.
  const mayBeIgnored = !isSourcePath(named.path) || named.role !== 'made';
  if (bearing === 'doubts' && mayBeIgnored && project.isIgnoredByGit(named.path))
    return about('unproven', `${named.path} is ignored by git.`);
  return about(bearing, `${named.path} ${paths ? 'was never committed' : 'is not there'}.`);
}

function about(bearing: Bearing, message: string): Evidence {
  return { kind: 'file', bearing, message };
}
