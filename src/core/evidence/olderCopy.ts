/** Finds the older test that a seemingly new one was copied, moved or restored from. */

import { concat, groupBy, unique } from '../collections';
import type { History, Revision } from '../history/history';
import { languageOf } from '../languages';
import { lazy, memoize, remember } from '../memoize';
import type { Commit, FileChange, Host } from '../project/ports';
import { readTestFile } from '../tests/testFile';
import { looksLikeTestCode } from '../tests/testPaths';
import { extensionOf, folderOf } from '../text/paths';
import { encloses } from '../text/position';
import {
  codeOfVersion,
  hasSameCode,
  requirementsOf,
  type PastTest,
  type TestVersion,
} from './testVersion';

/** Bounds the cost in a large repository. Each file's latest versions are taken first. */
const MOST_VERSIONS = 5000;
/** `$1` stands for a variable in normalized code, and is no word of the test. */
const WORD = /(?<![$\w])\w+/g;

export interface CopySearch {
  readonly history: History;
  readonly host: Host;
  /** The version of the file in which the test appeared. Only its past is searched. */
  readonly revision: Revision;
}

/** The versions of one path, newest first. */
interface PastFile {
  readonly revisions: readonly Revision[];
  /** Every word that any version has, which rules out most files without a parse. */
  readonly vocabulary: ReadonlySet<string>;
}

/** An older test with the same code, in any file. */
export function findOlderCopy(
  test: TestVersion,
  search: CopySearch,
): Promise<PastTest | undefined> {
  return unlessKnownAbsent(test, search, 'any', () =>
    findCopy(
      test,
      search,
      (revisions) => revisions,
      (copy) => copy,
    ),
  );
}

/** The same, but only one that had this tag. If the tag was on its group, gives that group. */
export function findTaggedCopy(
  test: TestVersion,
  requirement: string,
  search: CopySearch,
): Promise<PastTest | undefined> {
  // A tag that is gone was last seen in a version that names it more often than the next one does.
  const mentionsIn = (revision?: Revision): number =>
    revision ? revision.file.text.split(requirement).length - 1 : 0;
  const lastWithTag = (revisions: readonly Revision[]): Revision[] =>
    revisions.filter((each, index) => mentionsIn(each) > mentionsIn(revisions[index - 1]));

  const withTag = (copy: PastTest): PastTest | undefined => {
    const tagged = copy.testFile.tests.findLast(
      (each) => encloses(each.span, copy.test.span) && requirementsOf(each).includes(requirement),
    );
    return tagged && { ...copy, test: tagged };
  };

  return unlessKnownAbsent(test, search, `tagged ${requirement}`, () =>
    findCopy(test, search, lastWithTag, withTag),
  );
}

/**
 * A search reads every past test file, and nearly always finds nothing. That answer is cached, so
 * that an edit to one test does not repeat the searches for all the others in its file.
 */
async function unlessKnownAbsent(
  { file, test }: TestVersion,
  { history, revision: { commit, path } }: CopySearch,
  wanted: string,
  find: () => Promise<PastTest | undefined>,
): Promise<PastTest | undefined> {
  if (!commit) return find();
  const findOnce = lazy(find);
  const exists = await history.rememberBefore(
    commit,
    ['has copy', wanted, path, file.slice(test.span)],
    async () => (await findOnce()) !== undefined,
  );
  return exists ? findOnce() : undefined;
}

async function findCopy(
  version: TestVersion,
  { history, host, revision: { commit, path } }: CopySearch,
  narrow: (newestFirst: readonly Revision[]) => readonly Revision[],
  accept: (copy: PastTest) => PastTest | undefined,
): Promise<PastTest | undefined> {
  if (commit?.parents.length === 0) return undefined;
  const words = wordsOfCode(version);
  // Long words are the rarest, so they rule a file out soonest.
  const longestFirst = unique(words).sort((a, b) => b.length - a.length);
  const isOlder = (other: Commit | undefined): boolean =>
    other !== undefined && history.graph.isBefore(other, commit);

  const candidates = (await pastFilesLike(path, history))
    .filter(({ vocabulary }) => longestFirst.every((word) => vocabulary.has(word)))
    .flatMap(({ revisions }) => narrow(revisions.filter((each) => isOlder(each.commit))));
  for (const revision of candidates) {
    const { file } = revision;
    if (!hasInOrder(file.text, words)) continue;
    const testFile = await readTestFile(file, host);
    for (const test of testFile.tests.filter(({ kind }) => kind === 'test' || kind === 'helper')) {
      const copy = { revision, file, testFile, test };
      const accepted =
        hasInOrder(file.slice(test.span), words) && hasSameCode(copy, version) && accept(copy);
      if (accepted) return accepted;
    }
  }
  return undefined;
}

/** The words that a copy must have too, in order. Those of comments and messages are left out. */
function wordsOfCode(version: TestVersion): string[] {
  const written = new Set(version.file.slice(version.test.body).match(WORD));
  return (codeOfVersion(version).match(WORD) ?? []).filter((word) => written.has(word));
}

function hasInOrder(text: string, words: readonly string[]): boolean {
  let offset = 0;
  return words.every((word) => {
    const start = text.indexOf(word, offset);
    offset = start + word.length;
    return start >= 0;
  });
}

const pastFilesByKind = memoize<History, Map<string, Promise<PastFile[]>>>(() => new Map());

/** The test files in the same language that the repository has ever held. */
function pastFilesLike(path: string, history: History): Promise<PastFile[]> {
  // A test folder with a name of the project's own is known only by the test that is in it.
  const ownFolder = looksLikeTestCode(path) ? undefined : folderOf(path);
  const extensions = languageOf(path)?.extensions ?? [extensionOf(path)];
  return remember(pastFilesByKind(history), [...extensions, ownFolder].join(), async () => {
    const changes = await Promise.all(
      extensions.map((each) => history.changesMatching(`*.${each}`)),
    );
    const ofTests = concat(changes).filter(
      (change) =>
        change.blob !== undefined &&
        (looksLikeTestCode(change.path) || folderOf(change.path) === ownFolder),
    );
    const byPath = groupBy(latestOf(ofTests), (change) => change.path);
    return Promise.all([...byPath.values()].map((ofPath) => readPastFile(ofPath, history)));
  });
}

function latestOf(changes: readonly FileChange[]): FileChange[] {
  return [...groupBy(changes, ({ path }) => path).values()]
    .flatMap((ofPath) => ofPath.map((change, age) => ({ change, age })))
    .sort((a, b) => a.age - b.age)
    .slice(0, MOST_VERSIONS)
    .map(({ change }) => change);
}

async function readPastFile(changes: readonly FileChange[], history: History): Promise<PastFile> {
  const read = await Promise.all(changes.map((change) => history.revisionAfter(change)));
  const revisions = unique(read.filter((revision) => revision !== undefined));
  const lines = unique(concat(revisions.map(({ file }) => file.text.split('\n'))));
  return { revisions, vocabulary: new Set(lines.join(' ').match(WORD)) };
}
