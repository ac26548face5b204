/**
 * Runs a rule's cases through `checkProject` or `verifyChange`, on real files and git. A case has:
 *
 * - `project`: makes, from the case, the sandbox that both sides start from.
 * - `file`: the file that `[old, new]` steps edit.
 * - `fails`: the steps after which the rule must report. A step is `[old, new]` or a function of
 *   the sandbox.
 * - `marks`: the exact text that the rule marks, or a list with one text for each finding.
 * - `markedFile`: where the first finding is. Default: `file`.
 * - `passes`: steps that come close, but after which the rule must be silent. Default: none.
 * - `failingHost`: ports to replace on the failing side.
 */

import assert from 'node:assert/strict';
import { checkFailed } from '../../src/core/findings/rule';
import { Project } from '../../src/core/project/project';
import { checkProject } from '../../src/core/service/check';
import { verifyChange } from '../../src/core/service/verify';
import { applyEdits, edited } from '../support/prds';
import { open } from '../support/projects';

/** Gives every case of every rule the fields that it does not set itself. */
export function withDefaults(defaults, casesByRule) {
  return Object.fromEntries(
    Object.entries(casesByRule).map(([id, cases]) => [
      id,
      cases.map((each) => ({ ...defaults, ...each })),
    ]),
  );
}

export const write = (files) => (sandbox) => sandbox.write(files);
export const configure = (settings) => write({ 'specwarden.json': JSON.stringify(settings) });

export async function assertPasses(id, ruleCase) {
  const { project, file, passes = [] } = ruleCase;
  const { findings, checked } = await run(id, afterSteps(project(ruleCase), file, passes));
  assert.deepEqual(findings, []);
  assert.ok(Object.values(checked).some(Boolean), 'no document was checked');
}

/** Saves the file with CRLF, which must not move a mark, and which a fix must keep. */
export async function assertFails(id, ruleCase) {
  const { project, file, fails = [], marks, markedFile = file, failingHost } = ruleCase;
  const sandbox = afterSteps(project(ruleCase), file, fails);
  sandbox.write({ [file]: sandbox.read(file).replaceAll('\n', '\r\n') });

  const before = await run(id, sandbox, failingHost);
  assert.deepEqual(before.marks, [marks].flat());
  const [first] = before.findings;
  assert.equal(first.location.path, markedFile);
  if (!first.fix) return;

  applyFix(sandbox, first);
  const after = await run(id, sandbox);
  assert.deepEqual(after.marks, before.marks.slice(1), 'the fix did not remove its finding');
  assert.ok(after.errorCount <= before.errorCount, 'the fix added an error');
  if (first.fix.edits) assert.doesNotMatch(sandbox.read(file), /(?<!\r)\n/);
}

export function afterSteps(sandbox, file, steps) {
  for (const step of steps) {
    if (typeof step === 'function') step(sandbox);
    else sandbox.write({ [file]: edited(sandbox.read(file), step) });
  }
  return sandbox;
}

async function run(id, sandbox, ports = {}) {
  const project = new Project({ ...open(sandbox).host, ...ports });
  const { findings: all, checked } = await (id.startsWith('verify/') ? verify : checkProject)(
    project,
  );
  const findingsOf = (ruleId) => all.filter(({ rule }) => rule === ruleId);
  if (id !== checkFailed.id) assert.deepEqual(findingsOf(checkFailed.id), []);

  const findings = findingsOf(id);
  return {
    findings,
    checked,
    marks: findings.map(({ location }) => textAt(project, location)),
    errorCount: all.filter(({ severity }) => severity === 'error').length,
  };
}

async function verify(project) {
  const { findings, change } = await verifyChange(project);
  return { findings, checked: { files: change.files.length } };
}

/** Empty for a file that is missing or unreadable. */
function textAt(project, { path, range }) {
  const file = project.file(path);
  return file?.text.slice(file.offsetAt(range.start), file.offsetAt(range.end)) ?? '';
}

function applyFix(sandbox, { location, fix: { edits, create, ask, path = location.path } }) {
  if (create) return sandbox.write({ [create.path]: create.text });
  const answer = ask && {
    range: { start: ask.position, end: ask.position },
    newText: `${ask.prefix}a quiet week${ask.suffix ?? ''}`,
  };
  return sandbox.write({ [path]: applyEdits(sandbox.read(path), edits ?? [answer]) });
}
