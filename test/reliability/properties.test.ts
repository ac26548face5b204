import assert from 'node:assert/strict';
import fc from 'fast-check';
import { LEDGER } from '../../scripts/sandbox/sandbox';
import { Project } from '../../src/core/project/project';
import { checkProject } from '../../src/core/service/check';
import { applyEdits } from '../../src/core/text/edit';
import { SourceFile } from '../../src/core/text/sourceFile';
import { demoProject } from '../support/demo';
import {
  CODE_TESTS,
  CODES_ADR,
  EXPIRY_BRIEF,
  REMINDER_TESTS,
  RETURNS_PRD,
  SPRINT_PROPOSAL,
  TRIAGE_REPORT,
} from '../support/demoPaths';
import { cli, open } from '../support/projects';
import { mangle, mangling, PLAIN_ADRS, RUNS } from './mangling';

const DOCUMENTS = [
  CODES_ADR,
  EXPIRY_BRIEF,
  RETURNS_PRD,
  TRIAGE_REPORT,
  SPRINT_PROPOSAL,
  ...Object.keys(PLAIN_ADRS),
];
const FILES = [...DOCUMENTS, CODE_TESTS, REMINDER_TESTS, LEDGER, 'specwarden.json'];

describe('for any text', () => {
  let sandbox, host;
  before(() => ({ host } = open((sandbox = demoProject().write(PLAIN_ADRS)))));

  const projectWith = (path, text) =>
    new Project({
      ...host,
      files: {
        ...host.files,
        read: (each) => (each === path ? new SourceFile(path, text) : host.files.read(each)),
      },
    });

  function assertInside(project, path, { start, end }) {
    const file = project.file(path);
    if (!file) return;
    for (const { line, character } of [start, end])
      assert.ok(
        line >= 0 && character >= 0 && character <= file.lines()[line]?.text.length,
        `${path}:${line}:${character}`,
      );
    assert.ok(file.offsetAt(start) <= file.offsetAt(end));
  }

  for (const path of FILES)
    it(`in ${path.split('/').at(-1)}, nothing throws and every range lies in its file`, () =>
      fc.assert(
        fc.asyncProperty(mangling, async (steps) => {
          const project = projectWith(path, mangle(sandbox.read(path), steps));
          for (const { rule, message, location, related = [], fix } of (await checkProject(project))
            .findings) {
            assert.notEqual(rule, 'internal/check-failed', message);
            for (const place of [location, ...related.map((each) => each.location)])
              assertInside(project, place.path, place.range);
            for (const { range } of fix?.edits ?? []) assertInside(project, location.path, range);
          }
        }),
        { numRuns: RUNS },
      ));

  it('a quick fix is not offered again once it is applied', () =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom(...DOCUMENTS), mangling, async (path, steps) => {
        const fixesIn = async (project) =>
          (await checkProject(project)).findings.filter(
            ({ location, fix }) => location.path === path && fix?.edits,
          );
        const project = projectWith(path, mangle(sandbox.read(path), steps));
        const before = await fixesIn(project);
        for (const { message, fix } of before) {
          const alike = (findings) =>
            findings.filter((each) => each.message === message && each.fix.title === fix.title)
              .length;
          const fixed = applyEdits(project.file(path), fix.edits);
          assert.ok(
            alike(await fixesIn(projectWith(path, fixed))) < alike(before),
            `${fix.title}: ${message}\n${fixed}`,
          );
        }
      }),
      { numRuns: RUNS },
    ));

  it('check --fix has nothing to do the second time', () => {
    const project = demoProject().write(PLAIN_ADRS);
    return fc.assert(
      fc.asyncProperty(mangling, async (steps) => {
        project.write(
          Object.fromEntries(DOCUMENTS.map((path) => [path, mangle(sandbox.read(path), steps)])),
        );
        await cli(project, 'check', '--fix');
        assert.doesNotMatch((await cli(project, 'check', '--fix')).stderr, /Applied/);
      }),
      { numRuns: RUNS / 4 },
    );
  });
});
