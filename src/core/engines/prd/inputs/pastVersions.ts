import { fileFacts } from '../../../project/facts';
import type { Host } from '../../../project/ports';
import { fieldsOf, hasDraftSuffix, isPublished } from '../../../specs/prd/fields';
import type { Prd } from '../../../specs/prd/prd';
import { readPrd } from '../../../specs/prd/read';
import { idBaseline, previousRelease, type PastVersion } from '../changes/releases';
import { isSameText, type NamedVersion } from './history';

/** The earlier versions that a PRD's rules compare it with. */
export interface PastVersions {
  /** Every published version, faulty ones included, oldest first. */
  readonly releases: readonly PastVersion[];
  /** The drafts since the last release, oldest first. Without a release, only the last draft. */
  readonly drafts: readonly PastVersion[];
  /** The version that edits are counted from: the one given, or else the last sound release. */
  readonly prior: PastVersion | undefined;
  /** The version whose ids may never change. */
  readonly published: PastVersion | undefined;
  /** Whether any earlier version was a draft. */
  readonly wasDrafted: boolean;
}

/** `committed` is oldest first. */
export function pastVersionsOf(
  host: Host,
  prd: Prd,
  committed: readonly NamedVersion[],
  given: NamedVersion | undefined,
): PastVersions {
  const parsed = ({ file, name, commit }: NamedVersion): PastVersion => ({
    // Most reviews never look at an earlier draft.
    get prd() {
      return readPrd(file, prd.template, prd.overrides);
    },
    name,
    commit,
  });
  const earlier = earlierVersions(host, prd, committed, given);
  // A template with no lifecycle has no drafts, so the given version counts as published.
  const isReleased = (version: NamedVersion): boolean =>
    isRelease(version.file, host) || (!prd.template.lifecycle && version.file === given?.file);

  const releases = earlier.filter(isReleased).map(parsed);
  const firstDraft = releases.length > 0 ? earlier.findLastIndex(isReleased) + 1 : -1;
  const drafts = earlier.slice(firstDraft).map(parsed);
  const newest = drafts.at(-1) ?? releases.at(-1);
  return {
    releases,
    drafts,
    prior: given ? newest : (previousRelease(prd, releases) ?? releases[0] ?? newest),
    published: idBaseline(releases),
    wasDrafted: !earlier.every(isReleased),
  };
}

/** Oldest first. A given version ends the list, and brings its past along if git has it. */
function earlierVersions(
  host: Host,
  { file, template }: Prd,
  committed: readonly NamedVersion[],
  given: NamedVersion | undefined,
): NamedVersion[] {
  // The commits that hold the current text are left out, so that committing changes no verdict.
  const end = committed.findLastIndex((version) => !isSameText(version.file, file)) + 1;
  const earlier = committed.slice(0, end);
  if (!given) return earlier;
  if (template.lifecycle && !isRelease(given.file, host))
    return [...earlier.filter((version) => isRelease(version.file, host)), given];

  const index = committed.findLastIndex((version) => isSameText(version.file, given.file));
  return [
    ...committed.slice(0, Math.max(0, index)),
    { ...given, commit: committed[index]?.commit },
  ];
}

/** "Status: published" beside a version that ends in -draft is a publication left half done. */
export const isRelease = fileFacts('PRD is a release', (file) => {
  const status = fieldsOf(file).get('status')?.value.toLowerCase();
  return isPublished(file) && !(status === 'published' && hasDraftSuffix(file));
});
