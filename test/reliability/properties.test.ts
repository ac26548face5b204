import assert from 'node:assert/strict';
import fc from 'fast-check';
import { LEDGER } from '../../scripts/sandbox/sandbox';
import { checkProject } from '../../src/core/service/check';
import { applyEdits } from '../../src/core/text/edit';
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
import { assertSound, mangle, mangling, PLAIN_ADRS, projectWith, RUNS } from './mangling';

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

  for (const path of FILES)
    it(`in ${path.split('/').at(-1)}, nothing throws and every range lies in its file`, () =>
      fc.assert(
        fc.asyncProperty(mangling, async (steps) => {
          const project = projectWith(host, path, mangle(sandbox.read(path), steps));
          assertSound(project, (await checkProject(project)).findings);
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
        const project = projectWith(host, path, mangle(sandbox.read(path), steps));
        const before = await fixesIn(project);
        for (const { message, fix } of before) {
          const alike = (findings) =>
            findings.filter((each) => each.message === message && each.fix.title === fix.title)
              .length;
          const edited = fix.path ?? path;
          const fixed = applyEdits(project.file(edited), fix.edits);
          assert.ok(
            alike(await fixesIn(projectWith(project.host, edited, fixed))) < alike(before),
            `${fix.title}: ${message}\n${fixed}`,
          );
        }
      }),
      { numRuns: RUNS },
    )).timeout(120_000);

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
