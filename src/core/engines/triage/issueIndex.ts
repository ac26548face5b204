import { groupBy, only, unique } from '../../collections';
import { remember } from '../../memoize';
import { isSameRepository, type IssueRef } from './documents/issueRef';
import type { IssueRow } from './documents/issueTable';

/** The triaged issues, and which of them a reference means. */
export class IssueIndex {
  /** The first row for each issue. */
  readonly issues: IssueRow[] = [];
  readonly #byNumber = new Map<number, IssueRow[]>();
  /** The repository of a bare number, if it is known. */
  readonly #home: string | undefined;
  readonly #otherRepositories: readonly string[];
  readonly #hasHomeRows: boolean;

  constructor(rows: readonly IssueRow[], declaredHome: string | undefined) {
    const linked = rows.filter(({ isImplied }) => isImplied);
    this.#home = declaredHome ?? only(unique(linked.map(({ repository }) => repository)));
    this.#otherRepositories = unique(rows.flatMap((row) => this.#awayFromHome(row) ?? []));
    this.#hasHomeRows = rows.some((row) => this.#awayFromHome(row) === undefined);
    for (const row of rows) {
      if (this.#exactly(row).length > 0) continue;
      remember(this.#byNumber, row.number, () => []).push(row);
      this.issues.push(row);
    }
  }

  /** Undefined when the issue was not triaged, or when the reference fits several. */
  find(ref: IssueRef): IssueRow | undefined {
    return only(this.candidates(ref));
  }

  candidates(ref: IssueRef): readonly IssueRow[] {
    const exact = this.#exactly(ref);
    if (exact.length > 0) return exact;
    if (ref.repository === undefined)
      return this.#hasHomeRows ? [] : (this.#byNumber.get(ref.number) ?? []);
    const mayBeHome =
      ref.isImplied &&
      this.#home === undefined &&
      !this.#otherRepositories.some((other) => isSameRepository(other, ref.repository));
    return mayBeHome ? this.#exactly({ number: ref.number }) : [];
  }

  /**
   * The candidates for each entry of another list, such as the tracker's. An entry may match a bare
   * number in the report, unless its own list has that number in two repositories.
   */
  join<Entry extends IssueRef>(entries: readonly Entry[]): Map<Entry, readonly IssueRow[]> {
    const byNumber = groupBy(entries, ({ number }) => number);
    return new Map(
      entries.map((entry) => {
        const { number, repository } = entry;
        const isImplied = byNumber
          .get(number)
          ?.every((other) => isSameRepository(other.repository, repository));
        return [entry, this.candidates({ number, repository, isImplied })];
      }),
    );
  }

  /** A name that no other issue has, for writing into a file. */
  referenceTo(ref: IssueRef): string {
    const needsRepository = this.#home !== undefined || this.#otherRepositories.length > 0;
    return `${(needsRepository && this.#awayFromHome(ref)) || ''}#${ref.number}`;
  }

  areInOneRepository(first: IssueRef, second: IssueRef): boolean {
    return isSameRepository(this.#awayFromHome(first), this.#awayFromHome(second));
  }

  #exactly(ref: IssueRef): IssueRow[] {
    return (this.#byNumber.get(ref.number) ?? []).filter((row) =>
      this.areInOneRepository(row, ref),
    );
  }

  #awayFromHome({ repository }: IssueRef): string | undefined {
    return isSameRepository(repository, this.#home) ? undefined : repository;
  }
}
