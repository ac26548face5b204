/** One page for people with no editor. It has no script, and loads nothing. */

import { uniqueBy } from '../collections';
import {
  auditProject,
  owesTest,
  standingOf,
  type AdrAudit,
  type ObpiAudit,
  type ProjectAudit,
  type RequirementAudit,
} from '../engines/audit';
import { formatScore, prdReviewsOf } from '../engines/prd';
import { rankFoundations } from '../engines/ranking';
import { GATES, triageReviewsOf } from '../engines/triage';
import type { Project } from '../project/project';
import { headingOf } from '../specs/gzkit/header';
import { shortId } from '../specs/gzkit/ids';
import { plainAdrsOf } from '../specs/plainAdr/discover';
import { statusText } from '../specs/plainAdr/plainAdr';
import { testName } from '../tests/projectTags';
import { html, type Html } from '../text/html';
import { formatLocation } from '../text/position';
import { count } from '../text/wording';
import { checkProject } from './check';
import { summarize } from './report';

type Cell = Html | Html[] | string | number;

const GOOD = /^(?:passed|complete|pass|approved|accepted)$/i;
const BAD = /^(?:failed|unproven|no-brief|duplicate|repudiated|block|rejected|fail|backfill)$/i;
const DOUBTFUL = /^(?:revise|changes_requested|late|stale|no test|unverified|unchecked)$/i;

export async function reportPage(project: Project, name: string): Promise<string> {
  const [result, audit, prds] = await Promise.all([
    checkProject(project),
    auditProject(project),
    prdReviewsOf(project),
  ]);
  const { source } = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Specs of ${name}</title>
<style>
:root { color-scheme: light dark; }
body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif; }
table { width: 100%; margin: 0.5rem 0 1.5rem; border-collapse: collapse; }
th, td { padding: 0.3rem 0.6rem; border-bottom: 1px solid #8884; text-align: left; vertical-align: top; overflow-wrap: anywhere; }
th { white-space: nowrap; }
summary { padding: 0.35rem 0; cursor: pointer; }
small { display: block; opacity: 0.7; }
b { white-space: nowrap; }
.state { padding: 0 0.45em; border-radius: 0.6em; background: #8883; font-size: 0.9em; white-space: nowrap; }
.good { background: #2da44e44; } .bad { background: #e5484d55; } .doubtful { background: #e9a23b55; }
</style>
</head>
<body>
<h1>Specs of ${name}</h1>
<p>${summarize(result)}</p>
<h2>Traceability</h2>
${audit.adrs.length > 0 ? audit.adrs.map((adr) => matrixOf(audit, adr)) : html`<p>There are no ADRs with briefs.</p>`}
${section(
  'Plain ADRs',
  ['ADR', 'Title', 'Status'],
  plainAdrsOf(project).map((adr) => [
    html`<b>${adr.id}</b>`,
    adr.title,
    state(statusText(adr) ?? 'none'),
  ]),
)}
${section(
  'Foundation ranking',
  ['Rank', 'Foundation', 'Title', 'Score'],
  rankFoundations(project).map(({ rank, adr, entry }) => [
    rank,
    html`<b>${entry.id}</b>`,
    headingOf(adr.file).title,
    entry.priority_score,
  ]),
)}
${section(
  'PRDs',
  ['PRD', 'Verdict', 'Score', 'Findings', 'Not checked'],
  prds.map(({ context, verdict, weighted, findings, notChecked }) => [
    context.prd.file.path,
    state(verdict),
    formatScore(weighted),
    findings.length,
    notChecked.length,
  ]),
)}
${section(
  'Triage reports',
  ['Report', 'Verdict', ...GATES],
  triageReviewsOf(project).map(({ context, verdict, gates }) => [
    context.report.path,
    state(verdict),
    ...GATES.map((gate) => state(gates[gate].status)),
  ]),
)}
${section(
  'Errors',
  ['Place', 'Finding'],
  result.findings
    .filter(({ severity }) => severity === 'error')
    .map(({ location, message }) => [formatLocation(location), message]),
)}
</body>
</html>
`;
  return source;
}

function matrixOf(whole: ProjectAudit, audit: AdrAudit): Html {
  const standing = standingOf(whole.project, audit);
  const facts = [standing.progress, standing.coverage, ...standing.concerns].join(' · ');
  const rows = audit.obpis.flatMap((obpi) => rowsOf(whole, obpi));
  return html`<details${standing.state === 'failed' ? html` open` : ''}>
<summary>${state(standing.state)} <b>${shortId(audit.id)}</b> ${headingOf(audit.adr.file).title} — ${facts}</summary>
${rows.length > 0 ? table(['OBPI', 'REQ', 'Tests'], rows) : ''}
</details>
`;
}

function rowsOf(
  whole: ProjectAudit,
  { id, body, state: progress, requirements }: ObpiAudit,
): Cell[][] {
  const obpi = html`<b>${shortId(id)}</b> ${state(progress)}<small>${body?.title ?? ''}</small>`;
  if (requirements.length === 0) return [[obpi, count(0, 'REQ'), '']];
  return requirements.map((requirement, index) => [
    index === 0 ? obpi : '',
    html`<b>${requirement.id}</b> ${requirement.text}`,
    testsOf(whole, requirement),
  ]);
}

function testsOf({ verdictOf, staleTags }: ProjectAudit, requirement: RequirementAudit): Cell {
  if (requirement.tags.length === 0) return state(owesTest(requirement) ? 'no test' : 'none owed');
  return uniqueBy(requirement.tags, ({ test }) => test).map((tag) => {
    const flags = [
      verdictOf(tag)?.kind ?? '',
      staleTags.some((each) => each.tag === tag) ? 'stale' : '',
    ];
    return html`${testName(tag)} ${flags.filter((flag) => ['backfill', 'late', 'stale'].includes(flag)).map(state)}<small>${formatLocation(tag.location)}</small>`;
  });
}

function state(name: string): Html {
  const tone = GOOD.test(name)
    ? 'good'
    : BAD.test(name)
      ? 'bad'
      : DOUBTFUL.test(name)
        ? 'doubtful'
        : '';
  return html`<span class="state ${tone}">${name.replace(/^([a-z]+)[_-]([a-z]+)$/, '$1 $2')}</span>`;
}

function section(title: string, columns: readonly string[], rows: readonly Cell[][]): Html {
  return html`<h2>${title}</h2>${rows.length > 0 ? table(columns, rows) : html`<p>None.</p>`}`;
}

function table(columns: readonly string[], rows: readonly Cell[][]): Html {
  const body = rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`);
  return html`<table><thead><tr>${columns.map((name) => html`<th>${name}</th>`)}</tr></thead><tbody>${body}</tbody></table>`;
}
