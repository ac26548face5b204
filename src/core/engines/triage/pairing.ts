/** Which proposal belongs to which report, where a folder holds several of either. */

import { find } from '../../markdown/prose';
import { isMarkdown } from '../../project/documents';
import type { Project } from '../../project/project';
import { baseName, folderOf, joinPath, stemOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { issueTablesOf } from './documents/issueTable';
import { layoutOf } from './documents/layout';
import { isInSprintSection, separateProposal } from './documents/proposal';
import { dateOf, triageTablesOf } from './documents/report';
import { isTriageReport } from './recognise';

const USUAL_NAME = 'sprint-proposal.md';
const BEST_FIT = 3;

export function isProposalPath(path: string): boolean {
  return /(?:^|\/)sprint[-_ ]proposal(?:[-_ ][^/]*)?\.md$/i.test(path);
}

/** The one named after the report, one that it points to, the usual one, or one of its date. */
export function proposalFor(project: Project, report: SourceFile): SourceFile | undefined {
  const folder = folderAround(project, report);
  const chosen = folder.proposalNamed(ownName(report.path)) ?? pointedTo(project, report);
  if (chosen) return chosen;
  const usual = folder.proposalNamed(USUAL_NAME);
  if (usual && !fitsAnotherBetter(usual, report, folder)) return usual;

  const date = dateOf(report);
  const namedAfterOthers = new Set(folder.others.map((name) => simplified(ownName(name))));
  return folder.proposals
    .filter((name) => date !== undefined && !namedAfterOthers.has(simplified(name)))
    .flatMap((name) => folder.open(name) ?? [])
    .find((each) => dateOf(each) === date && !fitsAnotherBetter(each, report, folder));
}

interface Folder {
  /** The names of the proposals, and of the markdown files that may be other reports. */
  readonly proposals: readonly string[];
  readonly others: readonly string[];
  readonly open: (name: string) => SourceFile | undefined;
  /** Whatever the case and the separators of its name. */
  readonly proposalNamed: (name: string) => SourceFile | undefined;
}

function folderAround(project: Project, { path }: SourceFile): Folder {
  const names = project.host.files.list(folderOf(path)).map(({ name }) => name);
  const proposals = names.filter(isProposalPath);
  const open = (name: string): SourceFile | undefined =>
    project.file(joinPath(folderOf(path), name));
  return {
    proposals,
    others: names.filter(
      (name) => isMarkdown(name) && !isProposalPath(name) && name !== baseName(path),
    ),
    open,
    // The folder of a file that is in no project is not listed, so the name itself is tried too.
    proposalNamed: (wanted) =>
      open(proposals.find((name) => simplified(name) === simplified(wanted)) ?? wanted),
  };
}

function fitsAnotherBetter(proposal: SourceFile, report: SourceFile, folder: Folder): boolean {
  const fit = fitOf(proposal, report);
  if (fit === BEST_FIT) return false;
  return folder.others.some((name) => {
    const other = folder.open(name);
    return (
      other !== undefined &&
      isTriageReport(other) &&
      fitOf(proposal, other) > fit &&
      !folder.proposalNamed(ownName(name))
    );
  });
}

/** Where a report's first proposal goes: under the usual name, unless that is taken. */
export function newProposalPath(project: Project, report: SourceFile): string {
  const folder = folderOf(report.path);
  const isTaken = project.host.files
    .list(folder)
    .some(({ name }) => simplified(name) === USUAL_NAME);
  return joinPath(folder, isTaken ? ownName(report.path) : USUAL_NAME);
}

/** `sprint-proposal-2026-04-20.md` for `triage-2026-04-20.md`. */
function ownName(path: string): string {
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

/** From 0 to `BEST_FIT`. The same date outweighs any share of issues in common. */
function fitOf(proposal: SourceFile, report: SourceFile): number {
  const triaged = new Set(
    triageTablesOf(report).flatMap(({ rows }) => rows.map(({ number }) => number)),
  );
  const rows = issueTablesOf(proposal).flatMap((table) => table.rows);
  const shared = rows.filter(({ number }) => triaged.has(number)).length / Math.max(1, rows.length);
  const date = dateOf(proposal);
  return shared + (date !== undefined && date === dateOf(report) ? 2 : 0);
}
