import type { Closing } from '../../../evidence/closing';
import { utcDay } from '../../../evidence/gap';
import type { Origin } from '../../../evidence/origin';
import type { Fix } from '../../../findings/finding';
import { lineCommentOf } from '../../../languages';
import { memoize } from '../../../memoize';
import type { Commit } from '../../../project/ports';
import type { Tag } from '../../../tests/projectTags';

export interface Excuse {
  readonly reason:
    | 'file-created'
    | 'block-created'
    | 'run-at-receipt'
    | 'marker'
    | 'ceremony-trailer'
    | 'ceremony-subject';
  /** Completes the sentence "Excused because …". */
  readonly detail: string;
}

const MARKER = 'audit-exempt: regression-invariant-overlay';
export const HOW_TO_EXEMPT = `If the test already proves the REQ, end the tag's line with the comment "${MARKER}" and your reason.`;
export const USUAL_CEREMONIES = ['gz-git-sync', 'obpi-reconcile', 'adr-closeout', 'ghi-close'];

const MARKER_REASON = /audit-exempt:\s*regression-invariant-overlay\b[\s:—–-]*(.*)/i;
const COMMENT_END = /(?:\*\/|"""|''')$/;

const RUN_AT_RECEIPT: Excuse = {
  reason: 'run-at-receipt',
  detail: 'its test is new and sound, and the receipt records a passing run',
};

interface ExcuseFacts {
  readonly ceremonies: readonly string[];
  /** The tag's test is sound, and the claim records a passing run of the tests. */
  readonly isSoundAndRun: boolean;
}

/** Why a tag that is near its receipt, or after it, is no sign of backfill. */
export function findExcuse(
  tag: Tag,
  origin: Origin,
  closing: Closing,
  { ceremonies, isSoundAndRun }: ExcuseFacts,
): Excuse | undefined {
  return (
    writtenTogether(origin, closing) ??
    (isSoundAndRun && origin.arrival !== 'on-existing-test' ? RUN_AT_RECEIPT : undefined) ??
    marked(tag) ??
    (origin.commit && excusesBy(ceremonies)(origin.commit))
  );
}

/** Adds the marker to the tag's line. It excuses nothing without a reason, so the user is asked. */
export function exemptionFix({ file, location, requirement }: Tag): Fix {
  const line = file.line(location.range.end.line);
  return {
    title: 'Exempt this tag, with a reason…',
    ask: {
      prompt: `Why does this test already prove ${requirement}?`,
      position: file.positionAt(line.end),
      prefix: `  ${lineCommentOf(file.path)} ${MARKER} `,
    },
  };
}

function writtenTogether({ commit, arrival }: Origin, closing: Closing): Excuse | undefined {
  // A test and its tag in the receipt's own commit are what the audit looks for. A receipt from a
  // later day only points back at that commit.
  const isCoupled =
    commit !== undefined &&
    commit.id === anchorOf(closing) &&
    utcDay(closing.time) <= utcDay(commit.authorTime);
  if (isCoupled || arrival === 'on-existing-test') return undefined;
  return arrival === 'with-file'
    ? { reason: 'file-created', detail: 'it was written together with its file' }
    : { reason: 'block-created', detail: 'it was written together with its test' };
}

/** After a rebase, the commit that the receipt was recorded on top of. A squash leaves none. */
function anchorOf({ commit, anchorLostTo }: Closing): string | undefined {
  if (anchorLostTo === undefined) return commit.id;
  return anchorLostTo === 'rebase' ? commit.parents[0] : undefined;
}

function marked({ file, location: { range } }: Tag): Excuse | undefined {
  const lines = { start: file.line(range.start.line).start, end: file.line(range.end.line).end };
  const reason = MARKER_REASON.exec(file.slice(lines))?.[1]?.trim().replace(COMMENT_END, '').trim();
  return reason ? { reason: 'marker', detail: `its marker gives a reason: ${reason}` } : undefined;
}

/** One commit often brings hundreds of tags. */
const excusesBy = memoize((ceremonies: readonly string[]) =>
  memoize((commit: Commit) => fromCeremony(commit, ceremonies)),
);

function fromCeremony(commit: Commit, ceremonies: readonly string[]): Excuse | undefined {
  const named = (text: string | undefined): string | undefined =>
    ceremonies.find((name) => text !== undefined && slug(name) === slug(text));
  const detail = (name: string): string =>
    `its commit is marked as part of the routine ${name} step`;

  const inTrailer = commit.trailers
    .map((trailer) => named(/^ceremony\s*:(.*)$/i.exec(trailer)?.[1]))
    .find((name) => name !== undefined);
  if (inTrailer) return { reason: 'ceremony-trailer', detail: detail(inTrailer) };

  const inSubject = named(/\(([^()]+)\)\s*$/.exec(commit.subject)?.[1]);
  return inSubject ? { reason: 'ceremony-subject', detail: detail(inSubject) } : undefined;
}

function slug(name: string): string {
  return name.trim().toLowerCase().replace(/\s+/g, '-');
}
