import assert from 'node:assert/strict';
import { LEDGER } from '../../scripts/sandbox/sandbox';
import { demoProject } from '../support/demo';
import { CODE_TESTS, RETURNS_PRD } from '../support/demoPaths';
import { nygard } from '../support/plainAdrs';
import { check, cli } from '../support/projects';

const nested = (depth, marker) => `${nygard(1)}\n${marker.repeat(depth)}deep\n`;
const indented = (depth) =>
  Array.from({ length: depth }, (_, level) => `${'  '.repeat(level)}- item\n`).join('');

describe('limits', () => {
  let usual;
  before(async () => (usual = (await check(demoProject())).findings));

  for (const [what, path, make, cause] of [
    ['a document over 10 MB', 'docs/huge.md', () => 'word '.repeat(2_000_001), /limit of 10 MB/],
    ['quotes within quotes', 'adr/0001-a.md', () => nested(5000, '>'), /line 21 .* limit of 40/],
    ['lists within lists', 'adr/0001-a.md', () => indented(41), /line 41 .* limit of 40/],
    [
      'a test that is all errors',
      'tests/test_noise.py',
      () => `# REQ-0.1.0-01-01\nf()${'*'.repeat(200_000)}`,
      /far too long/,
    ],
    ['JSON within JSON', 'specwarden-baseline.json', () => '['.repeat(100_000), /limit of 100/],
    [
      'a ledger row over 1 MB',
      LEDGER,
      (text) => `${text()}{"event": "${'x'.repeat(1_000_000)}"}\n`,
      /limit of 1 MB/,
    ],
  ])
    it(`refuse ${what} by name, and all else is still checked`, async () => {
      const project = demoProject();
      const { findings } = await check(project.write({ [path]: make(() => project.read(path)) }));
      assert.deepEqual(
        findings.filter(({ file }) => file !== path),
        usual,
      );
      assert.match(findings.find(({ file }) => file === path).message, cause);
    });

  it('let through what is just inside them, and a picture that is pasted in', async () => {
    const project = demoProject().write({ 'adr/0001-a.md': `${nygard(1)}\n${indented(40)}` });
    project.write({
      [RETURNS_PRD]: `${project.read(RETURNS_PRD)}\n![Locker](data:image/png;base64,${'iVBORw0+/'.repeat(300_000)})\n`,
    });
    assert.deepEqual((await check(project)).findings, usual);
  });

  it('keep a gate from passing on what it could not read', async () => {
    const project = demoProject().write({ [CODE_TESTS]: '#'.repeat(10_000_001) });
    const { stdout, stderr, exitCode } = await cli(project, 'adr', 'audit-check', 'ADR-0.1.0');
    assert.match(stdout + stderr, /test_codes\.py.*limit of 10 MB/);
    assert.equal(exitCode, 1);
  });
});
