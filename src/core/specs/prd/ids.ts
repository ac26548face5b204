import { findAll, wholeOf, type Passage } from '../../markdown/prose';
import type { Span } from '../../text/position';

export const ITEM_KINDS = ['FR', 'NFR', 'AC', 'R', 'OQ', 'TS'] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

export interface PrdId extends Span {
  /** As written. */
  readonly id: string;
  readonly kind: ItemKind;
  /** The same for `FR-04`, `FR-4` and `FR4`. */
  readonly key: string;
  /** `[4, 1]` for `AC-04.1`. */
  readonly numbers: readonly number[];
  /** The `a` of `FR-003a`. */
  readonly suffix: string;
}

export const PRD_ID = String.raw`(?:N?FR-?|(?:AC|R|OQ|TS)-)\d+[a-z]?(?:\.\d+)*[a-z]?(?![\w]|-\d)`;
/** A fast prefilter: text that fails it has no id. */
export const MAY_HOLD_ID = /[RCQS]-?\d/;
const ANY_ID = new RegExp(String.raw`(?<![\w/-])${PRD_ID}|(?<=\d[/-])${PRD_ID}`, 'g');

export function findPrdIds(passage: Passage): PrdId[] {
  return findAll(passage, ANY_ID).map(({ start, end, match }) => parseId(match[0], { start, end }));
}

export function idsInText(text: string): PrdId[] {
  return findPrdIds(wholeOf({ text }));
}

export function withoutIds(text: string): string {
  return text.replace(ANY_ID, '#');
}

/** Anything that begins with no known kind, such as "Requirement 3", is an FR. */
export function parseId(id: string, { start, end }: Span): PrdId {
  const prefix = /^[A-Z]+(?=-?\d)/.exec(id)?.[0];
  const kind = ITEM_KINDS.find((each) => each === prefix) ?? 'FR';
  const tail = id.replace(/^\D+/, '');
  const key = `${kind}-${tail.replace(/\d+/g, (digits) => String(Number(digits)))}`;
  return {
    start,
    end,
    id,
    kind,
    key,
    numbers: (tail.match(/\d+/g) ?? []).map(Number),
    suffix: /[a-z]/.exec(tail)?.[0] ?? '',
  };
}

/** An id with a new number, padded like the example: `FR-03` and 12 give `FR-12`. */
export function renumbered(example: string, number: number): string {
  return example.replace(/\d+/, (digits) =>
    String(number).padStart(digits.startsWith('0') ? digits.length : 1, '0'),
  );
}

/** How the ids of a requirement's criteria begin: `AC-04.` for `FR-04`. */
export function criterionPrefix(requirement: string): string {
  return `AC-${requirement.replace(/^\D+/, '')}.`;
}
