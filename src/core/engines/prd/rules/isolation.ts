/** D4: does each upper section keep to its one job? */

import { find, findAll, type Passage } from '../../../markdown/prose';
import { memoize } from '../../../memoize';
import type { PrdSection } from '../../../specs/prd/outline';
import { anyPhrase } from '../../../specs/prd/patterns';
import type { Prd } from '../../../specs/prd/prd';
import type { Role } from '../../../specs/prd/templates';
import type { Span } from '../../../text/position';
import { BLOCKER, english, escalate, hasRole, MAJOR, quote, report, type PrdRule } from './prdRule';

interface Intrusion {
  /** Reads on from the section's name. */
  readonly does: string;
  readonly home: string;
  readonly barredFrom: readonly Role[];
  readonly locate: (passage: Passage, prd: Prd) => Span | undefined;
}

const byPattern = (pattern: RegExp) => (passage: Passage) => find(passage, pattern);
/** How many words in a row make a copy rather than a coincidence. */
const COPIED_RUN = 8;
const REPEAT_OFFENCE = 3;

const INTRUSIONS: readonly Intrusion[] = [
  {
    does: 'names an owner',
    home: 'Stakeholders & Reviewers',
    barredFrom: ['problem', 'goals', 'personas', 'solution'],
    locate: byPattern(
      /\b(?:(?:[Tt]eam|[Ss]quad|[Ll]ead|PM|EM|Engineering|(?<=[a-z,] |[A-Z][a-z]+ )[A-Z][a-z]+) (?:owns|will own|is accountable|is responsible for)|[Oo]wned by (?:the )?(?:[A-Z]\w+|\w+ (?:team|squad))|Owner:|DRI\b)/,
    ),
  },
  {
    does: 'names an author or reviewer',
    home: 'Stakeholders & Reviewers',
    barredFrom: ['goals', 'solution'],
    locate: findPeople,
  },
  {
    does: 'gives the solution away',
    home: 'Solution Summary',
    barredFrom: ['information', 'problem', 'goals', 'stakeholders'],
    locate: byPattern(
      /\b(?:we(?: will|'ll|’ll| plan to| propose to| are going to) (?:add|build|introduce|create|ship|implement|provide|develop|launch|offer|replace)|we propose|(?:the|our) (?:proposed )?solution (?:is|will)|this (?:feature|spec|project|PRD) (?:will add|will introduce|adds|introduces))\b/i,
    ),
  },
  {
    does: 'states a goal',
    home: 'Goals & Success Metrics',
    barredFrom: ['information', 'problem', 'stakeholders', 'solution'],
    locate: byPattern(
      /\b(?:(?:the|our) (?:goal|aim|objective|target) is|we aim to|success (?:means|is measured|will be measured))\b/i,
    ),
  },
  {
    does: 'gives a metric',
    home: 'Goals & Success Metrics',
    barredFrom: ['solution'],
    locate: byPattern(
      /\b(?:reduc|increas|cut|lift|improv|rais|lower|boost)\w*\b[^.]{0,60}?\b(?:by|to) \d[\d.]*\s?(?:%|percent|points)/i,
    ),
  },
  {
    does: 'holds requirements',
    home: 'Functional Requirements',
    barredFrom: ['problem', 'goals', 'stakeholders', 'solution'],
    locate: byPattern(/\b(?:FR|AC)-\d+(?:\.\d+)?|\bthe \w+ shall\b/i),
  },
  {
    does: 'plans the rollout',
    home: 'Rollout Plan',
    barredFrom: ['information', 'problem', 'goals', 'stakeholders', 'solution'],
    locate: byPattern(
      /\b(?:will (?:be )?roll(?:ed)? (?:it |this )?out|rolls? (?:it |this )?out (?:to|in|behind)|(?:phased|staged|gradual) rollout|rollout (?:begins|starts|will)|behind a feature flag|canary release)\b/i,
    ),
  },
  {
    does: 'repeats the problem statement',
    home: 'Problem Statement',
    barredFrom: ['goals', 'stakeholders', 'solution'],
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

function runsIn(passage: Passage): (Span & { text: string })[] {
  const words = findAll(passage, /[\p{L}\p{N}]+/gu);
  return words.slice(COPIED_RUN - 1).map(({ end }, index) => {
    const run = words.slice(index, index + COPIED_RUN);
    return {
      start: run[0]?.start ?? end,
      end,
      text: run.map(({ match }) => match[0].toLowerCase()).join(' '),
    };
  });
}

function findCopiedProblem(passage: Passage, prd: Prd): Span | undefined {
  return runsIn(passage).find(({ text }) => problemRuns(prd).has(text));
}

const problemRuns = memoize(
  (prd: Prd) =>
    new Set(
      prd
        .prose(prd.section('problem')?.blocks ?? [])
        .flatMap(runsIn)
        .map(({ text }) => text),
    ),
);

function firstIntrusion(
  prd: Prd,
  part: PrdSection,
  role: Role,
): { intrusion: Intrusion; place: Span } | undefined {
  // A metric's name may well repeat the problem's words, and a table row is no narrative.
  const passages = (intrusion: Intrusion): Passage[] =>
    prd.prose(
      part.blocks.filter(
        ({ kind }) =>
          kind !== 'header' && (kind !== 'row' || intrusion.locate !== findCopiedProblem),
      ),
    );
  for (const intrusion of INTRUSIONS.filter(({ barredFrom }) => barredFrom.includes(role))) {
    const place = passages(intrusion)
      .map((passage) => intrusion.locate(passage, prd))
      .find(Boolean);
    if (place) return { intrusion, place };
  }
  return undefined;
}

const isolation: PrdRule = {
  id: 'prd/section-isolation',
  dimension: 'D4',
  severity: MAJOR,
  summary: "An upper section does another section's job. A blocker when three do.",
  advice: 'Keep the problem, the goals and the solution each in its own section.',
  appliesTo: hasRole('solution'),
  needs: english,
  check({ prd }) {
    const reports = prd.sections.flatMap((part) => {
      const { intrusion, place } =
        (part.entry?.role && firstIntrusion(prd, part, part.entry.role)) ?? {};
      if (!intrusion || !place) return [];
      return report(
        prd,
        place,
        `"${part.name}" ${intrusion.does}: ${quote(prd, place)}.`,
        `Say it once, under ${intrusion.home}.`,
      );
    });
    return reports.length >= REPEAT_OFFENCE
      ? escalate(reports, BLOCKER, `${reports.length} upper sections stray like this.`)
      : reports;
  },
};

export const isolationRules = [isolation];
