/** An issue is its repository and its number: `#7`, `api#7`, `lockers/api#7`, or a link. */

export interface IssueRef {
  readonly number: number;
  /** `name` or `owner/name`. Undefined for a bare number. */
  readonly repository?: string | undefined;
  /** The repository is known from an address, and the author did not set it apart by name. */
  readonly isImplied?: boolean;
}

const ISSUE_LINK = /\[[^[\]]{0,200}\]\(([^()\s]{1,300}\/issues\/\d+)\)/g;
const REFERENCE =
  /(?:\/([\w.-]{1,100}\/[\w.-]{1,100})(?:\/-)?)?\/issues\/(\d+)\b|((?<![\w.-])\w[\w.-]{0,99}(?:\/[\w.-]{1,100})?)?#(\d+)\b/g;
const NOT_A_REPOSITORY = /^(?:issues?|gh|bug|ticket|us|no)$|^\d+-?$/i;

export function refsIn(markdown: string): IssueRef[] {
  return [...markdown.replace(ISSUE_LINK, ' $1 ').matchAll(REFERENCE)].map(
    ([, linked, linkedNumber, named, number]) =>
      linkedNumber === undefined
        ? {
            number: Number(number),
            repository: NOT_A_REPOSITORY.test(named ?? '') ? undefined : named,
          }
        : { number: Number(linkedNumber), repository: linked, isImplied: true },
  );
}

/** The reference that a text begins with, after any symbols. */
export function leadingRef(markdown: string): IssueRef | undefined {
  const begins = /^\W{0,20}(?:issue )?(?:[\w./-]{1,200})?#\d|^\W{0,20}http\S{1,300}\/issues\/\d/i;
  return begins.test(markdown) ? refsIn(markdown)[0] : undefined;
}

/** The issue as its author wrote it. */
export function nameOf({ number, repository = '', isImplied }: IssueRef): string {
  return `${isImplied ? '' : repository}#${number}`;
}

/** A name with no owner stands for that name under any owner. */
export function isSameRepository(first: string | undefined, second: string | undefined): boolean {
  if (first === undefined || second === undefined) return first === second;
  const [a, b] = [`/${first.toLowerCase()}`, `/${second.toLowerCase()}`];
  return a.endsWith(b) || b.endsWith(a);
}
