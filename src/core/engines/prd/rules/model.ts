/** The checks that need judgement. They report the findings of the last stored model review. */

import type { Severity } from '../../../findings/finding';
import { modelFindings } from '../../../findings/modelReviews';
import { BLOCKER, MAJOR, MINOR, type Dimension, type PrdRule } from './prdRule';

function modelRule(
  id: string,
  dimension: Dimension,
  severity: Severity,
  summary: string,
  advice: string,
  question: string,
  remedy: string,
): PrdRule {
  return {
    id,
    dimension,
    severity,
    summary,
    advice,
    question,
    check: ({ project, prd }) =>
      modelFindings(project, prd.file, id).map((report) => ({
        ...report,
        remedy,
        // Like the notes on wording, a model's notes cost no score.
        cost: severity === MINOR ? 0 : undefined,
      })),
  };
}

export const fabrication = modelRule(
  'prd/model-fabrication',
  'D4',
  BLOCKER,
  'A fact is fabricated.',
  'Check the claim yourself. Give its source, mark it as a TBD, or take it out.',
  'A figure, study, quotation or persona is stated as fact, with no source and no TBD, and is implausible or contradicts the rest. A goal or a requirement is not a claim of fact.',
  'Give its source, mark it as a TBD, or take it out.',
);

export const weakSource = modelRule(
  'prd/model-weak-source',
  'D4',
  BLOCKER,
  'A source is not primary or authoritative.',
  'Check the source yourself. Cite the primary one, or drop the footnote.',
  'A footnote cites something second-hand, such as a post about a standard in place of the standard.',
  'Cite the primary source, or drop the footnote.',
);

export const decorativeSource = modelRule(
  'prd/model-decorative-source',
  'D4',
  MAJOR,
  'A footnote adds nothing.',
  'If a reader could act without the footnote, drop it.',
  'A footnote is decorative or redundant: a competent reader could act on the section without it.',
  'Drop the footnote.',
);

export const contradiction = modelRule(
  'prd/model-contradiction',
  'D4',
  MAJOR,
  'Two statements contradict each other.',
  'Read both statements. Decide which one holds, and correct the other.',
  'Two statements cannot both hold: one limit has two values, a requirement asks for what is out of scope, or a criterion denies its requirement. Quote the later one, and cite the other in the issue. A stated exception or a later phase is no contradiction.',
  'Decide which statement holds, and correct the other.',
);

export const gap = modelRule(
  'prd/model-gap',
  'D4',
  MINOR,
  'The PRD relies on behaviour that it never specifies.',
  'If the case can arise, add a requirement for it. If not, say that it is out of scope.',
  'A builder would have to invent behaviour that matters: a failure, a boundary or a state that a requirement makes possible has no outcome, or a story, goal or metric needs something that no requirement provides. Quote the line that raises the case, and name the case in the issue. What is out of scope, left to the design, or merely nice to have is no gap.',
  'Add a requirement for it, or say that it is out of scope.',
);

export const ambiguity = modelRule(
  'prd/model-ambiguity',
  'D4',
  MINOR,
  'A requirement is open to more than one reading.',
  'Say which reading is meant, and define the terms and values that it rests on.',
  'Two careful people would build or test a requirement, criterion or metric differently: it has two readings, leaves a choice open, rests on a term, state or value that is defined nowhere, or has no condition that a test could fail. Say in the issue what must be decided. Wording that another line settles is not ambiguous.',
  'Say which reading is meant.',
);

export const editReason: PrdRule = {
  ...modelRule(
    'prd/model-edit-reason',
    'D10',
    MAJOR,
    "An edit's reason does not hold, or does not reflect the request.",
    'If the reason does not hold, revert the sentence to its prior wording.',
    'The reason that the edit audit gives for a changed sentence does not account for the change. Quote the sentence as the document now has it.',
    'Revert the sentence to its prior wording.',
  ),
  appliesTo: ({ editAudit }) => editAudit !== undefined,
};

export const modelRules = [
  fabrication,
  weakSource,
  decorativeSource,
  contradiction,
  gap,
  ambiguity,
  editReason,
];
