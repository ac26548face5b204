/** Which of the places that begin with an id define it, and which only list it again. */

import { groupBy } from '../../collections';
import { wordsOf } from '../../markdown/prose';
import { encloses } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { findCandidates, type Candidate } from './candidates';
import type { ItemKind } from './ids';
import type { Item } from './items';
import { OBLIGATION } from './language';
import { isSameName, type PrdSection } from './outline';
import { regionAt, statesRequirements } from './regions';
import type { Role, Template } from './templates';

const ROLE_BY_KIND: Readonly<Partial<Record<ItemKind, Role>>> = {
  FR: 'requirements',
  NFR: 'qualities',
  R: 'risks',
  OQ: 'questions',
  TS: 'scenarios',
};

/** The share of a repeat's words that the original has too, from which it is only a summary. */
const MIN_SHARE_RESTATED = 0.5;

/** Every definition, in document order. An id that is defined twice is there twice. */
export function readItems(
  file: SourceFile,
  template: Template,
  sections: readonly PrdSection[],
): Item[] {
  const candidates = findCandidates(file, template).filter(({ item }) =>
    isInPlace(file, item, sections),
  );
  const items = [...groupBy(candidates, ({ item }) => item.series).values()]
    .flatMap(membersOfSeries)
    .map((item) => (isRequirementNumberedR(file, item) ? { ...item, kind: 'REQ' as const } : item));

  const sectionOf = (item: Item): PrdSection | undefined =>
    sections.find((section) => encloses(section, item));
  return [...groupBy(items, ({ key }) => key).values()]
    .flatMap((repeats) => {
      const original = repeats.length > 1 ? originalAmong(file, repeats) : undefined;
      return repeats.filter(
        (item) =>
          !original ||
          item === original ||
          isSecondDefinition(file, item, original, sectionOf(item) === sectionOf(original)),
      );
    })
    .sort((a, b) => a.start - b.start);
}

/** Outside the section for its kind, a line or row mostly refers to an item. */
function isInPlace(file: SourceFile, item: Item, sections: readonly PrdSection[]): boolean {
  const role = ROLE_BY_KIND[item.kind];
  const home = role && sections.find(({ entry }) => entry?.role === role);
  if (item.form === 'heading' || !home || encloses(home, item)) return true;
  return (
    (item.kind === 'FR' || item.kind === 'NFR') &&
    (regionAt(file, item.start)?.subject === 'requirements' ||
      OBLIGATION.test(item.statement?.text ?? ''))
  );
}

function membersOfSeries(candidates: readonly Candidate[]): Item[] {
  const strong = candidates.filter(({ isWeak }) => !isWeak);
  const keys = new Set(strong.map(({ item }) => item.key));
  // "FR-03 Riders pay" among marked ids only lacks its colon. "(FR-03)" there is a reference.
  const members = candidates
    .filter(
      ({ item, isWeak }) =>
        !isWeak || strong.length === 0 || (item.start === item.extent.start && !keys.has(item.key)),
    )
    .map(({ item }) => item);
  // One "SHA-256" is no numbering.
  const [first] = members;
  const isLone = first?.kind === 'REQ' && members.length === 1 && first.numbers[0] !== 1;
  return isLone ? [] : members;
}

function isRequirementNumberedR(file: SourceFile, { kind, start }: Item): boolean {
  return kind === 'R' && statesRequirements(regionAt(file, start));
}

/** A heading, or else the first that is not in a summary or a traceability table. */
function originalAmong(file: SourceFile, repeats: readonly Item[]): Item | undefined {
  const rank = ({ form, start }: Item): number => {
    const subject = regionAt(file, start)?.subject;
    return form === 'heading' ? 0 : subject === 'requirements' ? 1 : subject === 'excluded' ? 3 : 2;
  };
  return repeats.toSorted((a, b) => rank(a) - rank(b))[0];
}

function isSecondDefinition(
  file: SourceFile,
  item: Item,
  original: Item,
  sharesSection: boolean,
): boolean {
  if (item.form !== original.form || item.block.kind === 'code') return false;
  const [here, there] = [regionAt(file, item.start), regionAt(file, original.start)];
  if (here === there) return true;
  // Each feature may start the PRD's own numbering again.
  if (item.kind === 'REQ') return false;
  if (item.kind === 'AC') return sharesSection;
  if (item.form === 'heading') {
    const isOther = !isSameName(item.title, original.title);
    return sharesSection || (isOther && statesRequirements(here) && statesRequirements(there));
  }
  const isAlike =
    here?.subject === there?.subject && (sharesSection || here?.subject === 'requirements');
  return isAlike && !restates(item, original);
}

/** Shorter than the original, and mostly in its words. */
function restates(repeat: Item, original: Item): boolean {
  const [words = [], originalWords = []] = [repeat, original].map(({ statement }) =>
    wordsOf(statement?.text ?? ''),
  );
  const shared = words.filter((word) => originalWords.includes(word));
  return (
    !OBLIGATION.test(repeat.statement?.text ?? '') &&
    words.length < originalWords.length &&
    shared.length >= words.length * MIN_SHARE_RESTATED
  );
}
