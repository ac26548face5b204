/** Writes ADRs, briefs and ledger rows in gzkit's formats. */

import { shortId } from '../../src/core/specs/gzkit/ids';

export interface AdrSpec {
  readonly id: string;
  readonly title: string;
  readonly frontMatter?: Readonly<Record<string, string>>;
  readonly decision?: string;
  /** Whole rows, such as `[x] OBPI-0.1.0-01: Title`. */
  readonly checklist?: readonly string[];
}

export function adrText({ id, title, frontMatter, decision, checklist = [] }: AdrSpec): string {
  return document({ id, ...frontMatter }, `${shortId(id)}: ${title}`, [
    decision && `## Decision\n\n${decision}`,
    checklist.length > 0 && `## Checklist\n\n${checklist.map((row) => `- ${row}`).join('\n')}`,
  ]);
}

export interface BriefSpec {
  readonly id: string;
  readonly parent: string;
  readonly title: string;
  /** Numbered from 01. */
  readonly requirements: readonly string[];
  readonly allowedPath?: string;
  readonly summary?: string;
  readonly proof?: string;
}

export function briefText({
  id,
  parent,
  title,
  requirements,
  allowedPath,
  summary,
  proof,
}: BriefSpec): string {
  const prefix = shortId(id).replace('OBPI', 'REQ');
  const tick = summary === undefined ? ' ' : 'x';
  const criteria = requirements.map(
    (text, index) => `- [${tick}] ${prefix}-${String(index + 1).padStart(2, '0')}: ${text}`,
  );
  return document({ id, parent }, `${shortId(id)}: ${title}`, [
    allowedPath && `## Allowed Paths\n\n- \`${allowedPath}\``,
    `## Acceptance Criteria\n\n${criteria.join('\n')}`,
    '## Evidence',
    `### Implementation Summary\n\n${summary ?? '- Files changed:\n- Tests added:'}`,
    `### Key Proof\n\n${proof ?? '<!-- A command and its output. -->'}`,
  ]);
}

export function adrCreated(id: string, lane = 'lite'): object {
  return { event: 'adr_created', id, lane };
}

export function obpiCreated({ id, parent }: Pick<BriefSpec, 'id' | 'parent'>): object {
  return { event: 'obpi_created', id, parent };
}

/** A completing receipt with full evidence, anchored to a commit if one is given. */
export function receipt(id: string, commit?: string): object {
  return {
    event: 'obpi_receipt_emitted',
    id,
    receipt_event: 'completed',
    obpi_completion: 'completed',
    evidence: { value_narrative: 'The acceptance criteria hold.', key_proof: 'The tests pass.' },
    anchor: commit === undefined ? undefined : { commit },
  };
}

function document(
  frontMatter: Readonly<Record<string, string>>,
  title: string,
  sections: readonly (string | false | undefined)[],
): string {
  const fields = Object.entries(frontMatter).map(([key, value]) => `${key}: ${value}`);
  return `${[`---\n${fields.join('\n')}\n---`, `# ${title}`, ...sections].filter(Boolean).join('\n\n')}\n`;
}
