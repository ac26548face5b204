import axes from '../../../../data/prd/axes.json';
import { uniqueBy } from '../../collections';
import { findAll, type Hit, type Passage } from '../../markdown/prose';
import { lazy } from '../../memoize';
import { encloses } from '../../text/position';
import type { PrdSection } from './outline';
import { anyPhrase } from './patterns';
import type { Prd } from './prd';
import type { Role } from './templates';

/** An axis is a trait of a product, such as having a UI. It "fires" when the PRD has that trait. */
interface Vocabulary {
  /** Words that strongly suggest that the axis fired. */
  readonly signals: readonly string[];
  /** Words that weakly suggest that the axis fired. */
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
          minSignals: decisive ? 1 : 2,
        },
      ]),
    ),
);

const NEGATION = /\b(?:no|not|without|never|neither|nor|existing|unchanged)\b[^.;:]*$/i;
/** Sections that describe the current state or what is excluded, and not the plan. */
const BACKGROUND_ROLES: readonly (Role | undefined)[] = [
  'problem',
  'questions',
  'exclusions',
  'information',
  'references',
];

// To avoid false alarms, "section missing" requires strong signals for its axis, and
// "section not needed" requires that there is not even a hint.

/** The words that show that an axis fired. Empty when there are too few. */
export function signalsOf(prd: Prd, axis: string): Hit[] {
  const { signal, minSignals = 1 } = patterns().get(axis) ?? {};
  // One search of the raw text rules out most axes.
  if (!signal || prd.file.text.search(signal) === -1) return [];
  const passages = prd.sections
    .filter(({ entry }) => !BACKGROUND_ROLES.includes(entry?.role))
    .flatMap(({ blocks }) => prd.prose(blocks));
  const hits = passages.flatMap((passage) => findUnnegated(passage, signal));
  const distinct = uniqueBy(hits, ({ match }) => match[0].toLowerCase().replace(/s$/, ''));
  return distinct.length >= minSignals ? distinct : [];
}

export function isHintedOutside(prd: Prd, axis: string, section: PrdSection): boolean {
  const hint = patterns().get(axis)?.hint;
  if (!hint) return true;
  const elsewhere = prd.sections.filter(
    (other) =>
      !encloses(section, other) &&
      other.entry?.role !== 'exclusions' &&
      other.entry?.role !== 'information',
  );
  return elsewhere.some(({ blocks }) =>
    prd.prose(blocks).some((passage) => findUnnegated(passage, hint).length > 0),
  );
}

function findUnnegated(passage: Passage, pattern: RegExp): Hit[] {
  return findAll(passage, pattern).filter(
    ({ match: { index } }) => !NEGATION.test(passage.text.slice(Math.max(0, index - 40), index)),
  );
}
