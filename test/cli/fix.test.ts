import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { demoProject } from '../support/demo';
import { RETURNS_PRD, SPRINT_PROPOSAL } from '../support/demoPaths';
import { nygard } from '../support/plainAdrs';
import { cli, folderWith } from '../support/projects';

describe('check --fix', () => {
  const [OLD, NEW] = ['doc/adr/0001-old.md', 'doc/adr/0002-new.md'];
  const superseded = nygard(1, 'Superseded by [2. Decision 2](0002-new.md)');

  it('applies the safe fixes alone, says so, and has nothing to do the second time', async () => {
    const project = demoProject();
    const prd = project.read(RETURNS_PRD);
    const { stderr } = await cli(project, 'check', '--fix');
    assert.equal(stderr, `Applied 1 fix to ${SPRINT_PROPOSAL}.\n`);
    assert.match(project.read(SPRINT_PROPOSAL), /Total effort: 2\.5 days/);
    assert.equal(project.read(RETURNS_PRD), prd);
    assert.equal((await cli(project, 'check', '--fix')).stderr, '');
  });

  it('keeps a byte order mark and CRLF', async () => {
    const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const clean = folderWith({ [OLD]: superseded, [NEW]: nygard(2) });
    const windows = folderWith({ [OLD]: saved(superseded), [NEW]: saved(nygard(2)) });
    for (const project of [clean, windows]) await cli(project, 'check', '--fix');
    assert.match(clean.read(NEW), /Supersedes \[1\. Decision 1\]\(0001-old\.md\)/);
    assert.equal(windows.read(NEW), saved(clean.read(NEW)));
  });

  it('leaves a file in another encoding as it is', async () => {
    const latin = Buffer.from(nygard(2).replace('Oil', 'Hu\u00EElez'), 'latin1');
    const project = folderWith({ [OLD]: superseded, [NEW]: latin });
    assert.match(
      (await cli(project, 'check', '--fix')).stderr,
      /0002-new\.md as it is, because it is not UTF-8/,
    );
    assert.deepEqual(readFileSync(join(project.root, NEW)), latin);
  });

  it('keeps to the paths that it is given', async () => {
    const project = demoProject();
    await cli(project, 'check', '--fix', 'docs/specs');
    assert.equal(project.git('status', '--porcelain'), '');
  });
});
