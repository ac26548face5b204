/**
 * Chooses the earlier versions that a PRD is compared with. Anyone can commit a faulty version, so
 * a release becomes a baseline only if it was sound against the baseline before it.
 */

import type { Commit } from '../../../project/ports';
import { hasDraftSuffix, prdVersionOf, type Version } from '../../../specs/prd/fields';
import type { Prd } from '../../../specs/prd/prd';
import { bumpBetween, bumped, compareVersions, judgeBump, requiredBump } from './bumps';
import { isReplacement, itemChanges } from './itemChanges';

export interface PastVersion {
  readonly prd: Prd;
  /** Its name in messages. */
  readonly name: string;
  readonly commit?: Commit;
}

function keepsIds(before: Prd, after: Prd): boolean {
  const { deleted, renumbered, reworded } = itemChanges(before, after);
  return deleted.length + renumbered.length === 0 && !reworded.some(isReplacement);
}

/** The last release in which every id of the releases before it still resolved. */
export function idBaseline(releases: readonly PastVersion[]): PastVersion | undefined {
  let baseline: PastVersion | undefined;
  for (const release of releases)
    if (!baseline || keepsIds(baseline.prd, release.prd)) baseline = release;
  return baseline;
}

/** Whether both are published under one number. */
export function isSameRelease(a: Prd, b: Prd): boolean {
  const number = prdVersionOf(a.file)?.join();
  return (
    a.isPublished &&
    b.isPublished &&
    number !== undefined &&
    number === prdVersionOf(b.file)?.join()
  );
}

/** The releases that `prd` builds on, oldest first. Each kept its ids and was bumped far enough. */
export function soundReleases(prd: Prd, releases: readonly PastVersion[]): PastVersion[] {
  let sound: PastVersion[] = [];
  for (const release of releases) {
    const before = withoutRetracted(sound, release.prd);
    const baseline = before.at(-1);
    if (!baseline || isSoundRelease(baseline.prd, release.prd)) sound = [...before, release];
  }
  return withoutRetracted(sound, prd);
}

function isSoundRelease(before: Prd, after: Prd): boolean {
  if (isSameRelease(before, after) || !keepsIds(before, after)) return false;
  return !after.template.lifecycle || judgeBump(before, after) !== 'too small';
}

/** A release whose bump was too large is retracted when the next version takes a lower number. */
function withoutRetracted(sound: PastVersion[], next: Prd): PastVersion[] {
  const [previous, last] = [sound.at(-2), sound.at(-1)];
  const [from, to] = [last && prdVersionOf(last.prd.file), prdVersionOf(next.file)];
  if (!previous || !last || !from || !to || compareVersions(to, from) >= 0) return sound;
  return judgeBump(previous.prd, last.prd) === 'too large' ? sound.slice(0, -1) : sound;
}

/** The last sound release other than the one that `prd` itself is. */
export function previousRelease(
  prd: Prd,
  releases: readonly PastVersion[],
): PastVersion | undefined {
  return soundReleases(prd, releases).findLast((release) => !isSameRelease(release.prd, prd));
}

const FIRST_DRAFT: Version = [0, 0, 1];
const FIRST_RELEASE: Version = [0, 1, 0];

/**
 * The number to publish a PRD under: its own if that suits the changes, or else the least that
 * does. Every remedy names this number, so that following one remedy never undoes another.
 */
export function dueVersion(prd: Prd, releases: readonly PastVersion[]): Version | undefined {
  const own = prdVersionOf(prd.file);
  const baseline = soundReleases(prd, releases).at(-1)?.prd;
  const from = baseline && prdVersionOf(baseline.file);
  if (!baseline || !from)
    return hasDraftSuffix(prd.file) && own?.join() === FIRST_DRAFT.join() ? FIRST_RELEASE : own;

  const fits = own && judgeBump(baseline, prd) === 'fits';
  const due = fits ? own : bumped(from, requiredBump(baseline, prd).least);
  // A draft cannot take a number that was published, even by a faulty release.
  const taken = prd.isPublished ? undefined : lastPublishedNumber(releases);
  return taken && bumpBetween(taken, due) === 'no' ? bumped(taken, 'PATCH') : due;
}

export function lastPublishedNumber(releases: readonly PastVersion[]): Version | undefined {
  return releases.map(({ prd }) => prdVersionOf(prd.file)).findLast(Boolean);
}
