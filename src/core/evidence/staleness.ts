/** Tags whose REQ was reworded after their test last changed. */

import { concat, groupBy } from '../collections';
import type { ObpiAudit, RequirementAudit } from '../engines/audit/gzkit/model';
import type { Fix } from '../findings/finding';
import { historyOf, type History, type Revision } from '../history/history';
import { lineCommentOf } from '../languages';
import { find } from '../markdown/prose';
import { memoize } from '../memoize';
import type { Commit, Host } from '../project/ports';
import { readBriefBody } from '../specs/gzkit/documents/briefBody';
import { findIds } from '../specs/gzkit/ids';
import type { Tag } from '../tests/projectTags';
import { insert, replace } from '../text/edit';
import { fingerprint } from '../text/fingerprint';
import type { SourceFile } from '../text/sourceFile';
import { originOf } from './origin';

export interface StaleTag {
  readonly tag: Tag;
  readonly requirement: RequirementAudit;
  /** The wording that the test last saw. */
  readonly before: string;
  /** The latest rewording. Undefined while it is not committed. */
  readonly commit: Commit | undefined;
}

interface Rewording {
  readonly id: string;
  readonly commit?: string;
  readonly before: string;
}

const CONFIRMATION = 'wording-confirmed:';

/** Spacing, case and a closing stop are no part of what a REQ says. */
function essence(text: string): string {
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s|[.;]$/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

/** Names one wording, so that a confirmation lapses with the next. */
function wordingMark(text: string): string {
  return fingerprint(essence(text));
}

/** Without history nothing can be called stale. The audit says when history is missing. */
export async function findStaleTags(
  host: Host,
  groups: readonly (readonly ObpiAudit[])[],
): Promise<StaleTag[]> {
  return concat(await Promise.all(groups.map(staleTagsIn(host))));
}

const staleTagsIn = memoize((host: Host) =>
  memoize(async (obpis: readonly ObpiAudit[]) => {
    const tagged = obpis.filter(
      ({ state, requirements }) =>
        state !== 'withdrawn' && requirements.some(({ tags }) => tags.length > 0),
    );
    return concat(await Promise.all(tagged.map((obpi) => staleIn(obpi, host).catch(() => []))));
  }),
);

async function staleIn({ brief, requirements }: ObpiAudit, host: Host): Promise<StaleTag[]> {
  if (!brief) return [];
  const history = await historyOf(host);
  const rewordings = groupBy(await rewordingsIn(host)(brief.file), ({ id }) => id);
  const judged = requirements.flatMap((requirement) => {
    const changes = rewordings.get(requirement.id) ?? [];
    const open =
      changes.length > 0
        ? requirement.tags.filter((tag) => !tag.isFixture && !isConfirmed(tag, requirement.text))
        : [];
    return open.map(async (tag): Promise<StaleTag[]> => {
      const { commit: tagged, rewrites, isBeingRewritten } = await originOf(tag, host);
      const tested = rewrites[0] ?? tagged;
      if (!tested || isBeingRewritten) return [];
      const commitOf = ({ commit }: Rewording): Commit | undefined =>
        commit === undefined ? undefined : history.graph.get(commit);
      // By ancestry and not by date, which a rebase or a slow clock would upset.
      const unseen = changes.filter((change) => {
        const commit = commitOf(change);
        return !commit || history.graph.diverge(commit, tested).ahead > 0;
      });
      const [latest, before] = [unseen[0], unseen.at(-1)?.before];
      const isStale =
        latest && before !== undefined && essence(before) !== essence(requirement.text);
      return isStale ? [{ tag, requirement, before, commit: commitOf(latest) }] : [];
    });
  });
  return (await Promise.all(judged)).flat();
}

function isConfirmed({ file, location: { range } }: Tag, wording: string): boolean {
  return file.line(range.end.line).text.includes(`${CONFIRMATION} ${wordingMark(wording)}`);
}

/** Marks the tag's line, in place of the mark for an earlier wording if that can be told. */
export function confirmationFix({ file, location: { range } }: Tag, wording: string): Fix {
  const line = file.line(range.end.line);
  const mark = `${CONFIRMATION} ${wordingMark(wording)}`;
  const isAlone = findIds(file.text.slice(file.offsetAt(range.start), line.end)).length === 1;
  const earlier = isAlone ? find(line, new RegExp(`${CONFIRMATION} [\\da-f]+`)) : undefined;
  const edit = earlier
    ? replace(file, earlier, mark)
    : insert(file, line.end, `  ${lineCommentOf(file.path)} ${mark}`);
  return { title: 'Confirm that this test still holds', edits: [edit] };
}

const rewordingsIn = memoize((host: Host) =>
  memoize(async (brief: SourceFile): Promise<Rewording[]> => {
    const history = await historyOf(host);
    const stored = await host.cache.remember(['rewordings', history.key, brief], async () =>
      (await history.tracks(brief)) ? traceWordings(brief, history, host) : null,
    );
    return stored ?? traceWordings(brief, history, host);
  }),
);

/** Newest first. A REQ that is new, or only got another number, was not reworded. */
async function traceWordings(
  brief: SourceFile,
  history: History,
  host: Host,
): Promise<Rewording[]> {
  const wordingsOf = async ({ file }: Revision): Promise<Map<string, string>> => {
    const { requirements } = await readBriefBody(file, host);
    return new Map(
      requirements.filter(({ text }) => text !== '').map(({ id, text }) => [id, text]),
    );
  };
  const rewordings: Rewording[] = [];
  let later = await history.current(brief);
  for (let [earlier] = await later.earlier(); earlier; [earlier] = await later.earlier()) {
    if (passagesOnRequirements(earlier.file) !== passagesOnRequirements(later.file)) {
      const wordings = await wordingsOf(earlier);
      for (const [id, text] of await wordingsOf(later)) {
        const before = wordings.get(id);
        if (before !== undefined && essence(before) !== essence(text))
          rewordings.push({ id, commit: later.commit?.id, before });
      }
    }
    later = earlier;
  }
  return rewordings;
}

/** Most commits to a brief leave these alone, or only tick them, and then neither version is parsed. */
const passagesOnRequirements = memoize(({ text }: SourceFile): string =>
  text
    .split('\n\n')
    .filter((passage) => /REQ-/i.test(passage))
    .join('\n\n')
    .replace(/^([-*] )\[[xX]\]/gm, '$1[ ]'),
);
