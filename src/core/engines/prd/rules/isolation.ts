/** D4: does each opening section (problem, goals, solution…) keep to its own topic? */

import { find, findAll, type Passage } from '../../../markdown/prose';
import { memoize } from '../../../memoize';
import type { PrdSection } from '../../../specs/prd/outline';
import { anyPhrase } from '../../../specs/prd/patterns';
import type { Prd } from '../../../specs/prd/prd';
import type { Role } from '../../../specs/prd/templates';
import type { Span } from '../../../text/position';
import {
  BLOCKER,
  escalate,
  hasRole,
  MAJOR,
  needsEnglish,
  quote,
  report,
  type TextRule,
} from './prdRule';

interface MisplacedContent {
  /** Completes a sentence that begins with the section's name. */
  readonly issue: string;
  readonly belongsIn: string;
  readonly forbiddenIn: readonly Role[];
  readonly locate: (passage: Passage, prd: Prd) => Span | undefined;
}

const byPattern = (pattern: RegExp) => (passage: Passage) => find(passage, pattern);
/** How many words in a row make a copy rather than a coincidence. */
const MIN_COPIED_WORDS = 8;
const BLOCKER_SECTION_COUNT = 3;

const MISPLACED_CONTENT: readonly MisplacedContent[] = [
  {
    issue: 'names an owner',
    belongsIn: 'Stakeholders & Reviewers',
    forbiddenIn: ['problem', 'goals', 'personas', 'solution'],
    locate: byPattern(
      /\b(?:(?:[Tt]eam|[Ss]quad|[Ll]ead|PM|EM|Engineering|(?<=[a-z,] |[A-Z][a-z]+ )[A-Z][a-z]+) (?:owns|will own|is accountable|is responsible for)|[Oo]wned by (?:the )?(?:[A-Z]\w+|\w+ (?:team|squad))|Owner:|DRI\b)/,
    ),
  },
  {
    issue: 'names an author or reviewer',
    belongsIn: 'Stakeholders & Reviewers',
    forbiddenIn: ['goals', 'solution'],
    locate: findPeople,
  },
  {
    issue: 'gives the solution away',
    belongsIn: 'Solution Summary',
    forbiddenIn: ['information', 'problem', 'goals', 'stakeholders'],
    locate: byPattern(
      /\b(?:we(?: will|'ll|’ll| plan to| propose to| are going to) (?:add|build|introduce|create|ship|implement|provide|develop|launch|offer|replace)|we propose|(?:the|our) (?:proposed )?solution (?:is|will)|this (?:feature|spec|project|PRD) (?:will add|will introduce|adds|introduces))\b/i,
    ),
  },
  {
    issue: 'states a goal',
    belongsIn: 'Goals & Success Metrics',
    forbiddenIn: ['information', 'problem', 'stakeholders', 'solution'],
    locate: byPattern(
      /\b(?:(?:the|our) (?:goal|aim|objective|target) is|we aim to|success (?:means|is measured|will be measured))\b/i,
    ),
  },
  {
    issue: 'gives a metric',
    belongsIn: 'Goals & Success Metrics',
    forbiddenIn: ['solution'],
    locate: byPattern(
      /\b(?:reduc|increas|cut|lift|improv|rais|lower|boost)\w*\b[^.]{0,60}?\b(?:by|to) \d[\d.]*\s?(?:%|percent|points)/i,
    ),
  },
  {
    issue: 'holds requirements',
    belongsIn: 'Functional Requirements',
    forbiddenIn: ['problem', 'goals', 'stakeholders', 'solution'],
    locate: byPattern(/\b(?:FR|AC)-\d+(?:\.\d+)?|\bthe \w+ shall\b/i),
  },
  {
    issue: 'plans the rollout',
    belongsIn: 'Rollout Plan',
    forbiddenIn: ['information', 'problem', 'goals', 'stakeholders', 'solution'],
    locate: byPattern(
      /\b(?:will (?:be )?roll(?:ed)? (?:it |this )?out|rolls? (?:it |this )?out (?:to|in|behind)|(?:phased|staged|gradual) rollout|rollout (?:begins|starts|will)|behind a feature flag|canary release)\b/i,
    ),
  },
  {
    issue: 'repeats the problem statement',
    belongsIn: 'Problem Statement',
    forbiddenIn: ['goals', 'stakeholders', 'solution'],
    locate: findCopiedProblem,
  },
];

/** Full names only: "PM" is also a persona, and "Pending assignment" is nobody. */
function findPeople(passage: Passage, prd: Prd): Span | undefined {
  const listed = ['author', 'authors', 'reviewers', 'owner'].flatMap(
    (key) => prd.field(key)?.value.split(/[,;(]| and /) ?? [],
  );
  const names = listed
    .map((name) => name.trim())
    .filter((name) => /^\p{Lu}\S+ (?:\p{Lu}\S+|team)$/u.test(name));
  return names.length > 0 ? find(passage, anyPhrase(names, '')) : undefined;
}

function wordRunsIn(passage: Passage): (Span & { text: string })[] {
  const words = findAll(passage, /[\p{L}\p{N}]+/gu);
  return words.slice(MIN_COPIED_WORDS - 1).map(({ end }, index) => {
    const run = words.slice(index, index + MIN_COPIED_WORDS);
    return {
      start: run[0]?.start ?? end,
      end,
      text: run.map(({ match }) => match[0].toLowerCase()).join(' '),
    };
  });
}

function findCopiedProblem(passage: Passage, prd: Prd): Span | undefined {
  return wordRunsIn(passage).find(({ text }) => problemRuns(prd).has(text));
}

const problemRuns = memoize(
  (prd: Prd) =>
    new Set(
      prd
        .prose(prd.section('problem')?.blocks ?? [])
        .flatMap(wordRunsIn)
        .map(({ text }) => text),
    ),
);

function findMisplaced(
  prd: Prd,
  section: PrdSection,
  role: Role,
): { content: MisplacedContent; span: Span } | undefined {
  // Table rows may repeat the problem's words, for example in a metric's name.
  const passages = (content: MisplacedContent): Passage[] =>
    prd.prose(
      section.blocks.filter(
        ({ kind }) => kind !== 'header' && (kind !== 'row' || content.locate !== findCopiedProblem),
      ),
    );
  for (const content of MISPLACED_CONTENT.filter(({ forbiddenIn }) => forbiddenIn.includes(role))) {
    const span = passages(content)
      .map((passage) => content.locate(passage, prd))
      .find(Boolean);
    if (span) return { content, span };
  }
  return undefined;
}

const isolation: TextRule = {
  id: 'prd/section-isolation',
  dimension: 'D4',
  severity: MAJOR,
  summary: "An upper section does another section's job. A blocker when three do.",
  advice: 'Keep the problem, the goals and the solution each in its own section.',
  appliesTo: hasRole('solution'),
  needs: needsEnglish,
  check({ prd }) {
    const reports = prd.sections.flatMap((section) => {
      const { content, span } =
        (section.entry?.role && findMisplaced(prd, section, section.entry.role)) ?? {};
      if (!content || !span) return [];
      return report(
        prd,
        span,
        `"${section.name}" ${content.issue}: ${quote(prd, span)}.`,
        `Say it once, under ${content.belongsIn}.`,
      );
    });
    return reports.length >= BLOCKER_SECTION_COUNT
      ? escalate(reports, BLOCKER, `${reports.length} upper sections stray like this.`)
      : reports;
  },
};

export const isolationRules = [isolation];
