/** Which proposal belongs to which report, where a folder holds several of either. */

import { find } from '../../markdown/prose';
import type { Project } from '../../project/project';
import { baseName, folderOf, joinPath, stemOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { issueTablesOf } from './documents/issueTable';
import { layoutOf } from './documents/layout';
import { isInSprintSection, separateProposal } from './documents/proposal';
import { dateOf, triageTablesOf } from './documents/report';
import { isTriageReport } from './recognise';

const USUAL_NAME = 'sprint-proposal.md';

export function isProposalPath(path: string): boolean {
  return /(?:^|\/)sprint[-_ ]proposal(?:[-_ ][^/]*)?\.md$/i.test(path);
}

/** The one named after the report, one that it points to, the usual one, or one of its date. */
export function proposalFor(project: Project, report: SourceFile): SourceFile | undefined {
  const folder = folderOf(report.path);
  const names = project.host.files.list(folder).map(({ name }) => name);
  const open = (name: string): SourceFile | undefined => project.file(joinPath(folder, name));
  const proposals = names.filter(isProposalPath);
  const named = (wanted: string): SourceFile | undefined =>
    open(proposals.find((name) => simplified(name) === simplified(wanted)) ?? wanted);
  const isOwn = (proposal: SourceFile): boolean => {
    const fit = fitOf(proposal, report);
    const betterReports = names
      .filter(
        (name) => /\.md$/i.test(name) && !isProposalPath(name) && name !== baseName(report.path),
      )
      .flatMap((name) => open(name) ?? [])
      .filter(
        (other) => isTriageReport(other) && !named(ownName(other)) && fitOf(proposal, other) > fit,
      );
    return betterReports.length === 0;
  };

  const chosen = named(ownName(report)) ?? pointedTo(project, report);
  if (chosen) return chosen;
  const usual = named(USUAL_NAME);
  if (usual && isOwn(usual)) return usual;
  const date = dateOf(report);
  return proposals
    .flatMap((name) => open(name) ?? [])
    .find(
      (each) =>
        date !== undefined &&
        dateOf(each) === date &&
        isOwn(each) &&
        !names.some(
          (name) => simplified(ownName({ path: name })) === simplified(baseName(each.path)),
        ),
    );
}

/** Where a report's first proposal goes: under the usual name, unless that is taken. */
export function newProposalPath(project: Project, report: SourceFile): string {
  const folder = folderOf(report.path);
  const isTaken = project.host.files
    .list(folder)
    .some(({ name }) => simplified(name) === USUAL_NAME);
  return joinPath(folder, isTaken ? ownName(report) : USUAL_NAME);
}

/** `sprint-proposal-2026-04-20.md` for `triage-2026-04-20.md`. */
function ownName({ path }: Pick<SourceFile, 'path'>): string {
  return `sprint-proposal-${stemOf(path).replace(/^triage[-_ ](?=.)/i, '')}.md`;
}

function simplified(name: string): string {
  return name.toLowerCase().replace(/[_ ]/g, '-');
}

/** A file of another name that the report's Sprint section sends its reader to. */
function pointedTo(project: Project, report: SourceFile): SourceFile | undefined {
  return layoutOf(report)
    .lines.filter(isInSprintSection)
    .flatMap((line) => find(line, /(?<![\w./:-])[\w./-]{1,200}\.md\b/i)?.match[0] ?? [])
    .filter((path) => simplified(path.replace(/^\.\//, '')) !== USUAL_NAME && !path.includes('..'))
    .flatMap(
      (path) => project.file(joinPath(folderOf(report.path), path.replace(/^\.\//, ''))) ?? [],
    )
    .find(
      (file) => file !== report && !isTriageReport(file) && separateProposal(file) !== undefined,
    );
}

/** From 0 to 3. The same date outweighs any share of issues in common. */
function fitOf(proposal: SourceFile, report: SourceFile): number {
  const triaged = new Set(
    triageTablesOf(report).flatMap(({ rows }) => rows.map(({ number }) => number)),
  );
  const rows = issueTablesOf(proposal).flatMap((table) => table.rows);
  const shared = rows.filter(({ number }) => triaged.has(number)).length / Math.max(1, rows.length);
  const date = dateOf(proposal);
  return shared + (date !== undefined && date === dateOf(report) ? 2 : 0);
}
