import { plainText } from '../../markdown/plainText';
import { findAll, sentenceAround, wordsOf, type Passage } from '../../markdown/prose';
import { memoize } from '../../memoize';
import { encloses, type Span } from '../../text/position';
import { idsInText } from './ids';
import { isFunctionWord } from './language';
import type { PrdSection } from './outline';
import { wordingOf, type Prd } from './prd';

/** A `[TBD — reason]`, or a bare TBD. */
export interface Tbd extends Span {
  readonly reason: string;
  /** Whether an open question covers the TBD. `guess`: probably not, as none shares a word with it. */
  readonly question: 'found' | 'missing' | 'guess';
}

const TBD = /\[\s*[Tt][Bb][Dd]\b([^[\]]*)\]|\bTBD\b/g;

export const tbdsOf = memoize((prd: Prd): Tbd[] => {
  const questions = prd.section('questions');
  return prd
    .proseMatching(/tbd/i)
    .filter((passage) => !questions || !encloses(questions, passage))
    .flatMap((passage) =>
      findAll(passage, TBD).map(({ start, end }) => {
        const reason = plainText(prd.file.slice({ start, end })).replace(
          /^\[?\s*tbd[\s:—–-]*|\]$/gi,
          '',
        );
        const sentence = sentenceAround(passage, { start, end });
        return { start, end, reason, question: findQuestion(prd, sentence, reason) };
      }),
    );
});

function findQuestion(prd: Prd, sentence: Passage, reason: string): Tbd['question'] {
  const named = [reason, sentence.text]
    .map((text) => idsInText(text).filter(({ kind }) => kind === 'OQ'))
    .find(({ length }) => length > 0);
  if (named) return named.some(({ key }) => prd.item(key)) ? 'found' : 'missing';
  const questions = prd.live('OQ');
  if (questions.length === 0) return 'missing';

  const topic = stemsOf(`${reason || sentence.text} ${prd.sectionAt(sentence)?.name ?? ''}`);
  return questions.some((question) =>
    stemsOf(wordingOf(question)).some((stem) => topic.includes(stem)),
  )
    ? 'found'
    : 'guess';
}

function stemsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => word.length > 2 && word !== 'tbd' && !isFunctionWord(word))
    .map((word) => word.replace(/s$/, '').slice(0, 5));
}

/** How much of a section is written. A `pending` section has only TBDs. */
export function completionOf(section: PrdSection): 'empty' | 'pending' | 'written' {
  const hasText = (read: (text: string) => string): boolean =>
    section.blocks.some(({ kind, text }) => {
      const isContent =
        kind === 'heading' ? idsInText(text).length > 0 : kind !== 'header' && kind !== 'rule';
      return isContent && /[\p{L}\p{N}]/u.test(read(plainText(text)));
    });
  if (hasText((text) => text.replace(TBD, ''))) return 'written';
  return hasText((text) => text) ? 'pending' : 'empty';
}
