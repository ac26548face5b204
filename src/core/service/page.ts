/** The report: one HTML page for people with no editor. It has no script, and loads nothing. */

import reportTemplate from '../../../data/templates/report.html.njk';
import { plainAdrSummariesOf } from '../engines/adr';
import {
  adrHeading,
  auditProject,
  displayId,
  standingOf,
  testsOf,
  type AdrAudit,
  type ObpiAudit,
  type ProjectAudit,
  type RequirementAudit,
} from '../engines/audit';
import { formatScore, prdReviewsOf } from '../engines/prd';
import { rankFoundations } from '../engines/ranking';
import { caveatOf, GATES, triageReviewsOf } from '../engines/triage';
import type { Project } from '../project/project';
import { formatLocation } from '../text/position';
import { template, type TemplateValues } from '../text/template';
import { checkProject } from './check';
import { summarize } from './report';

const TONES = Object.entries({
  good: /^(?:passed|complete|pass|approved|accepted)$/i,
  bad: /^(?:failed|unproven|no-brief|duplicate|repudiated|block|rejected|fail|backfill)$/i,
  doubtful: /^(?:revise|changes_requested|late|stale|no test|unverified|unchecked)$/i,
});

const renderPage = template(reportTemplate, 'html');

export async function reportPage(project: Project, name: string): Promise<string> {
  const [result, audit, prds] = await Promise.all([
    checkProject(project),
    auditProject(project),
    prdReviewsOf(project),
  ]);
  return renderPage({
    name,
    summary: summarize(result),
    adrs: audit.adrs.map((adr) => adrValues(audit, adr)),
    plainAdrs: plainAdrSummariesOf(project).map(({ id, title, status = 'none' }) => ({
      id,
      title,
      status: badge(status),
    })),
    foundations: rankFoundations(project).map(({ rank, adr, entry }) => ({
      rank,
      id: entry.id,
      title: adrHeading(adr).title,
      score: entry.priority_score,
    })),
    prds: prds.map(({ context, verdict, weighted, findings, notChecked }) => ({
      path: context.prd.file.path,
      verdict: badge(verdict),
      score: formatScore(weighted),
      findings: findings.length,
      notChecked: notChecked.length,
    })),
    gates: GATES,
    triageReports: triageReviewsOf(project).map(({ context, verdict, gates, suppressed }) => ({
      path: context.report.path,
      verdict: badge(verdict),
      caveat: caveatOf({ gates, suppressed }),
      gates: GATES.map((gate) => badge(gates[gate].status)),
    })),
    errors: result.findings
      .filter(({ severity }) => severity === 'error')
      .map(({ location, message }) => ({ location: formatLocation(location), message })),
  });
}

function adrValues(audit: ProjectAudit, adr: AdrAudit): TemplateValues {
  const { state, progress, coverage, concerns } = standingOf(audit.project, adr);
  return {
    id: displayId(adr),
    title: adrHeading(adr.adr).title,
    state: badge(state),
    hasFailed: state === 'failed',
    facts: [progress, coverage, ...concerns],
    obpis: adr.obpis.map((obpi) => obpiValues(audit, obpi)),
  };
}

function obpiValues(audit: ProjectAudit, obpi: ObpiAudit): TemplateValues {
  return {
    id: displayId(obpi),
    title: obpi.body?.title ?? '',
    state: badge(obpi.state),
    requirements: obpi.requirements.map((requirement) => requirementValues(audit, requirement)),
  };
}

function requirementValues(
  { verdictOf, staleTags }: ProjectAudit,
  requirement: RequirementAudit,
): TemplateValues {
  const tests = testsOf([requirement]).map(({ name, tag, location }) => {
    const kind = verdictOf(tag)?.kind;
    const flags = [
      ...(kind === 'backfill' || kind === 'late' ? [kind] : []),
      ...(staleTags.some((stale) => stale.tag === tag) ? ['stale'] : []),
    ];
    return { name, flags: flags.map(badge), location: formatLocation(location) };
  });
  const { id, text } = requirement;
  return { id, text, tests, untested: badge(requirement.owesTest ? 'no test' : 'none owed') };
}

function badge(state: string): TemplateValues {
  const [tone = ''] = TONES.find(([, pattern]) => pattern.test(state)) ?? [];
  return { tone, text: state.replace(/^([a-z]+)[_-]([a-z]+)$/, '$1 $2') };
}
