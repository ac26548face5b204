import { takeUntil } from '../../../collections';
import type { Block } from '../../../markdown/blocks';
import { headingText } from '../../../markdown/marks';
import { plainText } from '../../../markdown/plainText';
import { sectionsTitled, type Section } from '../../../markdown/sections';
import type { Location } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import { hasContent } from './placeholder';

/** An evidence section that a brief lacks, or has left empty. */
export interface EvidenceGap {
  readonly section: 'Implementation Summary' | 'Key Proof';
  /** The heading, if the section is there. */
  readonly heading?: Location;
}

export const SUMMARY = /^implementation summary\b/i;
export const KEY_PROOF = /^key proof\b/i;
/** Briefs kept their proof in these places before "Key Proof" was introduced. */
const OLDER_PROOF = /^(?:verification|gate evidence)\b/i;
const OLDER_PROOF_LABEL = /^validation commands run:/i;
/** These end a section's own text, even as headings of a deeper level. */
const NEXT_PART = /^(?:implementation summary|key proof|value narrative)\b/i;
const FOOTER = /^brief status:/i;

export function findEvidenceGaps(file: SourceFile): EvidenceGap[] {
  const summaries = sectionsTitled(file, SUMMARY);
  const proofs = sectionsTitled(file, KEY_PROOF);
  const summary = summaries.flatMap(bodyOf);
  const proof = [
    ...[...proofs, ...sectionsTitled(file, OLDER_PROOF)].flatMap(bodyOf),
    ...commandsRun(summary),
  ];

  const gaps: EvidenceGap[] = [];
  const demand = (section: EvidenceGap['section'], body: Block[], found?: Section): void => {
    if (body.some(({ text }) => hasContent(text))) return;
    gaps.push({ section, ...(found && { heading: file.locate(found.heading) }) });
  };
  demand('Implementation Summary', summary, summaries[0]);
  demand('Key Proof', proof, proofs[0]);
  return gaps;
}

/** What a brief's Implementation Summary says. Undefined while it has no real content. */
export function summaryIn(file: SourceFile): string | undefined {
  const said = sectionsTitled(file, SUMMARY)
    .flatMap(bodyOf)
    .filter(({ text }) => hasContent(text));
  return said.length > 0 ? said.map(({ text }) => plainText(text)).join('\n') : undefined;
}

function bodyOf({ blocks }: Section): Block[] {
  const own = takeUntil(
    blocks,
    ({ kind, text }) =>
      kind === 'rule' ||
      (kind === 'heading' && NEXT_PART.test(headingText(text))) ||
      (kind === 'paragraph' && FOOTER.test(plainText(text))),
  );
  return own.filter(({ kind }) => kind !== 'heading');
}

/** The summary's bullet of validation commands, with whatever is nested below it. */
function commandsRun(summary: readonly Block[]): Block[] {
  const index = summary.findIndex(({ text }) => OLDER_PROOF_LABEL.test(plainText(text)));
  const bullet = summary[index];
  if (!bullet) return [];
  const end = summary.findIndex(
    ({ kind, depth }, at) => at > index && kind !== 'code' && depth <= bullet.depth,
  );
  return summary.slice(index, end === -1 ? undefined : end);
}
