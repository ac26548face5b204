import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { readProjectWork } from '../../../src/core/engines/audit/gzkit/projectReading';
import { isMarkdown } from '../../../src/core/project/documents';
import { Project } from '../../../src/core/project/project';
import { checkProject } from '../../../src/core/service/check';
import { demoProject } from '../../support/demo';
import { EXPIRY_BRIEF, RETURNS_PRD } from '../../support/demoPaths';
import { completedProject, folderWith, open, REQ } from '../../support/projects';

const textsIn = (project) => project.files(isMarkdown).map(({ path, text }) => `${path} ${text}`);

describe('a snapshot', () => {
  it('keeps what it has read, whatever comes after it', () => {
    const folder = folderWith({ 'a.md': 'one', 'b.md': 'two' });
    const first = open(folder);
    assert.deepEqual(textsIn(first), ['a.md one', 'b.md two']);

    folder.write({ 'a.md': 'three' });
    const second = first.after({ edited: ['a.md'] });
    assert.deepEqual(textsIn(second), ['a.md three', 'b.md two']);
    rmSync(join(folder.root, 'b.md'));
    assert.deepEqual(textsIn(second.after({ moved: ['b.md'] })), ['a.md three']);

    assert.deepEqual(textsIn(first), ['a.md one', 'b.md two']);
    assert.deepEqual(textsIn(second), ['a.md three', 'b.md two']);
  });

  it('gives the same findings after a later one was checked', async () => {
    const demo = demoProject();
    const first = open(demo);
    const before = await checkProject(first);
    demo.write({ [EXPIRY_BRIEF]: '', [RETURNS_PRD]: '' });
    assert.notDeepEqual(
      await checkProject(first.after({ edited: [EXPIRY_BRIEF, RETURNS_PRD] })),
      before,
    );
    assert.deepEqual(await checkProject(first), before);
  });

  it('shares a part until its files change, and the part reads other files as they are now', () => {
    const folder = folderWith({ 'a.md': 'one', 'b.md': 'two' });
    const first = open(folder);
    const part = first.part('job');
    assert.deepEqual([part.file('a.md').text, first.file('b.md').text], ['one', 'two']);

    folder.write({ 'b.md': 'three' });
    const second = first.after({ edited: ['b.md'] });
    assert.equal(second.part('job'), part);
    assert.equal(part.file('b.md').text, 'three');
    folder.write({ 'b.md': 'four' });
    assert.notEqual(second.after({ edited: ['b.md'] }).part('job'), part);
  });

  it('gets no finding from an unreadable file that only a hover opened', async () => {
    const project = open(folderWith({ 'huge.py': 'x'.repeat(10_000_001) }));
    assert.equal(project.file('huge.py'), undefined);
    assert.deepEqual((await checkProject(project)).findings, []);
  });
});

/** A tagged test, in a project that counts how often its history is asked for. */
function watchedProject(rules = {}, onParse = () => undefined) {
  const { host } = open(
    completedProject().write({
      'specwarden.json': JSON.stringify({ rules }),
      'tests/test_index.py': `# @covers ${REQ}\ndef test_find():\n    assert find("cat")\n`,
    }),
  );
  const asked = { history: 0 };
  const project = new Project({
    ...host,
    readCode: (...args) => (onParse(), host.readCode(...args)),
    cache: { remember: (_, compute) => compute() },
    repository: () => (asked.history++, host.repository()),
  });
  return { project, asked };
}

describe('a check', () => {
  it('stops at the next stage once it is cancelled, and the next check is whole', async () => {
    const controller = new AbortController();
    const { project, asked } = watchedProject({}, () => controller.abort());
    await assert.rejects(checkProject(project, { signal: controller.signal }), {
      name: 'AbortError',
    });
    // Once the first stage has ended, a check that went on would ask for history.
    await readProjectWork(project);
    await setTimeout(20);
    assert.equal(asked.history, 0);

    const { findings } = await checkProject(project);
    assert.equal(asked.history, 1);
    assert.deepEqual(findings, (await checkProject(new Project(project.host))).findings);
  });

  it('does not wait for git once it is cancelled', async () => {
    const controller = new AbortController();
    const repository = () => new Promise(() => controller.abort());
    const project = new Project({ ...watchedProject().project.host, repository });
    await assert.rejects(checkProject(project, { signal: controller.signal }), {
      name: 'AbortError',
    });
  });

  const OFF = {
    'audit/covers-backfill': 'off',
    'audit/covers-late': 'off',
    'audit/stale-req': 'off',
    'audit/deleted-req': 'off',
  };

  it('reads no history when the rules that use it are off', async () => {
    const { project, asked } = watchedProject(OFF);
    await checkProject(project);
    assert.equal(asked.history, 0);
  });

  for (const rule of Object.keys(OFF))
    it(`reads history for ${rule} alone`, async () => {
      const { project, asked } = watchedProject({ ...OFF, [rule]: 'warning' });
      await checkProject(project);
      assert.equal(asked.history, 1);
    });
});
