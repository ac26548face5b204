/**
 * Which commits touched which lines. Today's ranges are carried back through each commit's diff,
 * as `git log -L` does, but for every range in one pass.
 */

import { remember } from '../memoize';
import type { Commit, FileDiff, Hunk } from '../project/ports';

/** Lines from 0, with the end excluded. A range that ends at infinity is a whole file. */
export interface Tracked {
  readonly key: string;
  readonly start: number;
  readonly end: number;
}

export interface Touch {
  readonly commit: Commit;
  /** Added and removed. */
  readonly lines: number;
}

/** By path, as of one commit. */
export type Ranges = Map<string, readonly Tracked[]>;

export interface CommitDiffs {
  readonly commit: Commit;
  /** One for each parent, or for the empty tree. */
  readonly diffs: readonly (readonly FileDiff[])[];
}

/** `log` has HEAD first, and every commit before its parents. Touches come newest first. */
export function traceRanges(
  today: Ranges,
  uncommitted: readonly FileDiff[],
  log: readonly CommitDiffs[],
): Map<string, Touch[]> {
  const touches = new Map<string, Touch[]>();
  const waiting = new Map<string | undefined, Ranges>();
  const handTo = (id: string | undefined, ranges: Ranges): void =>
    void waiting.set(id, joined(waiting.get(id), ranges));
  handTo(log[0]?.commit.id, carryBack(today, uncommitted).ranges);

  for (const { commit, diffs } of log) {
    const ranges = waiting.get(commit.id);
    waiting.delete(commit.id);
    if (!ranges) continue;
    if (diffs.length > 1) {
      for (const [index, share] of splitAtMerge(ranges, diffs).entries())
        handTo(commit.parents[index], carryBack(share, diffs[index] ?? []).ranges);
      continue;
    }
    const { ranges: earlier, changed } = carryBack(ranges, diffs[0] ?? []);
    for (const [key, lines] of changed) remember(touches, key, () => []).push({ commit, lines });
    handTo(commit.parents[0], earlier);
  }
  return touches;
}

/** Moves the ranges to where they were before the change. It modifies `ranges`. */
function carryBack(
  ranges: Ranges,
  diffs: readonly FileDiff[],
): { ranges: Ranges; changed: Map<string, number> } {
  const changed = new Map<string, number>();
  const moves = diffs.map((diff) => ({ diff, tracked: ranges.get(diff.path ?? '') ?? [] }));
  // A range at a path that this change vacated belongs to a later file with the same name.
  for (const { path = '', oldPath = '' } of diffs)
    for (const each of [path, oldPath]) ranges.delete(each);

  for (const { diff, tracked } of moves) {
    const earlier = tracked.flatMap((range) => {
      const lines = linesChanged(range, diff.hunks);
      if (lines > 0) changed.set(range.key, (changed.get(range.key) ?? 0) + lines);
      const moved = before(range, diff.hunks);
      return moved.end > moved.start ? moved : [];
    });
    if (diff.oldPath !== undefined && earlier.length > 0) ranges.set(diff.oldPath, earlier);
  }
  return { ranges, changed };
}

function overlaps({ start, end }: Tracked, [, , from, count]: Hunk): boolean {
  return end === Infinity || (start < from + count && from < end);
}

function linesChanged(range: Tracked, hunks: readonly Hunk[]): number {
  let lines = 0;
  for (const hunk of hunks) {
    if (!overlaps(range, hunk)) continue;
    const [, removed, from, added] = hunk;
    const inside = Math.min(range.end, from + added) - Math.max(range.start, from);
    lines += inside + (added === 0 ? removed : Math.round((removed * inside) / added));
  }
  return lines;
}

/** An end that lies inside a hunk widens to cover all the lines that the hunk replaced. */
function before(range: Tracked, hunks: readonly Hunk[]): Tracked {
  if (range.end === Infinity) return range;
  let { start, end } = range;
  for (const [oldFrom, removed, from, added] of hunks) {
    if (from >= range.end) break;
    const shift = oldFrom + removed - (from + added);
    if (from <= range.start) start = range.start < from + added ? oldFrom : range.start + shift;
    end = range.end <= from + added ? oldFrom + removed : range.end + shift;
  }
  return { key: range.key, start, end };
}

/** A range goes to the first parent that has it unchanged, or else to all of them. */
function splitAtMerge(ranges: Ranges, diffs: readonly (readonly FileDiff[])[]): Ranges[] {
  const byPath = diffs.map((each) => new Map(each.map((diff) => [diff.path, diff])));
  const shares = diffs.map((_, index): Ranges =>
    index === 0 ? ranges : new Map<string, Tracked[]>(),
  );
  for (const { path = '' } of diffs[0] ?? []) {
    const sources = (ranges.get(path) ?? []).map((range) => ({
      range,
      source: byPath.findIndex(
        (each) => !each.get(path)?.hunks.some((hunk) => overlaps(range, hunk)),
      ),
    }));
    for (const [index, share] of shares.entries())
      share.set(
        path,
        sources.flatMap(({ range, source }) => (source === index || source < 0 ? range : [])),
      );
  }
  return shares;
}

/** Merges the ranges that reach one commit from two branches. */
function joined(first: Ranges | undefined, second: Ranges): Ranges {
  if (!first) return second;
  const [small, large] = first.size < second.size ? [first, second] : [second, first];
  for (const [path, arriving] of small) {
    const all = [...(large.get(path) ?? []), ...arriving];
    large.set(path, [
      ...new Map(all.map((range) => [`${range.key} ${range.start} ${range.end}`, range])).values(),
    ]);
  }
  return large;
}
