import { takeUntil } from '../../../collections';
import type { Fix } from '../../../findings/finding';
import { blocksOf } from '../../../markdown/blocks';
import type { SourceFile } from '../../../text/sourceFile';
import { capitalize } from '../../../text/wording';
import type { TextLine } from '../documents/layout';
import { titleSpanOf } from '../documents/report';

/** Only the author knows why a mode was skipped, so the fix asks. */
export function addSkippedMode(
  report: SourceFile,
  anchor: TextLine | undefined,
  mode: string,
): Fix {
  const heading = anchor ? '' : '\n\n## Discovery Mode';
  return {
    title: `Add a line that says why ${mode} was skipped…`,
    ask: {
      prompt: `Why was the ${mode} mode skipped?`,
      position: report.positionAt(report.lineAt(endOfPassage(report, anchor)).end),
      prefix: `${heading}\n\n${capitalize(mode)}: skipped — `,
    },
  };
}

/** The end of the blocks that follow the anchor, before any heading or rule. */
function endOfPassage(report: SourceFile, anchor: TextLine | undefined): number {
  const start = (anchor?.block ?? titleSpanOf(report)).end;
  if (anchor && anchor.block.kind !== 'heading') return start;
  const rest = blocksOf(report).filter((block) => block.start > start);
  const passage = takeUntil(rest, ({ kind }) => kind === 'heading' || kind === 'rule');
  return passage.at(-1)?.end ?? start;
}
