/** An edit audit outlives its release. Its old entries must not justify the next release's edits. */

import { historyOf } from '../../../history/history';
import type { Commit, Host } from '../../../project/ports';
import { readEditAudit, type AuditEntry } from '../../../specs/prd/sideInputs';
import type { SourceFile } from '../../../text/sourceFile';
import { auditEdits } from '../changes/accounting';
import { previousRelease } from '../changes/releases';
import type { NamedVersion } from './history';
import type { PastVersions } from './pastVersions';

/** The entries of an audit that were written for the last release, or for one before it. */
export async function spentEntriesOf(
  host: Host,
  auditFile: SourceFile,
  { prior, releases }: PastVersions,
  committed: readonly NamedVersion[],
): Promise<AuditEntry[]> {
  const audit = readEditAudit(auditFile).value;
  const release = prior && releases.includes(prior) ? prior : releases.at(-1);
  if (!audit || !release?.commit) return [];

  const released = committed.findIndex(({ commit }) => commit?.id === release.commit?.id);
  const named = committed.findIndex(({ name }) => name === audit.prior_spec_path);
  if (named >= released) return [];

  const { atRelease, beforeNextEdit } = await committedAudits(
    host,
    auditFile,
    release.commit,
    committed[released + 1]?.commit,
    // Git refuses an audit that is outside the repository, and such an audit has no commits.
  ).catch((): CommittedAudits => ({}));
  // An entry that came after the release may be early for the next one. So it is spent only if it
  // explains an edit of the release. An audit that was not committed is dated by its prior version.
  const written = beforeNextEdit ?? (named === -1 ? [] : audit.edits);
  const previous = previousRelease(release.prd, releases.slice(0, releases.indexOf(release)));
  const explaining = previous
    ? auditEdits(previous.prd, release.prd, written).flatMap(({ entry }) => entry ?? [])
    : [];
  const spent = new Set([...(atRelease ?? []), ...explaining].map(keyOf));
  return audit.edits.filter((entry) => spent.has(keyOf(entry)));
}

interface CommittedAudits {
  atRelease?: readonly AuditEntry[];
  beforeNextEdit?: readonly AuditEntry[];
}

async function committedAudits(
  host: Host,
  auditFile: SourceFile,
  release: Commit,
  nextEdit: Commit | undefined,
): Promise<CommittedAudits> {
  const history = await historyOf(host);
  const contains = (commit: Commit, ancestor: Commit): boolean =>
    history.graph.diverge(commit, ancestor).behind === 0;

  const found: CommittedAudits = {};
  for await (const { commit, file } of history.versionsOf(auditFile)) {
    if (!commit || (nextEdit && contains(commit, nextEdit))) continue;
    const entries = readEditAudit(file).value?.edits ?? [];
    found.beforeNextEdit ??= entries;
    if (contains(release, commit)) return { ...found, atRelease: entries };
  }
  return found;
}

function keyOf({ locator, justification }: AuditEntry): string {
  return `${locator}\n${justification?.trim() ?? ''}`;
}
