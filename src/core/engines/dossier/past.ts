/** The commits that touched each symbol and file. */

import { groupBy, uniqueBy } from '../../collections';
import type { CodeSymbol } from '../../graph/model';
import { stepsOf } from '../../history/commitGraph';
import { historyOf } from '../../history/history';
import { traceRanges, type CommitDiffs, type Ranges, type Touch } from '../../history/lineHistory';
import { LANGUAGES } from '../../languages';
import { rememberEach } from '../../project/facts';
import { WORKING_TREE, type Commit, type FileDiff } from '../../project/ports';
import type { Project } from '../../project/project';

export const SOURCE_PATHSPECS = LANGUAGES.flatMap(({ extensions }) =>
  extensions.map((each) => `*.${each}`),
);

/** How far back history is read. */
export const MOST_COMMITS = 10_000;

export interface Log {
  readonly head: Commit;
  readonly entries: readonly CommitDiffs[];
  readonly uncommitted: readonly FileDiff[];
  readonly untracked: readonly string[];
  /** When each markdown file was last committed. */
  readonly documentTimes: ReadonlyMap<string, number>;
  /** Reformattings and the like, from `.git-blame-ignore-revs`. */
  readonly ignored: ReadonlySet<string>;
  readonly unreadCommits: number;
}

export interface Past {
  readonly log: Log;
  /** By a symbol's id or a file's path, newest first. */
  readonly touches: (key: string) => readonly Touch[];
  readonly keys: readonly string[];
}

/** Rejects, with the cause, when there is no history to read. */
export async function readLog(project: Project, otherPaths: readonly string[]): Promise<Log> {
  const { cache, revisions, repository } = project.host;
  const [{ commits, projectFolder }, history] = await Promise.all([
    repository(),
    historyOf(project.host),
  ]);
  const recent = commits.slice(0, MOST_COMMITS);
  const pathspecs = [...SOURCE_PATHSPECS, ...otherPaths.map((path) => `:(literal)${path}`)];
  const selection = JSON.stringify([projectFolder, pathspecs]);

  const [byStep, uncommitted, untracked, documentTimes] = await Promise.all([
    rememberEach(
      cache,
      stepsOf(recent),
      ({ commit, parent = '' }) => ['hunks', commit, parent, selection],
      (missing) => revisions.diffSteps(missing, pathspecs),
    ),
    revisions.diff('HEAD', WORKING_TREE, pathspecs),
    revisions.untracked(pathspecs),
    history.lastChangeTimes('*.md'),
  ]);
  let next = 0;
  return {
    head: history.graph.head,
    entries: recent.map((commit) => ({
      commit,
      diffs: byStep.slice(next, (next += Math.max(1, commit.parents.length))),
    })),
    uncommitted,
    untracked,
    documentTimes,
    ignored: new Set(project.file('.git-blame-ignore-revs')?.text.match(/^[\da-f]{40,64}/gm)),
    unreadCommits: commits.length - recent.length,
  };
}

export function tracePast(
  log: Log,
  symbols: readonly CodeSymbol[],
  paths: readonly string[],
): Past {
  const byPath = groupBy(symbols, ({ path }) => path);
  const today: Ranges = new Map(
    paths.map((path) => [
      path,
      [
        { key: path, start: 0, end: Infinity },
        ...(byPath.get(path) ?? []).flatMap(({ id, parts }) =>
          parts.map(({ line, endLine }) => ({ key: id, start: line - 1, end: endLine })),
        ),
      ],
    ]),
  );
  const traced = traceRanges(today, log.uncommitted, log.entries);
  return {
    log,
    keys: [...traced.keys()],
    touches: (key) => (traced.get(key) ?? []).filter(({ commit }) => !log.ignored.has(commit.id)),
  };
}

/** Each commit that touched any of these, once, newest first. */
export function commitsTouching(
  past: Past,
  keys: readonly string[],
): { commit: Commit; key: string }[] {
  const all = keys.flatMap((key) => past.touches(key).map(({ commit }) => ({ commit, key })));
  return uniqueBy(all, ({ commit }) => commit).sort((a, b) => b.commit.time - a.commit.time);
}
