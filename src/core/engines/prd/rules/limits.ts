/** D4: does the PRD give the values that its requirements rest on? */

import { uniqueBy } from '../../../collections';
import { find } from '../../../markdown/prose';
import { readable } from '../../../markdown/readable';
import { pointsAbout, pointsOf, type Point } from '../../../specs/prd/points';
import type { Prd } from '../../../specs/prd/prd';
import { bindingPointsOf, demandsOf, isCommentary, isNarrative } from './demands';
import { ENGLISH_LIMITS, translatedLimits, type Limit } from './limitKinds';
import { MINOR, needsWordLists, quote, report, type TextRule } from './prdRule';
import { isWritten } from './unfinished';
import { hasFigure } from './vagueness';

/** Whoever sets the value knows it, and what is not built needs none. */
const NEEDS_NO_VALUE =
  /\b(?:configure|documented|(?:user|admin)-(?:configur|defin|specifi)\w+|not (?:yet )?(?:required|needed))\b/i;

function isGiven(prd: Prd, { value, settledBy }: Limit): boolean {
  if (settledBy?.test(readable(prd.file).text)) return true;
  return (
    value !== undefined &&
    (prd.blocks.some(({ kind, text }) => kind === 'code' && value.test(text)) ||
      pointsOf(prd).some(
        ({ block, details }) => value.test(block.text) && [block, ...details].some(hasFigure),
      ))
  );
}

const unstatedLimit: TextRule = {
  id: 'prd/unstated-limit',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement calls for a limit whose value the PRD never gives.',
  advice: 'Give the value, or its default if it can be configured.',
  appliesTo: isWritten,
  needs: needsWordLists,
  check({ prd }) {
    const needsValue = ({ words }: Point): boolean => !NEEDS_NO_VALUE.test(words.text);
    const results = demandsOf(prd)
      .filter(needsValue)
      .map(({ result }) => result);
    const lines = [...bindingPointsOf(prd), ...pointsAbout(prd, 'metrics')]
      .filter((point) => needsValue(point) && !isCommentary(point) && !isNarrative(point))
      .map(({ words }) => words);
    const limits = prd.isEnglish() ? ENGLISH_LIMITS : translatedLimits();
    const unstated = limits.flatMap((limit) => {
      const { demand, lacks = 'value', isAnywhere, ownedIf } = limit;
      const place = (isAnywhere ? lines : results).find(({ text }) => demand.test(text));
      const hit = place && find(place, demand);
      if (!hit || ownedIf?.test(readable(prd.file).text) === false || isGiven(prd, limit))
        return [];
      return { hit, lacks };
    });
    // One line may fit two kinds.
    return uniqueBy(unstated, ({ hit }) => prd.file.lineAt(hit.start).index).map(({ hit, lacks }) =>
      report(prd, hit, `The PRD gives no ${lacks} for ${quote(prd, hit)}.`, `Give the ${lacks}.`, {
        cost: 0,
      }),
    );
  },
};

export const limitRules = [unstatedLimit];
