/** D11, and one related D4 rule: are personas, journeys and roles concrete? */

import { plainText } from '../../../markdown/plainText';
import type { Passage } from '../../../markdown/prose';
import { sectionsOf, type Section } from '../../../markdown/sections';
import { cellsOf, cellUnder, tablesIn } from '../../../markdown/tables';
import { idsInText } from '../../../specs/prd/ids';
import type { Item } from '../../../specs/prd/items';
import { mentions, type PrdSection } from '../../../specs/prd/outline';
import { personasIn } from '../../../specs/prd/personas';
import { wordingOf, type Prd } from '../../../specs/prd/prd';
import { encloses } from '../../../text/position';
import type { PrdContext } from '../inputs/context';
import {
  hasRole,
  MAJOR,
  MINOR,
  needsEnglish,
  report,
  type PrdReport,
  type PrdRule,
} from './prdRule';

const JOB = /\bwhen\b[^]{0,600}?\bI (?:want|need)\b[^]{0,600}?\bso (?:that )?(?:I|we)\b/i;
const JOB_FORM = 'Write it as "When …, I want to …, so I can …".';
const ROLE_CLAUSE =
  /^where\b[^,]*\b(?:roles?|admin\w*|permissions?|viewers?|editors?|guests?|owners?)\b/i;
const ROLE_MENTION = /\b(?:roles?|permissions?|only (?:an? |the )?(?:admin|owner|manager)\w*)\b/i;
const REFUSAL =
  /\bthen\b.{0,600}\b(?:denie[sd]|refuse[sd]|reject(?:s|ed)|forbidden|blocked|40[13]|cannot|hidden|disabled|not (?:allowed|permitted|shown|visible|authori[sz]ed|available|offered|see)|no (?:data|access))\b/i;

/** The UX section, unless the declared axes say that it should not be there. */
export function experienceSection({ prd, axes }: PrdContext): PrdSection | undefined {
  return axes && !axes.includes('experience-surface') ? undefined : prd.section('experience');
}

function experienceRule(
  id: string,
  severity: PrdRule['severity'],
  summary: string,
  advice: string,
  check: (prd: Prd, section: PrdSection) => PrdReport[],
): PrdRule {
  return {
    id,
    severity,
    summary,
    advice,
    dimension: 'D11',
    appliesTo: (context) => experienceSection(context) !== undefined,
    needs: needsEnglish,
    check(context) {
      const section = experienceSection(context);
      return section ? check(context.prd, section) : [];
    },
  };
}

function subsection(prd: Prd, section: PrdSection, title: RegExp): Section | undefined {
  return sectionsOf(prd.file).find(
    (candidate) =>
      candidate.heading !== section.heading &&
      encloses(section, candidate.heading) &&
      title.test(candidate.title),
  );
}

