import { only } from '../../collections';
import { memoize, remember } from '../../memoize';
import type { Project } from '../../project/project';
import type { Location } from '../../text/position';
import type { Problem } from '../../text/problem';
import { emptyFile, type SourceFile } from '../../text/sourceFile';
import { COMPLETE_BRIEF, WITHDRAW_BRIEF } from './commands';
import { shortId } from './ids';
import {
  parseTimestamp,
  readRows,
  type LedgerRow,
  type LedgerRowOf,
  type LedgerRows,
} from './ledgerRows';

export type Receipt = LedgerRowOf<'obpi_receipt_emitted'>;
type Correction = LedgerRowOf<'ledger_event_corrected'>;

/** What the ledger knows about one OBPI, under its current id. */
export interface ObpiEntry {
  readonly id: string;
  readonly created: LedgerRow;
  readonly parents: Set<string>;
  /** In ledger order. A repudiation clears those before it. */
  receipts: Receipt[];
  repudiation?: LedgerRowOf<'obpi_completion_repudiated'>;
  withdrawal?: LedgerRowOf<'obpi_withdrawn'>;
}

const CORRECTION_CAUSES = ['agent-error', 'operator-error', 'runtime-error', 'condition-resolved'];

const AGAIN_OR_DELETE = 'Record it again with the tool that wrote it, or delete the line';
const REMEDIES: Partial<Record<LedgerRow['event'], string>> = {
  obpi_receipt_emitted: `Run ${COMPLETE_BRIEF} to record both`,
  obpi_withdrawn: `Run ${WITHDRAW_BRIEF} to record both`,
};

/** The state after replaying the ledger's rows in order. */
export class Ledger {
  readonly problems: readonly Problem[];
  /** Rows that are well formed and seem to bear on an audit, but have no effect. */
  readonly ignored: readonly Problem[];
  /** The last lane recorded for each ADR, by current id. */
  readonly adrLanes = new Map<string, string | undefined>();
  readonly obpis = new Map<string, ObpiEntry>();
  readonly #renames: ReadonlyMap<string, string>;
  readonly #obpisByShortId = new Map<string, ObpiEntry[]>();

  readonly #orphans: LedgerRow[] = [];

  constructor(
    readonly file: SourceFile,
    { rows, problems, misspelt }: LedgerRows,
  ) {
    const standing = withoutCorrected(rows);
    this.problems = problems;
    this.#renames = foldRenames(standing);
    for (const row of standing) this.#replay(row);
    this.ignored = [
      ...misspelt,
      ...this.#orphans
        .filter((row) => !this.#isRecordedAgain(row))
        .map((row) =>
          this.#ignore(
            row,
            `no obpi_created row for ${row.id} comes before it. ${REMEDIES[row.event] ?? AGAIN_OR_DELETE}`,
          ),
        ),
      ...unsignedCorrections(rows).map((row) =>
        this.#ignore(
          row,
          `a correction needs an attestor, a reason and one of the causes ${CORRECTION_CAUSES.join(', ')}. ${AGAIN_OR_DELETE}`,
        ),
      ),
    ];
  }

  currentId(id: string): string {
    return this.#renames.get(id) ?? id;
  }

  /** The entry for an id, old or current. A bare id also finds the one slugged OBPI it can mean. */
  obpi(id: string): ObpiEntry | undefined {
    const current = this.currentId(id);
    const candidates = this.#obpisByShortId.get(current) ?? [];
    return (
      this.obpis.get(current) ??
      only(candidates.filter(({ withdrawal }) => !withdrawal)) ??
      only(candidates)
    );
  }

  locate(row: LedgerRow): Location {
    return this.file.locate(this.file.line(row.line));
  }

  #replay(row: LedgerRow): void {
    const id = this.currentId(row.id);
    if (row.event === 'adr_created') this.adrLanes.set(id, row.lane ?? this.adrLanes.get(id));
    if (row.event === 'obpi_created' && !this.obpis.has(id)) {
      const created = { id, created: row, parents: new Set<string>(), receipts: [] };
      this.obpis.set(id, created);
      remember(this.#obpisByShortId, shortId(id), (): ObpiEntry[] => []).push(created);
    }

    const entry = this.obpis.get(id) ?? this.#createdUnderSlug(id) ?? this.obpis.get(shortId(id));
    if (!entry) {
      if (row.event.startsWith('obpi_')) this.#orphans.push(row);
      return;
    }
    if (row.parent) entry.parents.add(this.currentId(row.parent));
    if (row.event === 'obpi_receipt_emitted') entry.receipts.push(row);
    if (row.event === 'obpi_withdrawn') entry.withdrawal = row;
    if (row.event === 'obpi_completion_repudiated') {
      entry.repudiation = row;
      entry.receipts = [];
    }
  }

  #isRecordedAgain({ event, id }: LedgerRow): boolean {
    const { receipts = [], withdrawal, repudiation } = this.obpi(id) ?? {};
    return [...receipts, withdrawal, repudiation].some((row) => row?.event === event);
  }

  #ignore(row: LedgerRow, cause: string): Problem {
    return { location: this.locate(row), message: `This row has no effect, because ${cause}.` };
  }

  #createdUnderSlug(id: string): ObpiEntry | undefined {
    return only((this.#obpisByShortId.get(id) ?? []).filter(({ withdrawal }) => !withdrawal));
  }
}

const ledgersByFile = new WeakMap<SourceFile, Ledger>();

/** A missing ledger is an empty one. */
export const ledgerOf = memoize((project: Project): Ledger => {
  const path = project.config().paths.ledger;
  const file = project.file(path) ?? emptyFile(path);
  return remember(ledgersByFile, file, () => new Ledger(file, readRows(file, project.host)));
});

/** Maps every former id to its last one. Folding in order makes A → B → A end at A. */
function foldRenames(rows: readonly LedgerRow[]): Map<string, string> {
  const renames = new Map<string, string>();
  for (const row of rows) {
    if (row.event !== 'artifact_renamed') continue;
    for (const [former, current] of renames) {
      if (current === row.id) renames.set(former, row.new_id);
    }
    renames.set(row.id, row.new_id).delete(row.new_id);
  }
  return renames;
}

/** Drops the rows that a signed correction voids or discharges. The last correction wins. */
function withoutCorrected(rows: readonly LedgerRow[]): LedgerRow[] {
  const hidden = new Set<string>();
  for (const row of rows) {
    if (row.event !== 'ledger_event_corrected' || !isSigned(row)) continue;
    const subject = subjectOf(row);
    if (row.disposition === 'reinstated') hidden.delete(subject);
    else hidden.add(subject);
  }
  return rows.filter((row) => hidden.size === 0 || !hidden.has(keyOf(row.event, row.id, row.ts)));
}

/** The corrections that are not signed, and that no signed one makes good. */
function unsignedCorrections(rows: readonly LedgerRow[]): Correction[] {
  const corrections = rows.filter((row) => row.event === 'ledger_event_corrected');
  const signed = new Set(corrections.filter(isSigned).map(subjectOf));
  return corrections.filter((row) => !signed.has(subjectOf(row)));
}

function keyOf(event: string, id: string, ts: string): string {
  return `${event} ${id} ${parseTimestamp(ts)}`;
}

function subjectOf(row: Correction): string {
  return keyOf(row.subject_event, row.subject_id, row.subject_ts);
}

function isSigned({ attestor, reason, cause }: Correction): boolean {
  return Boolean(attestor?.trim() && reason?.trim()) && CORRECTION_CAUSES.includes(cause ?? '');
}
