/** One PRD from skeleton to third release, by an author who does only what the product says. */

import assert from 'node:assert/strict';
import { draftEditAudit } from '../../../src/core/engines/prd/authoring/editAudit';
import { newPrd } from '../../../src/core/engines/prd/authoring/skeleton';
import { applyEdits, DRAFT, edited, PRD, review, withoutRequirement } from '../../support/prds';
import { folderWith } from '../../support/projects';

const CHANGELOG = 'docs/CHANGELOG.md';
const MAX_STEPS = 12;

/** How to carry out each remedy that has no quick fix, using only the words of the finding. */
const BY_HAND = [
  [
    /Add "(## \[[\d.]+\]) - date" to it, and (count)?/,
    (project, [, heading, isFirst], { changelog }) => {
      const entry = `${heading} - 2026-05-01\n\n### Added\n\n- ${isFirst ? '3 FRs' : 'See below.'}\n\n`;
      project.write({ [CHANGELOG]: entry + (changelog.file?.text ?? '') });
    },
  ],
  [
    /does not mention the \w+ (.+)\. List it under (\w+)/,
    (project, [, name, category]) =>
      project.replace(CHANGELOG, '### Added', `### ${category}\n\n- ${name}\n\n### Added`),
  ],
  [
    /Draft Edit Audit adds an entry/,
    (project, _, context) => {
      const { path, text } = draftEditAudit(context);
      project.write({ [path]: text });
    },
  ],
  [
    /Say why, in the justification at (\S+):(\d+)/,
    (project, [, path, line]) => {
      const lines = project.read(path).split('\n');
      lines[line - 1] = edited(lines[line - 1], ['""', '"Support asked."']);
      project.write({ [path]: lines.join('\n') });
    },
  ],
];

/** Follows one finding at a time until none is left. Returns every version that was advised. */
async function followGuidance(project, { pick, commitsEachStep }) {
  const advised = new Set();
  for (let step = 0; step < MAX_STEPS; step++) {
    if (commitsEachStep) project.commit('Edit');
    const { findings, verdict, context } = await review(project);
    if (findings.length === 0) {
      assert.equal(verdict, 'pass');
      if (!commitsEachStep) project.commit('Edit');
      return [...advised];
    }
    for (const { remedy } of findings)
      for (const [, version] of remedy.matchAll(/(?:the version to |## \[)([\d.]+\d)/g))
        advised.add(version);

    const { message, remedy, fix } = pick(findings);
    const advice = `${message} ${remedy}`;
    const [pattern, act] = BY_HAND.find(([each]) => each.test(advice)) ?? [];
    assert.ok(act ?? fix, `nothing to follow in: ${advice}`);
    if (act) act(project, pattern.exec(advice), context);
    else project.write({ [PRD]: applyEdits(project.read(PRD), fix.edits) });
  }
  assert.fail(`the guidance goes round in circles:\n${project.read(PRD)}`);
}

describe("a PRD's life", () => {
  for (const [name, author] of Object.entries({
    'starts with the worst finding': { pick: (findings) => findings[0] },
    'starts with the mildest finding': { pick: (findings) => findings.at(-1) },
    'commits every step': { pick: (findings) => findings[0], commitsEachStep: true },
  }))
    it(`ends well for an author who ${name}`, async () => {
      const skeleton = newPrd('Parcel returns', 0);
      assert.match(
        skeleton,
        /To publish: set the status to published[^]*To revise: set the status/,
      );
      const project = folderWith({ 'specwarden.json': '{}', [PRD]: skeleton }).init();
      const change = (...edits) => {
        project.write({ [PRD]: edited(project.read(PRD), ...edits) });
        return followGuidance(project, author);
      };
      const publish = () => change(['Status: draft', 'Status: published']);
      const redraft = () => change(['Status: published', 'Status: draft']);
      const startAudit = async () => {
        const { path, text } = draftEditAudit((await review(project)).context);
        project.write({ [path]: text });
      };

      const body = /## Problem Statement[^]*/;
      assert.deepEqual(await change([body, DRAFT.match(body)[0]]), []);
      assert.deepEqual(await publish(), ['0.1.0']);

      assert.deepEqual(await redraft(), ['0.1.1']);
      await startAudit();
      assert.deepEqual(await change(withoutRequirement('FR-03'), ['smallest', 'nearest']), []);
      assert.deepEqual(await publish(), ['0.2.0']);

      const text = project.read(PRD);
      assert.match(text, /Version: 0\.2\.0\*\*\n- \*\*Updates\*\*: v0\.1\.0/);
      assert.match(text, /### FR-03 — Confirm the drop-off \[Deprecated in v0\.2\.0\]/);
      assert.match(text, /nearest free door/);
      assert.match(project.read(CHANGELOG), /### Deprecated\n\n- FR-03/);
      const { scores } = await review(project);
      assert.deepEqual([scores.D5, scores.D6, scores.D7, scores.D10], [1, 1, 1, 1]);

      // The same sentence again: the last release's entry is replaced, and not reused.
      assert.deepEqual(await redraft(), ['0.2.1']);
      await change(['nearest', 'lowest']);
      assert.deepEqual(await publish(), ['0.2.1']);
      const { edits } = JSON.parse(project.read('docs/returns.edit-audit.json'));
      assert.deepEqual(
        edits.map(({ locator }) => locator),
        ['FR-02 ¶1 sentence 1'],
      );
      assert.match(project.read(PRD), /Updates\*\*: v0\.2\.0[^]*lowest free door/);
    });
});
