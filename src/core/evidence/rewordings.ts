import { historyOf, type History, type Revision } from '../history/history';
import { memoize, remember } from '../memoize';
import type { Host } from '../project/ports';
import type { Requirement, RequirementReader } from '../specs/model';
import type { SourceFile } from '../text/sourceFile';

/** What became of a file's requirements. Each is named by the id that it has today. */
export interface RequirementHistory {
  /** Newest first. A requirement that is new, or only got another id, was not reworded. */
  readonly rewordings: readonly Rewording[];
  /** Newest first. */
  readonly renames: readonly Rename[];
}

export interface Rename {
  readonly id: string;
  readonly formerId: string;
  /** Undefined while it is not committed. */
  readonly commit?: string;
  /** The wording changed too, so only its place says that this is the same requirement. */
  readonly isGuess: boolean;
}

/** One change to what a requirement says. */
export interface Rewording {
  readonly id: string;
  /** Undefined while it is not committed. */
  readonly commit?: string;
  readonly before: string;
}

/** Drops spacing, case and a closing stop. Users store fingerprints of this, so it must not change. */
export function normalizeWording(text: string): string {
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s|[.;]$/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

/** All that a requirement says: its own line, and what is quoted under it. */
export function wordingOf({ text, quotation }: Requirement): string {
  return quotation === undefined ? text : `${text} ${quotation}`.trim();
}

const historiesIn = memoize<Host, WeakMap<SourceFile, Promise<RequirementHistory>>>(
  () => new WeakMap(),
);

export function requirementHistoryOf(
  file: SourceFile,
  reader: RequirementReader,
  host: Host,
): Promise<RequirementHistory> {
  return remember(historiesIn(host), file, async () => {
    const history = await historyOf(host);
    return history.remember(['rewordings', file], () => traceWordings(file, reader, history, host));
  });
}

export async function formerIdsOf(
  id: string,
  file: SourceFile,
  reader: RequirementReader,
  host: Host,
): Promise<string[]> {
  const { renames } = await requirementHistoryOf(file, reader, host);
  return renames.filter((rename) => rename.id === id).map(({ formerId }) => formerId);
}

async function traceWordings(
  current: SourceFile,
  reader: RequirementReader,
  history: History,
  host: Host,
): Promise<RequirementHistory> {
  const requirementsAt = ({ file }: Revision): readonly Requirement[] => reader.read(file, host);
  const rewordings: Rewording[] = [];
  const renames: Rename[] = [];
  let later = await history.current(current);
  /** Each of today's requirements: its id today, by its id in `later`. */
  let idsToday = new Map(requirementsAt(later).map(({ id }) => [id, id]));

  for (let [earlier] = await later.earlier(); earlier; [earlier] = await later.earlier()) {
    if (reader.relevantText(earlier.file) !== reader.relevantText(later.file)) {
      const pairs = pairUp(requirementsAt(earlier), requirementsAt(later));
      const earlierIds = new Map<string, string>();
      for (const [after, before] of pairs) {
        const id = idsToday.get(after.id);
        if (id === undefined) continue;
        earlierIds.set(before.id, id);
        const commit = later.commit?.id;
        if (before.id !== after.id)
          renames.push({ id, formerId: before.id, commit, isGuess: !saySame(before, after) });
        if (hasWording(before) && hasWording(after) && !saySame(before, after))
          rewordings.push({ id, commit, before: wordingOf(before) });
      }
      // A requirement that was away for a while may be in a still earlier version.
      const absent = [...idsToday].filter(([, id]) => ![...earlierIds.values()].includes(id));
      idsToday = new Map([...absent, ...earlierIds]);
    }
    later = earlier;
  }
  return { rewordings, renames };
}

/** Each later requirement with its earlier self: by id and wording, by wording, by id, by place. */
function pairUp(
  earlier: readonly Requirement[],
  later: readonly Requirement[],
): Map<Requirement, Requirement> {
  const tests: ((before: Requirement, after: Requirement) => boolean)[] = [
    (before, after) => before.id === after.id && saySame(before, after),
    (before, after) => hasWording(before) && saySame(before, after),
    (before, after) => before.id === after.id,
    (before, after) => earlier.indexOf(before) === later.indexOf(after),
  ];
  const pairs = new Map<Requirement, Requirement>();
  const unpaired = new Set(earlier);
  for (const areOne of tests) {
    for (const after of later.filter((each) => !pairs.has(each))) {
      const before = [...unpaired].find((each) => areOne(each, after));
      if (!before) continue;
      pairs.set(after, before);
      unpaired.delete(before);
    }
  }
  return pairs;
}

/** A requirement that a range defines has none. */
function hasWording(requirement: Requirement): boolean {
  return wordingOf(requirement) !== '';
}

const normalized = memoize((requirement: Requirement) => normalizeWording(wordingOf(requirement)));

function saySame(a: Requirement, b: Requirement): boolean {
  return normalized(a) === normalized(b);
}
