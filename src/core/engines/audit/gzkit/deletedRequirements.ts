/** REQs that a brief had when its receipt was recorded, and has no longer. */

import { concat, unique } from '../../../collections';
import { normalizeWording } from '../../../evidence/rewordings';
import { historyOf, type History } from '../../../history/history';
import { withPlainCharacters } from '../../../markdown/readable';
import type { Commit, Host } from '../../../project/ports';
import type { Project } from '../../../project/project';
import { COMPLETE_BRIEF } from '../../../specs/gzkit/commands';
import { readBriefBody } from '../../../specs/gzkit/documents/briefBody';
import { findIds, obpiOf, shortId } from '../../../specs/gzkit/ids';
import { ledgerOf } from '../../../specs/gzkit/ledger';
import type { Requirement } from '../../../specs/model';
import type { Problem } from '../../../text/problem';
import type { SourceFile } from '../../../text/sourceFile';
import type { ObpiAudit } from './model';

type Wording = Pick<Requirement, 'id' | 'text'>;

/** Empty where git has no history to read. */
export async function deletedRequirementsOf(
  project: Project,
  obpis: readonly ObpiAudit[],
): Promise<Problem[]> {
  return concat(await Promise.all(obpis.map((obpi) => deletedFrom(project, obpi).catch(() => []))));
}

async function deletedFrom(project: Project, obpi: ObpiAudit): Promise<Problem[]> {
  const { id, brief, body, state, completion, requirements } = obpi;
  const receipt = completion.closingReceipts.at(-1);
  if (!brief || !body || !receipt || state === 'withdrawn') return [];
  const history = await historyOf(project.host);

  // Most briefs never lost an id, which spares reading the ledger's past.
  const everNamed = await history.remember(['REQs ever named', brief.file], () =>
    idsEverIn(brief.file, history),
  );
  if (everNamed.every((each) => requirements.some((kept) => kept.id === each))) return [];
  const hadReceipt = (isEarly: (commit: Commit) => boolean): Promise<boolean> =>
    history.hadLine(ledgerOf(project).file, receipt.line, isEarly);
  if (!(await hadReceipt(() => true))) return [];

  const before = await requirementsWhenRecorded(brief.file, hadReceipt, history, project.host);
  const added = requirements.filter((now) => !before.some((then) => then.id === now.id));
  return before
    .filter((then) => !requirements.some((now) => now.id === then.id))
    .filter((then) => !added.some((now) => isRenamed(then, now)))
    .map((lost) => ({
      location: body.location,
      message: `${lost.id} was in this brief when ${shortId(id)} was completed, and is gone. Put it back, or run ${COMPLETE_BRIEF} again to record the brief as it is now.`,
    }));
}

/** The same wording under another id, or the same number under another OBPI. */
function isRenamed(then: Wording, now: Wording): boolean {
  const numberOf = ({ id }: Wording): string => id.slice(id.lastIndexOf('-'));
  return (
    normalizeWording(then.text) === normalizeWording(now.text) ||
    (obpiOf(then.id) !== obpiOf(now.id) && numberOf(then) === numberOf(now))
  );
}

async function idsEverIn(file: SourceFile, history: History): Promise<string[]> {
  const ids: string[] = [];
  for await (const version of history.versionsOf(file))
    for (const line of withPlainCharacters(version.file.text).match(/REQ-.*/gi) ?? [])
      ids.push(...findIds(line).flatMap(({ kind, id }) => (kind === 'REQ' ? id : [])));
  return unique(ids);
}

/** As of the brief's last commit that did not come after the receipt. */
async function requirementsWhenRecorded(
  file: SourceFile,
  hadReceipt: (isEarly: (commit: Commit) => boolean) => Promise<boolean>,
  history: History,
  host: Host,
): Promise<readonly Wording[]> {
  for await (const { commit, file: version } of history.versionsOf(file)) {
    const cameAfter = await hadReceipt((other) => history.graph.isBefore(other, commit));
    if (!cameAfter) return readBriefBody(version, host).requirements;
  }
  return [];
}
