import { find, findAll, sentencesOf } from '../../../markdown/prose';
import type { Prd } from '../../../specs/prd/prd';
import { encloses } from '../../../text/position';
import { asideAround, deleteRemark } from '../authoring/deletions';
import { fixWith, quote, report, type PrdReport } from './prdRule';

const QUOTATION = /"[^"]*"|“[^“”]*”/g;
/** Text after one of these words describes the product, and not the document. */
const OUTCOME = /\b(?:shall|then)\b/i;

/** Reports each remark that a draft makes about its own revisions, in blocks that match `prefilter`. */
export function reportNarration(
  prd: Prd,
  prefilter: RegExp,
  phrases: RegExp,
  issue: string,
): PrdReport[] {
  return prd
    .proseMatching(prefilter)
    .flatMap(sentencesOf)
    .flatMap((sentence) => {
      const phrase = find(sentence, phrases);
      if (!phrase || prd.items.some(({ stub, extent }) => stub && encloses(extent, phrase)))
        return [];
      const isQuoted = findAll(sentence, QUOTATION).some((span) => encloses(span, phrase));
      const isOutcome =
        (find(sentence, OUTCOME)?.start ?? Infinity) < phrase.start &&
        !asideAround(sentence, phrase) &&
        !/[—–;]/.test(sentence.text.slice(0, phrase.match.index).slice(-3));
      if (isQuoted || isOutcome) return [];
      const fix = fixWith('Delete the remark', deleteRemark(prd, sentence, phrase));
      return report(
        prd,
        phrase,
        `${issue}: ${quote(prd, phrase)}.`,
        'Delete it. Do not move or reword it.',
        fix,
      );
    });
}
