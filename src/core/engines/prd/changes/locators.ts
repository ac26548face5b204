/** Locators are free text, such as `FR-02 heading` or `§Problem Statement ¶1 sentence 2`. */

import { parseLabel } from '../../../markdown/labels';
import { plainText } from '../../../markdown/plainText';
import { FIELD_LABELS } from '../../../specs/prd/fields';
import { idsInText } from '../../../specs/prd/ids';
import { mentions } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import { sentencesIn, type Sentence } from './sentences';

/** How closely a locator points at a sentence: at that very one, at something around it, or elsewhere. */
export type Aim = 'sentence' | 'around' | 'elsewhere';

const PARAGRAPH = /(?:¶|\b(?:paragraph|para|bullet|row|item))\s*(\d+)/i;
const SENTENCE = /\b(?:sentences?\s*|s)(\d+)(?:\s*[–-]\s*(\d+))?/i;
const QUOTATION = /["“]([^"“”]{12,})["”]/;

export function locatorOf({ item, part, block, paragraph, index }: Sentence): string {
  const scope = item?.id ?? `§${part?.name ?? 'Title'}`;
  if (paragraph > 0) return `${scope} ¶${paragraph} sentence ${index}`;
  return block === (item?.block ?? part?.heading)
    ? `${scope} heading`
    : `${scope} heading "${plainText(block.text)}"`;
}

export function aimOf(locator: string, sentence: Sentence, prd: Prd): Aim {
  const { item, part } = sentence;
  const quoted = QUOTATION.exec(locator)?.[1];
  if (locator === locatorOf(sentence) || (quoted && mentions(sentence.content, quoted)))
    return 'sentence';

  const keys = idsInText(locator).map(({ key }) => key);
  if (keys.length > 0) {
    if (item && keys.includes(item.key)) return aimWithin(locator, sentence, sentence.isAlone);
    return item && keys.includes(prd.ownerOf(item)?.key ?? '') ? 'around' : 'elsewhere';
  }
  if (!part || ![part.name, part.entry?.name ?? ''].some((name) => mentions(locator, name)))
    return 'elsewhere';
  if (item) return 'around';

  // `Document Information.Reviewers` names a line by its label.
  const label = parseLabel(sentence.content, FIELD_LABELS)?.key;
  if (label !== undefined && mentions(locator.replace(part.name, ''), label)) return 'sentence';
  const peers = sentencesIn(prd).filter((each) => each.part === part && each.paragraph > 0);
  return aimWithin(locator, sentence, peers.length === 1 || sentence.block === part.heading);
}

function aimWithin(locator: string, sentence: Sentence, scopeIsEnough: boolean): Aim {
  if (/\b(?:heading|title)\b/i.test(locator))
    return sentence.paragraph === 0 ? 'sentence' : 'elsewhere';
  const paragraph = PARAGRAPH.exec(locator)?.[1];
  const [, first, last = first] = SENTENCE.exec(locator) ?? [];
  if (paragraph !== undefined && Number(paragraph) !== sentence.paragraph) return 'elsewhere';
  if (first === undefined)
    return (paragraph === undefined ? scopeIsEnough : sentence.isAlone) ? 'sentence' : 'around';

  const index = paragraph === undefined ? sentence.runningIndex : sentence.index;
  return sentence.paragraph > 0 && Number(first) <= index && index <= Number(last)
    ? 'sentence'
    : 'elsewhere';
}
