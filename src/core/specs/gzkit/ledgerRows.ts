import { distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { remember } from '../../memoize';
import { fileFacts } from '../../project/facts';
import { DEEPEST_LEDGER_ROW, LONGEST_LEDGER_ROW } from '../../project/limits';
import { bracketDeeperThan, findFaults } from '../../text/json';
import type { Problem } from '../../text/problem';
import type { SourceFile } from '../../text/sourceFile';
import { messageOf } from '../../text/wording';

const TIMESTAMP = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/;

/** Milliseconds since the epoch. A time with no zone is UTC, never the machine's own. */
export function parseTimestamp(text: string): number {
  const match = TIMESTAMP.exec(text);
  if (!match) return NaN;
  const lacksZone = text.includes(':') && match[1] === undefined;
  return Date.parse(text.replace(' ', 'T') + (lacksZone ? 'Z' : ''));
}

const optionalText = z.string().nullish();
const name = z.string().trim().min(1, { error: 'expected an id' });

const envelope = z.object({
  id: name,
  ts: z.string().refine((text) => !Number.isNaN(parseTimestamp(text)), {
    error: 'expected an ISO 8601 time',
  }),
  parent: optionalText,
});

/** The events that bear on an audit. Other events are skipped. */
const rowSchema = z.discriminatedUnion('event', [
  envelope.extend({ event: z.literal('adr_created'), lane: optionalText }),
  envelope.extend({ event: z.literal('obpi_created') }),
  envelope.extend({ event: z.literal('artifact_renamed'), new_id: name }),
  envelope.extend({ event: z.literal('obpi_withdrawn'), reason: optionalText }),
  envelope.extend({ event: z.literal('obpi_completion_repudiated'), reason: optionalText }),
  envelope.extend({
    event: z.literal('obpi_receipt_emitted'),
    receipt_id: optionalText,
    receipt_event: optionalText,
    obpi_completion: optionalText,
    evidence: z.custom<Record<string, unknown>>(isObject, 'expected an object').nullish(),
    // An anchor of another shape is unusable rather than malformed: the audit has a fallback.
    anchor: z.object({ commit: z.string() }).optional().catch(undefined),
  }),
  envelope.extend({
    event: z.literal('ledger_event_corrected'),
    subject_event: z.string(),
    subject_id: z.string(),
    subject_ts: z.string(),
    disposition: z.enum(['void', 'discharged', 'reinstated']),
    cause: optionalText,
    attestor: optionalText,
    reason: optionalText,
  }),
]);

const KNOWN_EVENTS: readonly string[] = rowSchema.options.map((option) => option.shape.event.value);

/** A row, with its zero-based line. */
export type LedgerRow = z.infer<typeof rowSchema> & { readonly line: number };
export type LedgerRowOf<Event extends LedgerRow['event']> = Extract<LedgerRow, { event: Event }>;

export interface LedgerRows {
  readonly rows: readonly LedgerRow[];
  /** The lines that are malformed. */
  readonly problems: readonly Problem[];
  /** The rows whose event is unknown, but nearly one that bears on an audit. */
  readonly misspelt: readonly Problem[];
}

/** Reads every row it can. A malformed line becomes a problem, and the others are still read. */
export const readRows = fileFacts('ledger rows', (file) => parseRows(file.copy()));

function parseRows(file: SourceFile): LedgerRows {
  const rows: LedgerRow[] = [];
  const [problems, misspelt]: [Problem[], Problem[]] = [[], []];
  if (/^\s*\[/.test(file.text) && file.text.trimEnd().endsWith(']')) {
    const message = 'This ledger is one JSON array. It must have one object on each line instead.';
    return { rows, problems: [{ location: file.locate(file.line(0)), message }], misspelt };
  }
  const meantByEvent = new Map<string, string | undefined>();
  for (const line of file.lines()) {
    if (line.text.trim() === '') continue;
    try {
      const data = parseEvent(line.text);
      const meant = remember(meantByEvent, data.event, () => eventMeantBy(data.event));
      if (meant === data.event) rows.push({ ...parseRow(data), line: line.index });
      else if (meant !== undefined) {
        const message = `This row has no effect, because there is no event "${data.event}". Did you mean "${meant}"?`;
        misspelt.push({ location: file.locate(line), message });
      }
    } catch (error) {
      const message = `This ledger row was skipped. ${messageOf(error)}`;
      problems.push({ location: file.locate(line), message });
    }
  }
  return { rows, problems, misspelt };
}

/** The known event that a name is, but for case, punctuation and one letter. */
function eventMeantBy(event: string): string | undefined {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  return KNOWN_EVENTS.find((known) => distance(letters(known), letters(event)) <= 1);
}

function parseEvent(text: string): Record<string, unknown> & { event: string } {
  if (text.length > LONGEST_LEDGER_ROW) throw new Error('It is longer than the limit of 1 MB.');
  // Caching a deeper row would overflow the stack. Only a long one can be that deep.
  if (text.length > 2 * DEEPEST_LEDGER_ROW && bracketDeeperThan(DEEPEST_LEDGER_ROW, text))
    throw new Error(`It nests deeper than the limit of ${DEEPEST_LEDGER_ROW}.`);
  const data = parseObject(text);
  if (typeof data.event !== 'string') throw new Error('It has no "event".');
  return Object.assign(data, { event: data.event });
}

function parseRow(data: Record<string, unknown>): z.infer<typeof rowSchema> {
  const payload = isObject(data.extra) ? { ...data.extra, ...data } : data;
  const { data: row } = rowSchema.safeParse(payload);
  if (row) return row;
  const faults = findFaults(rowSchema, payload).map(({ message }) => message);
  throw new Error(faults.join(' '));
}

function parseObject(text: string): Record<string, unknown> {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (cause) {
    // The parser's own words differ between Node versions, and editor and CLI must agree.
    throw new Error('It is not valid JSON.', { cause });
  }
  if (!isObject(data)) throw new Error('It is not a JSON object.');
  return data;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
