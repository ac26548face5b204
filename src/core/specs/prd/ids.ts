import { findAll, wholeOf, type Passage } from '../../markdown/prose';
import type { Span } from '../../text/position';

/** The kinds whose ids mean the same in every PRD. */
export const ITEM_KINDS = ['FR', 'NFR', 'AC', 'R', 'OQ', 'TS', 'SC'] as const;
/** `REQ` is a requirement in a numbering of the PRD's own, such as `F3`, `US-07` or `AUTH-2`. */
export type ItemKind = (typeof ITEM_KINDS)[number] | 'REQ';

export interface PrdId extends Span {
  /** As written. */
  readonly id: string;
  readonly kind: ItemKind;
  /** What is numbered from 1: `FR` for `FR-04`, `FR-AUTH` for `FR-AUTH-01`, `NFR-P` for `NFR-P1`. */
  readonly series: string;
  /** The same for `FR-04`, `FR-4` and `FR4`. */
  readonly key: string;
  /** `[4, 1]` for `AC-04.1`. */
  readonly numbers: readonly number[];
  /** The `a` of `FR-003a`, or the `bis` of `FR10bis`. */
  readonly suffix: string;
}

/** The `-AUTH-` of `FR-AUTH-01` or the `-P` of `NFR-P1`. In `FR-A1-FR-A5`, a second id begins. */
const CATEGORY = String.raw`(?:(?:-(?!N?FR\b)[A-Z][A-Za-z\d]{0,19}){1,3}-|(?:-[A-Z]{1,12}){1,2})`;
export const PRD_ID = String.raw`(?:N?FR-?|(?:AC|R|OQ|TS|SC)-|(?:N?FR|AC|SC)${CATEGORY})\d+[a-z]?(?:\.\d+)*(?:bis|ter|[a-z])?(?![\w]|-\d)`;
const OWN_SERIES = String.raw`(?:[A-Z]{1,12}(?:[-_][A-Z][A-Z\d]{0,11}){0,3}[-_][A-Z]{0,3}|(?:N?FR|REQ|US)[. ]|[A-Z]{0,2}R|N?F|RN?F|REQ|US|UC)`;
/** Standards and products whose names look like ids, as `SHA-256` does. */
const NAMES = 'GPT|SHA|AES|RSA|UTF|ISO|RFC|TLS|HTTP|WCAG|CVE|ERC|EIP|COVID';
/** Any numbering that is no criterion's or test's. It is an id only where requirements are stated. */
export const OWN_ID = String.raw`(?!(?:AC|SC|TS|TC|OQ|ADR|OBPI|P\d)\b|(?:${NAMES})-[1-9])${OWN_SERIES}\d{1,5}(?:[.-]\d{1,5}){0,3}[A-Za-z]?(?![A-Za-z\d])`;
/** A fast prefilter: text that fails it has no id of a known kind. */
export const MAY_HOLD_ID = /[RCQS]-?\d|[RC]-[A-Z]/;
const ANY_ID = new RegExp(String.raw`(?<![\w/-])${PRD_ID}|(?<=\d[/-])${PRD_ID}`, 'g');
const ANY_OWN_ID = new RegExp(String.raw`(?<![\w/-])${OWN_ID}`, 'g');
const NUMBER = /(?<!\d)\d{1,99}[a-z]?(?:[.-]\d{1,99}){0,9}(?:bis|ter|[a-z])?$/i;

export function isRequirement({ kind }: PrdId): boolean {
  return kind === 'FR' || kind === 'NFR' || kind === 'REQ';
}

export function findPrdIds(passage: Passage): PrdId[] {
  return findAll(passage, ANY_ID).map(({ start, end, match }) => parseId(match[0], { start, end }));
}

export function findOwnIds(passage: Passage): PrdId[] {
  return findAll(passage, ANY_OWN_ID).map((hit) => parseId(hit.match[0], hit));
}

export function idsInText(text: string): PrdId[] {
  return findPrdIds(wholeOf({ text }));
}

export function withoutIds(text: string): string {
  return text.replace(ANY_ID, '#');
}

/** `series` is for a name such as "Requirement 3", whose words may be in any language. */
export function parseId(id: string, { start, end }: Span, series = seriesOf(id)): PrdId {
  const prefix = series.split('-', 1)[0];
  const number =
    NUMBER.exec(
      id.slice(id.toUpperCase().startsWith(series) ? series.length : 0).normalize('NFKC'),
    )?.[0] ?? '';
  const plainNumber = number.replace(/\d+/g, (digits) => String(Number(digits)));
  return {
    start,
    end,
    id,
    kind: ITEM_KINDS.find((each) => each === prefix) ?? 'REQ',
    series,
    key: `${series}-${plainNumber.replaceAll('-', '.')}`,
    numbers: (number.match(/\d+/g) ?? []).map(Number),
    suffix: /[a-z]+/.exec(number)?.[0] ?? '',
  };
}

export function seriesOf(id: string): string {
  // The digit in the category of `FR-US1-02` is not the first of two numbers.
  const series = /^[A-Z]+-(?:[A-Za-z]+\d+[A-Z]*-)+(?=\d)/.exec(id)?.[0] ?? id.replace(NUMBER, '');
  return series.toUpperCase().replace(/[-_. ]$/, '');
}

/** An id with a new number, padded like the example: `FR-03` and 12 give `FR-12`. */
export function renumbered(example: string, number: number): string {
  return example.replace(/(?<!\d)\d+(?![A-Z\d-])/, (digits) =>
    String(number).padStart(digits.startsWith('0') ? digits.length : 1, '0'),
  );
}

/** How the ids of a requirement's criteria begin: `AC-04.` for `FR-04`. */
export function criterionPrefix(requirement: string): string {
  return `AC-${requirement.replace(/^\D+/, '')}.`;
}
