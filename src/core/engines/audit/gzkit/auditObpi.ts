import type { TagIndex } from '../../../evidence/coverage';
import type { Obpi } from '../../../specs/gzkit/obpi';
import type { ObpiAudit, ObpiState } from './model';

export function auditObpi(obpi: Obpi, tags: TagIndex): ObpiAudit {
  const issues = issuesOf(obpi);
  const requirements = obpi.requirements.map((requirement) => tags.cover(requirement));
  return { ...obpi, issues, state: stateOf(obpi, issues), requirements };
}

function issuesOf({ entry, duplicates, body, completion }: Obpi): string[] {
  if (!body) {
    const source = entry ? 'Linked in ledger' : 'Claimed in the ADR checklist';
    return [`${source} but no OBPI file found.`];
  }
  if (duplicates) return [`its id is already that of ${duplicates.file.path}`];
  const gaps = completion.isCompleted ? body.evidenceGaps : [];
  return [
    ...completion.issues,
    ...gaps.map(({ section, heading }) => `brief's ${section} is ${heading ? 'empty' : 'missing'}`),
  ];
}

function stateOf(
  { brief, entry, duplicates, completion }: Obpi,
  issues: readonly string[],
): ObpiState {
  if (entry?.withdrawal) return 'withdrawn';
  if (!brief) return 'no-brief';
  if (duplicates) return 'duplicate';
  if (completion.isCompleted) return issues.length === 0 ? 'complete' : 'unproven';
  return entry?.repudiation ? 'repudiated' : 'open';
}
