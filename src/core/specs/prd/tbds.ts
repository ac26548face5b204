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

const TO_BE = 'to[ _]be[ _](?:determined|decided|defined|confirmed|provided|added|filled in)';
const MARK = String.raw`(?:tb[dca]|todo|${TO_BE})\b`;
const TBD = new RegExp(
  [
    // "[TODO] Send the code" gives the status of a written item.
    String.raw`(?!\[todo\] \w)\[\s{0,9}${MARK}[^[\]]*\]`,
    String.raw`(?<!\bno |[./-])\b(?:tbd|to_be_[a-z]+)\b(?! (?:placeholder|marker))`,
    // These are also plain words, so they must be a whole value, cell or aside.
    String.raw`(?<=(?:^|[:|(])\s{0,9})(?:tb[ac]|\?{3}|${TO_BE})(?=\s{0,9}(?:$|[|).]))`,
  ].join('|'),
  'gi',
);
/** In small letters it is more often a status or the name of a product. */
const TODO = /(?<=(?:^|[:(])\s{0,9})TODO(?=\s{0,9}(?:$|[:)]))/g;
const AROUND_REASON = new RegExp(String.raw`^\[?\s{0,9}${MARK}[\s:—–-]*|\]$`, 'gi');

export const tbdsOf = memoize((prd: Prd): Tbd[] => {
  const questions = prd.section('questions');
  return prd
    .proseMatching(/tb[dca]|todo|to[ _]be[ _]|\?{3}/i)
    .filter((passage) => !questions || !encloses(questions, passage))
    .flatMap((passage) =>
      [...findAll(passage, TBD), ...findAll(passage, TODO)].map(({ start, end }) => {
        const reason = plainText(prd.file.slice({ start, end })).replace(AROUND_REASON, '');
        const sentence = sentenceAround(passage, { start, end });
        const section = prd.sectionAt(sentence);
        const isPending = section !== undefined && completionOf(section) === 'pending';
        return { start, end, reason, question: findQuestion(prd, sentence, reason, isPending) };
      }),
    );
});

/** How much of a section is written. A `pending` section has only TBDs. */
export const completionOf = memoize((section: PrdSection): 'empty' | 'pending' | 'written' => {
  const hasText = (read: (text: string) => string): boolean =>
    section.blocks.some(({ kind, text }) => {
      const isContent =
        kind === 'heading' ? idsInText(text).length > 0 : kind !== 'header' && kind !== 'rule';
      return isContent && /[\p{L}\p{N}]/u.test(read(plainText(text)));
    });
  if (hasText((text) => text.replace(TBD, '').replace(TODO, ''))) return 'written';
  return hasText((text) => text) ? 'pending' : 'empty';
});
