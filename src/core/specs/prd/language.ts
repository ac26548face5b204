import words from '../../../../data/prd/words.json';
import type { Passage } from '../../markdown/prose';
import { oneLine } from '../../text/wording';

const FUNCTION_WORDS: ReadonlySet<string> = new Set(words.functionWords);
/** Words that are common in English and rare in other Latin-script languages. */
const ENGLISH = /\b(?:the|and|of|to|with|that|shall|must|when|is|are|from|for)\b/gi;
const OTHER_LANGUAGES =
  /(?<![\p{L}'’])(?:le|la|les|des|du|et|une|est|pour|der|die|das|und|nicht|ist|mit|el|los|las|que|para|con|una|uma|não|het|een|van|di|che|och|att|się|nie|jest|và|của|yang|dan|bir|ve)(?![\p{L}])/giu;
const OTHER_SCRIPTS = /[\u0370-\u1dff\u3040-\ud7af]/g;
const EAST_ASIAN = /[\u3040-\ud7af]/g;
const SPANISH_PORTUGUESE_FRENCH =
  / (?:el|los|las|del|que|para|una|uma|não|com|dos|les|une|pour|avec|est|sur)(?= )/g;
/** Terse requirements have few of those words, but keep their accents. */
const THEIR_ACCENTS = /[áàâãçéèêíñóôõú]/g;
/** Vietnamese, Turkish and Czech share some of those accents. */
const OTHER_ACCENTS = /[ăđơưğışčřž]/g;
const SAMPLE_LENGTH = 3000;

/** A word that makes a sentence an obligation. The priority "Must have" is none. */
export const OBLIGATION =
  /\b(?:shall|(?:must|should)(?!-haves?\b| haves?\b(?! (?!features?\b)\w))|deben?|devem?|doit|doivent|muss|müssen)\b|必须|必須|应当|應當|なければならない|해야|должн|يجب/i;

function sampleOf(passages: readonly Passage[], length: number): string {
  let sample = '';
  for (const { text } of passages) if (sample.length < length) sample += ` ${oneLine(text)}`;
  return sample;
}

/** English unless there is evidence of something else, so that a short text gets every check. */
export function isEnglish(passages: readonly Passage[]): boolean {
  const sample = sampleOf(passages, SAMPLE_LENGTH);
  const countMatches = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  return (
    countMatches(OTHER_SCRIPTS) * 5 <= countMatches(/[a-z]/gi) &&
    countMatches(OTHER_LANGUAGES) + countMatches(THEIR_ACCENTS) / 2 <=
      Math.max(2, countMatches(ENGLISH))
  );
}

/** Whether the text is in one of the other languages for which some checks have word lists. */
export function hasWordLists(passages: readonly Passage[]): boolean {
  const sample = sampleOf(passages, SAMPLE_LENGTH * 3);
  const countMatches = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  return (
    countMatches(EAST_ASIAN) * 20 > sample.length ||
    countMatches(SPANISH_PORTUGUESE_FRENCH) * 200 > sample.length ||
    (countMatches(THEIR_ACCENTS) * 100 > sample.length && countMatches(OTHER_ACCENTS) === 0)
  );
}

export function isFunctionWord(word: string): boolean {
  return FUNCTION_WORDS.has(word);
}