const personaWithoutJob = experienceRule(
  'prd/persona-without-job',
  MINOR,
  'A persona has no job statement.',
  'Add a job: when something happens, I want to do this, so I can get that.',
  (prd, section) => {
    const listed = subsection(prd, section, /persona/i) ?? prd.section('personas');
    const personas = listed ? personasIn(prd, listed) : [];
    const blocks = [...section.blocks, ...(prd.section('personas')?.blocks ?? [])];
    // A job belongs to the persona that it names, or that the heading or lead-in above it names.
    const jobs = blocks.flatMap((block, index) => {
      const lead = blocks
        .slice(0, index)
        .findLast(
          ({ kind, text }) => kind === 'heading' || (kind === 'paragraph' && !JOB.test(text)),
        );
      return JOB.test(plainText(block.text)) ? `${lead?.text ?? ''} ${block.text}` : [];
    });
    const nameOf = ({ name }: { name: Passage }): string =>
      plainText(name.text).replace(/ ?[(:—–,].*/, '');
    const unassignedJobs = jobs.filter(
      (job) => !personas.some((persona) => mentions(job, nameOf(persona))),
    );
    return personas
      .filter(
        (persona) =>
          !JOB.test(plainText(persona.text)) && !jobs.some((job) => mentions(job, nameOf(persona))),
      )
      .slice(unassignedJobs.length)
      .map((persona) =>
        report(
          prd,
          persona.name,
          `The persona "${nameOf(persona)}" has no job statement.`,
          JOB_FORM,
          { cost: 0.2 },
        ),
      );
  },
);

const missingJourney = experienceRule(
  'prd/missing-journey',
  MAJOR,
  'No user journey is laid out in steps or mapped to FRs.',
  'Lay out the main journey in steps, each with the FRs that serve it.',
  (prd, section) => {
    const journey = subsection(prd, section, /journey|flow/i);
    const hasSteps = tablesIn(section.blocks).some(
      ({ columns, rows }) =>
        rows.length > 0 &&
        columns.slice(0, 2).some((column) => /^(?:step|phase|stage)/i.test(column)),
    );
    if (hasSteps || (journey && namesRequirement(journey))) return [];
    const issue = journey ? 'This journey is only a narrative.' : 'There is no user journey.';
    return [
      report(
        prd,
        (journey ?? section).heading,
        issue,
        'Lay the main flow out in a table of steps, and name the FR for each.',
        { cost: 0.3 },
      ),
    ];
  },
);

function namesRequirement({ blocks }: Section): boolean {
  return blocks.some(({ text }) =>
    idsInText(text).some(({ kind }) => kind === 'FR' || kind === 'AC'),
  );
}

function roleRequirements(prd: Prd): Item[] {
  return prd
    .live('FR')
    .filter(
      (item) => /where/i.test(item.statement?.text ?? '') && ROLE_CLAUSE.test(wordingOf(item)),
    );
}

function hasRoleMatrix(prd: Prd, section: PrdSection): boolean {
  const isMatrix = tablesIn(section.blocks).some(
    ({ columns, rows }) =>
      rows.length > 0 &&
      (/role|permission|capabilit/i.test(columns[0] ?? '') ||
        rows.some(({ text }) => /[✅❌]/.test(text))),
  );
  const listed = subsection(prd, section, /role|permission/i)?.blocks.filter(
    ({ kind, text }) => kind === 'item' && /\b(?:can|cannot|may)\b/i.test(text),
  );
  return isMatrix || (listed?.length ?? 0) > 1;
}

function variesByRole(prd: Prd, section: PrdSection): boolean {
  const mentionsRoles = section.blocks.some(
    ({ kind, text }) =>
      kind !== 'heading' &&
      ROLE_MENTION.test(text) &&
      !/\b(?:no|single|one|same)\b[^.]{0,200}\b(?:roles?|permissions?)\b/i.test(text),
  );
  return mentionsRoles || hasRoleMatrix(prd, section) || roleRequirements(prd).length > 0;
}

const missingRoleMatrix = experienceRule(
  'prd/missing-role-matrix',
  MAJOR,
  'Behaviour varies by role, but nothing maps roles to permissions.',
  'Add a table of roles and what each may do.',
  (prd, section) => {
    if (!variesByRole(prd, section) || hasRoleMatrix(prd, section)) return [];
    const { heading } = subsection(prd, section, /role|permission/i) ?? section;
    return [
      report(
        prd,
        heading,
        'Behaviour varies by role, but there is no matrix of roles and permissions.',
        'Add a table with Role, Can and Cannot columns.',
        { cost: 0.3 },
      ),
    ];
  },
);

const missingDenial = experienceRule(
  'prd/missing-deny-path',
  MINOR,
  'Roles lack a deny-by-default posture, or a criterion for a refusal.',
  'Say that all else is denied, and add a criterion for a refusal.',
  (prd, section) => {
    const lacksDefaultDeny =
      hasRoleMatrix(prd, section) &&
      !/den(?:y|ied)[ -]by[ -]default|default[ -]deny/i.test(plainText(prd.file.slice(section)));
    const lacksRefusal = !prd.live('AC').some((criterion) => REFUSAL.test(wordingOf(criterion)));
    if (!variesByRole(prd, section) || !(lacksDefaultDeny || lacksRefusal)) return [];
    const faults = [
      lacksDefaultDeny && 'The role matrix does not say "deny by default".',
      lacksRefusal && 'No acceptance criterion has a role being refused.',
    ];
    const { heading } = subsection(prd, section, /role|permission/i) ?? section;
    return [
      report(
        prd,
        heading,
        faults.filter(Boolean).join(' '),
        'State the posture, and pin one refusal in a criterion.',
        { cost: 0.2 },
      ),
    ];
  },
);

/** Without a UX section, jobs, journeys and roles are optional, but must be complete if present. */
const weakUserContext: PrdRule = {
  id: 'prd/weak-user-context',
  dimension: 'D4',
  severity: MINOR,
  summary: 'Outside a UX section, a job, a journey or a role requirement is only half stated.',
  advice: 'State the whole of it: who, in what situation, and to what end.',
  appliesTo: (context) => hasRole('experience')(context) && !experienceSection(context),
  needs: needsEnglish,
  *check({ prd }) {
    for (const table of tablesIn(prd.section('personas')?.blocks ?? [])) {
      for (const row of table.rows) {
        const job = cellUnder(table, row, /\bJTBD\b|^jobs?\b/i);
        if (job && !JOB.test(job.text) && !/\bTBD\b/.test(job.text))
          yield report(
            prd,
            job.text ? job : (cellsOf(row)[0] ?? row),
            'This is not a job statement.',
            JOB_FORM,
          );
      }
    }
    for (const section of sectionsOf(prd.file).filter(
      ({ title, heading }) =>
        heading.depth > 2 && /\bjourneys?\b/i.test(title) && idsInText(title).length === 0,
    )) {
      if (!namesRequirement(section))
        yield report(
          prd,
          section.heading,
          'No step of this journey names an FR.',
          'Turn its steps into event-driven FRs, and name them here.',
        );
    }
    for (const item of roleRequirements(prd)) {
      const criteria = prd.criteriaOf(item);
      if (criteria.length === 0 || criteria.some((criterion) => REFUSAL.test(wordingOf(criterion))))
        continue;
      yield report(
        prd,
        item,
        `${item.id} depends on a role, but no criterion has anyone refused.`,
        'Add a criterion for the deny path.',
      );
    }
  },
};

export const userContextRules = [
  weakUserContext,
  personaWithoutJob,
  missingJourney,
  missingRoleMatrix,
  missingDenial,
];
