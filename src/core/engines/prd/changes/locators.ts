/** Locators are free text, such as `FR-02 heading` or `§Problem Statement ¶1 sentence 2`. */

import { parseLabel } from '../../../markdown/labels';
import { plainText } from '../../../markdown/plainText';
import { FIELD_LABELS } from '../../../specs/prd/fields';
import { idsInText } from '../../../specs/prd/ids';
import { mentions } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import { sentencesIn, type Sentence } from './sentences';

/** How closely a locator points at a sentence: exactly, at its container, or elsewhere. */
export type LocatorMatch = 'sentence' | 'around' | 'elsewhere';

const PARAGRAPH = /(?:¶|\b(?:paragraph|para|bullet|row|item))\s*(\d+)/i;
const SENTENCE = /\b(?:sentences?\s*|s)(\d+)(?:\s*[–-]\s*(\d+))?/i;
const QUOTATION = /["“]([^"“”]{12,})["”]/;

export function locatorOf({ item, section, block, paragraph, index }: Sentence): string {
  const scope = item?.id ?? `§${section?.name ?? 'Title'}`;
  if (paragraph > 0) return `${scope} ¶${paragraph} sentence ${index}`;
  return block === (item?.block ?? section?.heading)
    ? `${scope} heading`
    : `${scope} heading "${plainText(block.text)}"`;
}

export function matchLocator(locator: string, sentence: Sentence, prd: Prd): LocatorMatch {
  const { item, section } = sentence;
  const quoted = QUOTATION.exec(locator)?.[1];
  if (locator === locatorOf(sentence) || (quoted && mentions(sentence.content, quoted)))
    return 'sentence';

  const keys = idsInText(locator).map(({ key }) => key);
  if (keys.length > 0) {
    if (item && keys.includes(item.key))
      return matchPosition(locator, sentence, prd, sentence.isOnlySentence);
    return item && keys.includes(prd.ownerOf(item)?.key ?? '') ? 'around' : 'elsewhere';
  }
  if (
    !section ||
    ![section.name, section.entry?.name ?? ''].some((name) => mentions(locator, name))
  )
    return 'elsewhere';
  if (item) return 'around';

  // `Document Information.Reviewers` names a line by its label.
  const label = parseLabel(sentence.content, FIELD_LABELS)?.key;
  if (label !== undefined && mentions(locator.replace(section.name, ''), label)) return 'sentence';
  const peers = sentencesIn(prd).filter((each) => each.section === section && each.paragraph > 0);
  return matchPosition(
    locator,
    sentence,
    prd,
    peers.length === 1 || sentence.block === section.heading,
  );
}

function matchPosition(
  locator: string,
  sentence: Sentence,
  prd: Prd,
  scopeIsEnough: boolean,
): LocatorMatch {
  if (/\b(?:heading|title)\b/i.test(locator))
    return sentence.paragraph === 0 ? 'sentence' : 'elsewhere';
  const paragraph = PARAGRAPH.exec(locator)?.[1];
  const [, first, last = first] = SENTENCE.exec(locator) ?? [];
  if (paragraph !== undefined && Number(paragraph) !== sentence.paragraph) return 'elsewhere';
  if (first === undefined)
    return (paragraph === undefined ? scopeIsEnough : sentence.isOnlySentence)
      ? 'sentence'
      : 'around';

  const indexOf = (each: Sentence): number =>
    paragraph === undefined ? each.runningIndex : each.index;
  const index = indexOf(sentence);
  if (sentence.paragraph === 0 || index < Number(first) || index > Number(last)) return 'elsewhere';
  // A range that runs past the end, such as `sentences 1-99`, names only the container.
  const hasLast = sentencesIn(prd).some(
    (each) =>
      (each.item ?? each.section) === (sentence.item ?? sentence.section) &&
      (paragraph === undefined || each.paragraph === sentence.paragraph) &&
      indexOf(each) === Number(last),
  );
  return hasLast ? 'sentence' : 'around';
}
