import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { returnsPrd } from '../../scripts/demo/prd';
import { scoreReportSchema } from '../../src/core/engines/prd/output/report';
import { reviewPrd } from '../../src/core/engines/prd/review';
import { cli, folderWith, open } from './projects';

export const PRD = 'docs/returns.md';

/** Replaces each `[old, new]` in turn. A pattern must match too. */
export function edited(text, ...replacements) {
  return replacements.reduce((result, [old, replacement]) => {
    const next = result.replace(old, replacement);
    assert.notEqual(next, result, `no ${old} to replace`);
    return next;
  }, text);
}

/** The sound PRD at each stage of its life. */
export const PUBLISHED = returnsPrd;
export const DRAFT = edited(
  PUBLISHED,
  ['Status: published', 'Status: draft'],
  ['1.0.0', '0.0.1-draft'],
);
export const REDRAFT = edited(DRAFT, ['0.0.1-draft**', '1.0.1-draft**\n- **Updates**: v1.0.0']);
export const REPUBLISHED = edited(PUBLISHED, ['1.0.0**', '1.1.0**\n- **Updates**: v1.0.0']);

export const section = (title, body) => ['## Risks &', `## ${title}\n\n${body}\n\n## Risks &`];
export const frontMatter = (lines) => [/^/, `---\n${lines}\n---\n\n`];
export const withoutSection = (title) => [new RegExp(`## ${title}\\n[^]*?(?=\\n## )\\n`), ''];
export const withoutRequirement = (id) => [new RegExp(`### ${id} [^]*?(?=\\n##+ (?!Acc))\\n`), ''];

export function requirement(
  id,
  statement = 'When a return is collected, the service shall tell the seller.',
) {
  const criterion = `- **${id.replace('FR', 'AC')}.1** — Given a return, when it is collected, then the seller hears within 5 minutes.`;
  return `### ${id} — Tell the seller (P2, event-driven)\n\n${statement}\n\n#### Acceptance Criteria\n\n${criterion}\n\n`;
}
export const addRequirement = (...args) => ['## Risks &', `${requirement(...args)}## Risks &`];

export function editAudit(...edits) {
  const entries = edits.map((edit) => ({
    kind: 'modify',
    reason: 'requested',
    justification: 'Asked for.',
    ...edit,
  }));
  return { 'docs/returns.edit-audit.json': JSON.stringify({ edits: entries }) };
}

/** A project with this PRD. Each of `history` is committed first, oldest first. */
export function projectWithPrd(text, { history = [], files = {} } = {}) {
  const project = folderWith();
  if (history.length > 0) project.init();
  for (const version of history)
    project.write(typeof version === 'string' ? { [PRD]: version } : version).commit('Edit');
  return project.write({ 'specwarden.json': '{}', ...files, [PRD]: text });
}

export function review(sandbox) {
  const project = open(sandbox);
  return reviewPrd(project, project.file(PRD));
}

export async function score(sandbox, ...flags) {
  const { stdout, stderr, exitCode } = await cli(sandbox, 'prd', 'score', PRD, '--json', ...flags);
  assert.notEqual(stdout, '', stderr);
  return { ...scoreReportSchema.parse(JSON.parse(stdout)), exitCode };
}

export function applyEdits(text, edits) {
  return TextDocument.applyEdits(TextDocument.create('', '', 0, text), edits);
}
