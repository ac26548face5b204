import { reportAt, type Rule } from '../../../findings/rule';
import type { SourceFile } from '../../../text/sourceFile';
import { titleSpanOf } from '../documents/report';
import { isProposalPath } from '../pairing';

export const unreviewedFile: Rule<readonly SourceFile[]> = {
  id: 'triage/unreviewed-file',
  severity: 'info',
  summary:
    'A file is named like a triage report or a proposal and rates issues, but is not reviewed.',
  advice:
    'Put a proposal beside its report, and give a report the title "Triage Report" or list it under paths.triage.',
  check: (files) =>
    files.map((file) =>
      reportAt(
        file,
        titleSpanOf(file),
        isProposalPath(file.path)
          ? 'This proposal is not reviewed, because it belongs to no triage report. Put it beside its report, as sprint-proposal.md.'
          : 'This file is not reviewed, because it is not recognised as a triage report. Give it the title "Triage Report", or list it under paths.triage.',
      ),
    ),
};
