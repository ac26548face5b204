import { plainText } from '../../markdown/plainText';
import { findAll, sentenceAround, wordsOf, type Passage } from '../../markdown/prose';
import { memoize } from '../../memoize';
import { encloses, type Span } from '../../text/position';
import { idsInText } from './ids';
import { isFunctionWord } from './language';
import type { PrdSection } from './outline';
import { wordingOf, type Prd } from './prd';

/** A `[TBD — reason]`, or a bare TBD. */
export interface Unknown extends Span {
  readonly reason: string;
  /** `guess` when only the lack of shared words says that no open question is about it. */
  readonly question: 'found' | 'missing' | 'guess';
}

const TBD = /\[\s*[Tt][Bb][Dd]\b([^[\]]*)\]|\bTBD\b/g;

export const unknownsOf = memoize((prd: Prd): Unknown[] => {
  const questions = prd.section('questions');
  return prd
    .proseWith(/tbd/i)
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

function findQuestion(prd: Prd, sentence: Passage, reason: string): Unknown['question'] {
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

/** `pending` holds nothing but TBDs. */
export function fillOf(part: PrdSection): 'empty' | 'pending' | 'written' {
  const says = (read: (text: string) => string): boolean =>
    part.blocks.some(({ kind, text }) => {
      const isContent =
        kind === 'heading' ? idsInText(text).length > 0 : kind !== 'header' && kind !== 'rule';
      return isContent && /[\p{L}\p{N}]/u.test(read(plainText(text)));
    });
  if (says((text) => text.replace(TBD, ''))) return 'written';
  return says((text) => text) ? 'pending' : 'empty';
}
