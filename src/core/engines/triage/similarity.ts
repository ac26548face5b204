import { remember } from '../../memoize';
import type { TriageSettings } from '../../project/configSchema';

export type SimilarityLevel = 'EXACT' | 'NEAR' | 'RELATED' | 'DIFFERENT';

/** The Jaccard ratio of two titles' words, as a fraction, so that no level depends on rounding. */
export interface Similarity {
  readonly shared: number;
  readonly union: number;
}

const STOP_WORDS = 'the a an is in for of to with and or not on at by as up'.split(' ');

const INVISIBLE = /\p{Cf}/gu;

/** The distinct words of a title, without stop words or a configured prefix. */
export type TitleWords = (title: string) => string[];

export function titleReader({
  stopWords = [],
  titlePrefixes = [],
}: TriageSettings = {}): TitleWords {
  const lower = (text: string): string =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(INVISIBLE, '')
      .replace(/<br ?\/?>/g, ' ');
  const ignored = new Set([...STOP_WORDS, ...stopWords.map(lower)]);
  const prefixes = titlePrefixes.map(lower);
  return (title) => {
    const text = lower(title);
    const prefix = prefixes.find((each) => text.startsWith(each)) ?? '';
    const words = text.slice(prefix.length).match(/[\p{L}\p{M}\p{N}]+/gu);
    return [...new Set(words)].filter((word) => !ignored.has(word));
  };
}

export function sharedWords(a: string, b: string, wordsOf: TitleWords): string[] {
  const others = new Set(wordsOf(b));
  return wordsOf(a).filter((word) => others.has(word));
}

/** Exactly 80% is RELATED, and exactly 95% is NEAR. */
export function levelOf({ shared, union }: Similarity): SimilarityLevel {
  if (shared * 100 > union * 95) return 'EXACT';
  if (shared * 100 > union * 80) return 'NEAR';
  return shared > 0 && shared * 100 >= union * 40 ? 'RELATED' : 'DIFFERENT';
}

export function formatSimilarity({ shared, union }: Similarity): string {
  return `${Math.round((shared / union) * 100)}%`;
}

export interface Match<Item> extends Similarity {
  readonly other: Item;
}

interface Entry<Item> {
  readonly item: Item;
  /** The number of words in the item's title. */
  readonly size: number;
  /** Words shared with the title being searched for. Zero between searches. */
  shared: number;
}

/** Finds similar titles through the words that they share, rather than by comparing every pair. */
export class TitleIndex<Item extends { readonly title: string }> {
  readonly #byWord = new Map<string, Entry<Item>[]>();

  readonly #wordsOf: TitleWords;

  constructor(wordsOf: TitleWords, items: readonly Item[] = []) {
    this.#wordsOf = wordsOf;
    for (const item of items) this.add(item);
  }

  add(item: Item): void {
    const words = this.#wordsOf(item.title);
    const entry = { item, size: words.length, shared: 0 };
    for (const word of words) remember(this.#byWord, word, () => []).push(entry);
  }

  /** The items that are at least RELATED to this one, the closest first. */
  similarTo(item: Item): Match<Item>[] {
    const words = this.#wordsOf(item.title);
    const candidates: Entry<Item>[] = [];
    for (const word of words)
      for (const entry of this.#byWord.get(word) ?? [])
        if (entry.shared++ === 0) candidates.push(entry);

    const matches: Match<Item>[] = [];
    for (const entry of candidates) {
      const { shared, item: other } = entry;
      entry.shared = 0;
      const union = words.length + entry.size - shared;
      if (other !== item && levelOf({ shared, union }) !== 'DIFFERENT')
        matches.push({ other, shared, union });
    }
    return matches.sort((a, b) => b.shared * a.union - a.shared * b.union);
  }
}
