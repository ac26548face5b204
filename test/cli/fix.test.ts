import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { demoProject } from '../support/demo';
import { RETURNS_PRD, SPRINT_PROPOSAL } from '../support/demoPaths';
import { madr, nygard } from '../support/plainAdrs';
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

  for (const [what, path, old, written] of [
    [
      'a figure with a reason',
      SPRINT_PROPOSAL,
      '(effective: 3.5)',
      '(effective: 2, with one away)',
    ],
    ["a row's own estimate", SPRINT_PROPOSAL, '| 1.5 |', '| 4 |'],
    [
      'a total that leaves P0s out',
      SPRINT_PROPOSAL,
      'effort: 2 days',
      'effort: 2 days excluding P0s',
    ],
    [
      'days that are only available',
      SPRINT_PROPOSAL,
      'effort: 2 days',
      'effort: 3.5 days available, 2.5 days used',
    ],
    [
      'a container',
      RETURNS_PRD,
      'next round.',
      'next round.\n\n:::note\nOne line\nand another\n:::',
    ],
    ['a formula', RETURNS_PRD, 'next round.', 'next round.\n\n$$\nx = 1 % one\ny = 2\n$$'],
    ['a heading that others may link to', RETURNS_PRD, '## Risks & Mitigations', '## Risks'],
  ])
    it(`leaves ${what} alone`, async () => {
      const project = demoProject().replace(path, old, written);
      await cli(project, 'check', '--fix');
      assert.ok(project.read(path).includes(written));
    });

  it('writes nothing into a fence that is never closed', async () => {
    const text = madr().replace('## Considered', '```\n## Considered');
    const project = folderWith({ [OLD]: superseded, [NEW]: text });
    await cli(project, 'check', '--fix');
    assert.equal(project.read(NEW), text);
  });

  it('retires no ADR, and changes no number in a title', async () => {
    const files = {
      [OLD]: nygard(404),
      [NEW]: nygard(2, 'Accepted\n\nSupersedes [1. Old](0001-old.md)'),
    };
    const project = folderWith(files);
    await cli(project, 'check', '--fix');
    assert.deepEqual([project.read(OLD), project.read(NEW)], Object.values(files));
  });

  it('reads the links that it writes, whatever a title or a name holds', async () => {
    const project = folderWith({
      'doc/adr/0001-old (é).md': nygard(1, 'Superseded by ADR-2', 'Use string[] ids'),
      [NEW]: nygard(2),
    });
    const { stdout, stderr } = await cli(project, 'check', '--fix');
    assert.deepEqual(
      [stderr, stdout],
      [`Applied 1 fix to ${NEW}.\n`, 'Checked 2 ADRs: 0 errors, 0 warnings, 0 notes.\n'],
    );
  });

  it('writes through no link to a file outside the project', async () => {
    const [outside, project] = [
      folderWith({ 'new.md': nygard(2) }),
      folderWith({ [OLD]: superseded }),
    ];
    symlinkSync(join(outside.root, 'new.md'), join(project.root, NEW));
    assert.match((await cli(project, 'check', '--fix')).stderr, /link to a file outside/);
    assert.equal(outside.read('new.md'), nygard(2));
  });

  it('keeps to the paths that it is given', async () => {
    const project = demoProject();
    await cli(project, 'check', '--fix', 'docs/specs');
    assert.equal(project.git('status', '--porcelain'), '');
  });
});
