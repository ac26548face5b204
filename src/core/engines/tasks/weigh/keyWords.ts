/** The words that tell one piece of work from another, in prose and in the names of code. */

import { unique } from '../../../collections';
import type { Subject } from './subject';

const WORD = /\p{Lu}{2,20}(?!\p{Ll})|\p{Lu}?[\p{Ll}\d]+/gu;
const ENDING = /(?<=...)(?:ations?|at(?:e[sd]?|ing|ors?)|ing|ies|ers?|e[sd]?|s|y)$/;
const FILLER = new Set(
  `add all and are based behavior case check comprehensive contract correct correctly cover create
  e2e each end ensure existing extend file for from functionality has implement integration into its
  logic method modify new property regression scenario should spec suite test that the unit update
  using verify via when with work write`
    .split(/\s+/)
    .map(stem),
);

export function keyWordsOf(text: string): string[] {
  const words = unique(text.match(WORD) ?? []).filter(({ length }) => length > 2);
  return unique(words.map(stem)).filter((word) => !FILLER.has(word));
}

/** Those of its title, without its paths and its remarks in brackets. */
export function keyWordsOfTask({ task, claim }: Subject): string[] {
  const title = claim.files.reduce((text, { path }) => text.replace(path, ''), task.title);
  return keyWordsOf(title.replace(/\([^()]+\)/g, ''));
}

function stem(word: string): string {
  return word.toLowerCase().replace(ENDING, '');
}
