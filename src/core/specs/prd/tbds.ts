import { plainText } from '../../markdown/plainText';
import { findAll, sentenceAround } from '../../markdown/prose';
import { memoize } from '../../memoize';
import { encloses, type Span } from '../../text/position';
import { idsInText } from './ids';
import type { PrdSection } from './outline';
import type { Prd } from './prd';
import { findQuestion, type Coverage } from './questions';

/** A `[TBD — reason]`, or a bare TBD. */
export interface Tbd extends Span {
  readonly reason: string;
  /** Whether an open question covers the TBD. */
  readonly question: Coverage;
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
