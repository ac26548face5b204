import { distance } from 'fastest-levenshtein';
import words from '../../../../../data/prd/words.json';
import { wordsOf } from '../../../markdown/prose';
import { withoutIds } from '../../../specs/prd/ids';
import { isFunctionWord } from '../../../specs/prd/language';

const CHANGES_MEANING = /^(?:\d.*|shall|must|will|can|not|no|or|from|to|when)$/;

/** Only whitespace, case, punctuation or markup differ. Minus signs and decimal points do count. */
export function isCosmetic(before: string, after: string): boolean {
  const significantCharacters = (text: string): string =>
    (
      text
        .toLowerCase()
        .replaceAll('&', 'and')
        .match(/[\p{L}\p{N}<>≤≥%$€£+=]|(?<=\d)[.,](?=\d)|(?<![\p{L}\p{N}])-(?=\d)/gu) ?? []
    ).join('');
  return significantCharacters(before) === significantCharacters(after);
}

/** Only grammar, spelling, small words or synonyms differ. Any doubt counts as a change of meaning. */
export function isRestyling(before: string, after: string): boolean {
  const [old, current] = [wordsOf(before), wordsOf(after)];
  const [dropped, gained] = [
    old.filter((word) => !current.includes(word)),
    current.filter((word) => !old.includes(word)),
  ];
  const isStyleOnly = (word: string, others: readonly string[]): boolean =>
    !CHANGES_MEANING.test(word) &&
    (isFunctionWord(word) || others.some((other) => isVariant(word, other)));
  return (
    dropped.length + gained.length > 0 &&
    dropped.every((word) => isStyleOnly(word, gained)) &&
    gained.every((word) => isStyleOnly(word, dropped))
  );
}

function isVariant(a: string, b: string): boolean {
  const isFormOf = (base: string, word: string): boolean =>
    word.startsWith(base.replace(/e$/, '')) && word.length <= base.length + 3;
  const isMisspelt = a[0] === b[0] && a.length > 4 && distance(a, b) <= (a.length > 7 ? 2 : 1);
  const areSynonyms = words.synonyms.some((group) =>
    [a, b].every((word) => group.some((base) => isFormOf(base, word))),
  );
  return isMisspelt || areSynonyms || isFormOf(a, b) || isFormOf(b, a);
}

const NUMBER_OR_NEGATION =
  /^(?:p?\d+|not|no|never|one|two|three|four|five|six|seven|eight|nine|ten)$/;

/** A changed number, priority or negation always changes the meaning. */
export function changesNumberOrNegation(before: string, after: string): boolean {
  const terms = (text: string): string =>
    wordsOf(withoutIds(text))
      .filter((word) => NUMBER_OR_NEGATION.test(word))
      .sort()
      .join();
  return terms(before) !== terms(after);
}
