import type { CodeLens } from 'vscode-languageserver';
import {
  formatDays,
  GATES,
  isFullyCosted,
  titleSpanOf,
  toNumber,
  triageReviewOf,
  type GateStatus,
  type Sprint,
} from '../../../core/engines/triage';
import { addressOf } from '../../features/branch';
import { clientCommand } from '../../features/command';
import { joinFacts, withIcon } from '../../features/labels';
import type { ProjectFile } from '../../workspace';
import { triageLabel } from './labels';

const MARKS: Readonly<Record<GateStatus, string>> = { pass: '✓', fail: '✗', unverified: '?' };

export function triageLenses({ session, file }: ProjectFile): CodeLens[] {
  const review = triageReviewOf(session.project, file.path);
  if (!review) return [];
  const { report, sprint } = review.context;
  const range = file.rangeOf(titleSpanOf(file));
  const marks = GATES.map((gate) => `${gate} ${MARKS[review.gates[gate].status]}`).join(' · ');
  const verdict = joinFacts([withIcon(triageLabel(review)), marks]);
  const address = { root: session.id, kind: 'triage', id: report.path } as const;
  const lenses: CodeLens[] = [
    { range, command: clientCommand(verdict, 'specwarden.openReport', address) },
  ];
  if (review.gates.G2.status === 'unverified')
    lenses.push({
      range,
      command: { title: 'Check for hidden urgent issues…', command: 'specwarden.readTracker' },
    });
  if (sprint?.proposal.file.path === file.path)
    lenses.push({
      range: file.rangeOf(sprint.proposal.tables[0].grid.header),
      command: clientCommand(
        describeLoad(sprint),
        'specwarden.reveal',
        addressOf('reviews', session, report.path, 'G4'),
      ),
    });
  return lenses;
}

function describeLoad(sprint: Sprint): string {
  const { load, total, effective } = sprint;
  const free = (effective ?? 0) - load;
  return joinFacts([
    effective === undefined
      ? `${formatDays(load)} used, with no capacity declared`
      : `${toNumber(load)} of ${toNumber(effective)} effective days used`,
    effective !== undefined && free < 0 && `$(error) ${formatDays(-free)} over`,
    total > load && `${formatDays(total - load)} more for P0s`,
    !isFullyCosted(sprint) && 'not counting rows with no days',
  ]);
}
