import { renumbered } from '../../../specs/prd/ids';
import { builtInTemplate, type Role } from '../../../specs/prd/templates';
import { dayOf, oneLine } from '../../../text/wording';
import { placeholderFor, questionAbout } from './additions';

const GUIDANCE: Readonly<Partial<Record<Role, string>>> = {
  problem: 'Who has what pain today, and the evidence. No solution yet.',
  goals: 'A table with Metric, Baseline, Target and Measurement window columns.',
  personas: 'Who uses it, and the job that each wants done.',
  solution: 'The approach, in up to three paragraphs.',
  requirements: [
    'One heading for each requirement:\n',
    '### FR-01 — Title (P0, event-driven)\n',
    'When <trigger>, the system shall <response>.\n',
    '#### Acceptance Criteria\n',
    '- **AC-01.1** — Given <state>, when <event>, then <result>.\n',
  ].join('\n'),
  risks: 'A table with ID (R-01), Risk and Mitigation columns.',
  exclusions: 'What a reader would expect to be in scope, and is not. May stay empty.',
};

/** A new PRD in the rubric's template, with an open question for each section still to write. */
export function newPrd(title: string, now: number): string {
  const today = dayOf(now);
  const sections = builtInTemplate('spec-author').sections.filter(({ required }) => required);
  const pending = sections.filter(
    ({ role }) => role !== 'information' && role !== 'questions' && role !== 'exclusions',
  );
  const idOf = (index: number): string => renumbered('OQ-01', index + 1);
  const written: Partial<Record<Role, string[]>> = {
    information: [
      '- **Author(s)**:',
      `- **Created**: ${today}`,
      `- **Last Updated**: ${today}`,
      '- **Status: draft**',
      '- **Reviewers**:',
      '- **Version: 0.0.1-draft**',
    ],
    questions: pending.map(({ name }, index) => `- **${idOf(index)}**: ${questionAbout(name)}`),
  };

  const texts = sections.map((entry) => {
    const guidance = entry.role && GUIDANCE[entry.role];
    const body = pending.includes(entry)
      ? placeholderFor(entry.name, idOf(pending.indexOf(entry)))
      : entry.role && written[entry.role]?.join('\n');
    return [`## ${entry.name}`, guidance && `<!-- ${guidance} -->`, body]
      .filter(Boolean)
      .join('\n\n');
  });
  return `${[`# ${oneLine(title)} — Specification`, ...texts].join('\n\n')}\n`;
}
