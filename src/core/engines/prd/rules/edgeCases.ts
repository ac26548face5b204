/** D4: does the PRD answer the questions that it lists as edge cases? */

import { unique } from '../../../collections';
import { wordsOf } from '../../../markdown/prose';
import { isUnfilled } from '../../../specs/prd/placeholders';
import { pointsAbout, type Point } from '../../../specs/prd/points';
import type { Prd } from '../../../specs/prd/prd';
import { count } from '../../../text/wording';
import { MINOR, report, type TextRule } from './prdRule';
import { isWritten } from './unfinished';

const OPENING =
  /^(?:what (?:happens|if)|how (?:does|do|is|are|should))(?: (?:when|if))?(?: (?:the|an?))?(?: (?:system|users?))?/i;
/** Shorter words are mostly articles and the like, and a longer stem would tell "expire" from "expiry". */
const STEM_LENGTH = 5;
/** Of a question's words, the share that a requirement must have to be taken as its answer. */
const ANSWERING_SHARE = 0.5;

function stemsOf(text: string): string[] {
  const words = wordsOf(text).filter(({ length }) => length >= STEM_LENGTH);
  return unique(words.map((word) => word.slice(0, STEM_LENGTH)));
}

/** The edge cases that are only a question, with no answer below them. */
function bareQuestionsOf(prd: Prd): Point[] {
  return pointsAbout(prd, 'edge cases').filter(({ block, words, details }, index, all) => {
    const next = all[index + 1]?.block;
    const isAnswered = details.length > 0 || (next?.kind === 'paragraph' && !/\?/.test(next.text));
    const isOnlyQuestion = /^[^?？→]+[?？]$/.test(words.text);
    return block.kind === 'item' && isOnlyQuestion && !isAnswered && !isUnfilled(prd, block);
  });
}

/** Spec Kit's authors often ask first, and answer among the requirements. */
function withoutAnswered(prd: Prd, questions: readonly Point[]): Point[] {
  const requirements = pointsAbout(prd, 'requirements').map(({ words }) => stemsOf(words.text));
  return questions.filter(({ words }) => {
    const asked = stemsOf(words.text.replace(OPENING, ''));
    const needed = Math.max(2, asked.length * ANSWERING_SHARE);
    return !requirements.some(
      (stems) => asked.filter((stem) => stems.includes(stem)).length >= needed,
    );
  });
}

const unansweredEdgeCase: TextRule = {
  id: 'prd/unanswered-edge-case',
  dimension: 'D4',
  severity: MINOR,
  summary: 'An edge case is a question with no answer.',
  advice: 'Say what the system does in that case, or name the requirement that says so.',
  appliesTo: isWritten,
  check({ prd }) {
    const asked = bareQuestionsOf(prd);
    const questions = asked.length > 0 ? withoutAnswered(prd, asked) : [];
    const [first, ...others] = questions.map(({ block }) => block);
    if (!first) return [];
    const issue =
      others.length === 0
        ? 'This edge case is a question with no answer beside it.'
        : `${count(questions.length, 'edge case')} are questions with no answer beside them.`;
    const related = others.map((block) => ({
      location: prd.file.locate(block),
      message: 'No answer',
    }));
    const remedy = 'Say what the system does, or name the requirement that says so.';
    return [report(prd, first, issue, remedy, { related, cost: 0 })];
  },
};

export const edgeCaseRules = [unansweredEdgeCase];
