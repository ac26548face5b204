import type { CodeLens } from 'vscode-languageserver';
import { groupBy } from '../../../core/collections';
import { prdReviewOf, SEVERITY_NAMES, type PrdReview } from '../../../core/engines/prd';
import { count } from '../../../core/text/wording';
import { addressOf } from '../../features/branch';
import { clientCommand } from '../../features/command';
import { joinFacts, withIcon } from '../../features/labels';
import type { ProjectFile } from '../../workspace';
import { reviewLabel } from './labels';

export async function prdLenses({ session, file }: ProjectFile): Promise<CodeLens[]> {
  const review = await prdReviewOf(session.project, file.path);
  if (!review) return [];
  const { prd, update } = review.context;
  // Each file of a split PRD shows the verdict on the whole.
  const { path, range: title } = prd.file.locate(prd.title);
  const range = path === file.path ? title : file.rangeOf(file.line(0));
  const verdict = joinFacts([withIcon(reviewLabel(review)), prd.template.name, update && 'update']);
  return [
    {
      range,
      command: clientCommand(verdict, 'specwarden.openReport', {
        root: session.id,
        kind: 'scorecard',
        id: prd.file.path,
      }),
    },
    {
      range,
      command: clientCommand(
        describeFindings(review),
        'specwarden.reveal',
        addressOf('reviews', session, prd.file.path),
      ),
    },
  ];
}

function describeFindings({ findings, notChecked }: PrdReview): string {
  const bySeverity = [...groupBy(findings, ({ severity }) => SEVERITY_NAMES[severity])];
  const found = bySeverity.map(([name, { length }]) =>
    count(length, name, name === 'blocker' ? 'blockers' : name),
  );
  return joinFacts([found.join(', ') || 'no findings', `${notChecked.length} not checked`]);
}
