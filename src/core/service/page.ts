/** The report: one HTML page for people with no editor. It has no script, and loads nothing. */

import reportTemplate from '../../../data/templates/report.html.njk';
import { plainAdrSummariesOf } from '../engines/adr';
import {
  adrHeading,
  displayId,
  obpiSubjects,
  requirementSubjects,
  standingOf,
  summarizeRuns,
  testsOf,
  type AdrAudit,
  type CheckedAudit,
  type Concerns,
  type ObpiAudit,
  type RequirementAudit,
  type RunSummary,
} from '../engines/audit';
import { formatScore, prdReviewsOf } from '../engines/prd';
import { rankFoundations } from '../engines/ranking';
import { caveatOf, GATES, triageReviewsOf } from '../engines/triage';
import { testReportsOf } from '../evidence/results/reports';
import type { Project } from '../project/project';
import { UserError } from '../project/userError';
import { formatLocation } from '../text/position';
import { template, type TemplateValues } from '../text/template';
import { checkedAuditOf } from './audit';
import { checkProject } from './check';
import { featureValues } from './featuresPage';
import { summarize } from './report';

const TONES = Object.entries({
  good: /^(?:passed|complete|pass|approved|accepted)$/i,
  bad: /^(?:failed|block|rejected|fail)$/i,
  doubtful:
    /^(?:revise|changes_requested|warned|outdated|absent|skipped|no test|unverified|unchecked)$/i,
});

const CONCERN_TONES = { error: 'bad', warning: 'doubtful', 'hidden-error': '' };

const renderPage = template(reportTemplate, 'html');

export async function reportPage(project: Project, name: string): Promise<string> {
  UserError.throwIfAny(testReportsOf(project).problems);
  const [result, prds] = await Promise.all([checkProject(project), prdReviewsOf(project)]);
  const audit = await checkedAuditOf(project, result);
  return renderPage({
    name,
    summary: summarize(result),
    features: await featureValues(project),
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

function adrValues(audit: CheckedAudit, adr: AdrAudit): TemplateValues {
  const { state, verdict, progress, concerns } = standingOf(audit, adr);
  const [name = '', ...counts] = verdict;
  return {
    id: displayId(adr),
    title: adrHeading(adr.adr).title,
    state: { ...badgeOver(concerns, state), text: name },
    hasFailed: state === 'failed',
    facts: [...counts, ...progress],
    obpis: adr.obpis.map((obpi) => obpiValues(audit, obpi)),
  };
}

function obpiValues(audit: CheckedAudit, obpi: ObpiAudit): TemplateValues {
  return {
    id: displayId(obpi),
    title: obpi.body?.title ?? '',
    state: badgeOver(audit.concernsAbout(obpiSubjects(obpi)), obpi.state),
    requirements: obpi.requirements.map((requirement) => requirementValues(audit, requirement)),
  };
}

function requirementValues(audit: CheckedAudit, requirement: RequirementAudit): TemplateValues {
  const tests = testsOf([requirement]).map(({ name, tag, location }) => ({
    name,
    result: resultBadge(summarizeRuns([tag], audit.results)),
    location: formatLocation(location),
  }));
  const { findings } = audit.concernsAbout(requirementSubjects(requirement));
  return {
    id: requirement.id,
    text: requirement.text,
    tests,
    untested: badge(requirement.owesTest ? 'no test' : 'none needed'),
    findings: findings.map(({ severity, location, message }) => ({
      severity: { text: severity, tone: severity === 'error' ? 'bad' : 'doubtful' },
      location: formatLocation(location),
      message,
    })),
  };
}

function resultBadge({ state, outcome }: RunSummary): TemplateValues {
  return { ...badge(state ?? outcome), text: outcome };
}

/** A state takes the colour of the worst finding under it. */
function badgeOver({ worst }: Concerns, state: string): TemplateValues {
  return { ...badge(state), ...(worst && { tone: CONCERN_TONES[worst] }) };
}

function badge(state: string): TemplateValues {
  const [tone = ''] = TONES.find(([, pattern]) => pattern.test(state)) ?? [];
  return { tone, text: state.replace(/^([a-z]+)[_-]([a-z]+)$/, '$1 $2') };
}
