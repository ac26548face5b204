import axes from '../../../../data/prd/axes.json';
import { uniqueBy } from '../../collections';
import { findAll, type Hit, type Passage } from '../../markdown/prose';
import { lazy } from '../../memoize';
import { encloses } from '../../text/position';
import type { PrdSection } from './outline';
import { anyPhrase } from './patterns';
import type { Prd } from './prd';
import type { Role } from './templates';

interface Vocabulary {
  /** Words that all but say that the axis fired. */
  readonly signals: readonly string[];
  /** Words that make it plausible. */
  readonly hints: readonly string[];
  /** One signal is enough. Otherwise it takes two different ones. */
  readonly decisive?: boolean;
}

const patterns = lazy(
  () =>
    new Map(
      Object.entries<Vocabulary>(axes).map(([axis, { signals, hints, decisive }]) => [
        axis,
        {
          signal: anyPhrase(signals, 'gi'),
          hint: anyPhrase([...signals, ...hints], 'gi'),
          enough: decisive ? 1 : 2,
        },
      ]),
    ),
);

const NEGATION = /\b(?:no|not|without|never|neither|nor|existing|unchanged)\b[^.;:]*$/i;
/** These describe today, or what will not be done. */
const NOT_THE_PLAN: readonly (Role | undefined)[] = [
  'problem',
  'questions',
  'exclusions',
  'information',
  'references',
];

// A doubtful axis counts as not fired, but doubt is no ground for a finding either way. So calling
// a section missing takes strong signals, and calling one bloat takes the lack of even a hint.

/** The words that show an axis to have fired. Empty when they fall short. */
export function signalsOf(prd: Prd, axis: string): Hit[] {
  const { signal, enough = 1 } = patterns().get(axis) ?? {};
  // The raw text rules out most axes at a stroke.
  if (!signal || prd.file.text.search(signal) === -1) return [];
  const passages = prd.sections
    .filter(({ entry }) => !NOT_THE_PLAN.includes(entry?.role))
    .flatMap(({ blocks }) => prd.prose(blocks));
  const hits = passages.flatMap((passage) => affirmed(passage, signal));
  const distinct = uniqueBy(hits, ({ match }) => match[0].toLowerCase().replace(/s$/, ''));
  return distinct.length >= enough ? distinct : [];
}

export function isHintedOutside(prd: Prd, axis: string, part: PrdSection): boolean {
  const hint = patterns().get(axis)?.hint;
  if (!hint) return true;
  const elsewhere = prd.sections.filter(
    (other) =>
      !encloses(part, other) &&
      other.entry?.role !== 'exclusions' &&
      other.entry?.role !== 'information',
  );
  return elsewhere.some(({ blocks }) =>
    prd.prose(blocks).some((passage) => affirmed(passage, hint).length > 0),
  );
}

function affirmed(passage: Passage, pattern: RegExp): Hit[] {
  return findAll(passage, pattern).filter(
    ({ match: { index } }) => !NEGATION.test(passage.text.slice(Math.max(0, index - 40), index)),
  );
}
