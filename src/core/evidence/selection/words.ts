import { unique } from '../../collections';

/** Words with a space on each side of each. One string loads from the cache far faster than a list. */
export type WordList = string;

const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

export function identifiersIn(code: string): string[] {
  return code.match(IDENTIFIER) ?? [];
}

export function wordList(words: readonly string[]): WordList | undefined {
  return words.length > 0 ? ` ${unique(words).join(' ')} ` : undefined;
}

export function hasWord(list: WordList | undefined, word: string): boolean {
  return list?.includes(` ${word} `) ?? false;
}

export function wordsOf(list: WordList | undefined): string[] {
  return list?.trim().split(' ') ?? [];
}
