/** D4: does the glossary have each term that the requirements use as a defined one? */

import { groupBy } from '../../../collections';
import { findAll, wordsOf } from '../../../markdown/prose';
import { blocksUnder } from '../../../markdown/sections';
import { statementsOf } from '../../../specs/prd/stories';
import { MINOR, report, type TextRule } from './prdRule';

/** Kiro joins the words of a defined term, as in `Door_Controller`. */
const DEFINED_TERM = /\b[A-Z][A-Za-z]{1,30}(?:_[A-Z][A-Za-z]{1,30}){1,5}\b/g;
/** The product itself, or a part of a screen. */
const EXPLAINS_ITSELF = /_(?:System|Page|View|Screen|Form|Button|Modal|Dialog|Tab|Panel|Menu)$/;

/** A name that is used once or twice is mostly plain words that got joined. */
const FEWEST_USES = 3;

const undefinedTerm: TextRule = {
  id: 'prd/undefined-term',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement uses a name such as Door_Controller, which the glossary does not define.',
  advice: 'Add the term to the glossary, or use the one that is there.',
  check({ prd }) {
    const glossary = blocksUnder(prd.file, /^glossary$/i);
    if (glossary.length === 0) return [];
    const defined = wordsOf(glossary.map(({ text }) => text).join(' ')).join(' ');
    const uses = statementsOf(prd)
      .flatMap(({ prose }) => (prose ? findAll(prose, DEFINED_TERM) : []))
      .filter(({ match: [term] }) => /[a-z]/.test(term) && !EXPLAINS_ITSELF.test(term))
      .filter(
        ({ match: [term] }) =>
          !defined.includes(
            wordsOf(term)
              .join(' ')
              .replace(/e?s$|ies$/, ''),
          ),
      );
    return [...groupBy(uses, ({ match: [term] }) => term)].flatMap(([term, [first, ...others]]) =>
      first && others.length + 1 >= FEWEST_USES
        ? report(
            prd,
            first,
            `The glossary does not define ${term}.`,
            'Add it, or use the term that is there.',
            { habit: 'term', cost: 0 },
          )
        : [],
    );
  },
};

export const termRules = [undefinedTerm];
