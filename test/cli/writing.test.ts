import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { applySafeFixes } from '../../src/cli/commands/fix';
import { Project } from '../../src/core/project/project';
import { writeFile } from '../../src/node/write';
import { demoProject } from '../support/demo';
import { CODES_SOURCE, RETURNS_PRD, TRIAGE_REPORT } from '../support/demoPaths';
import { DRAFT, edited, PRD, projectWithPrd } from '../support/prds';
import { BRIEF_FILE, cli, completedProject, folderWith, open } from '../support/projects';

const onPosix = process.platform === 'win32' ? it.skip : it;
const modeOf = (path) => statSync(path).mode & 0o777;
const WRAPPED = edited(DRAFT, ['during office hours.', 'during\noffice hours.']);

describe('writing a file', () => {
  onPosix('keeps its mode, whatever the umask', () => {
    const path = join(folderWith({ a: 'old' }).root, 'a');
    for (const mode of [0o600, 0o666, 0o775]) {
      chmodSync(path, mode);
      writeFile(path, 'new');
      assert.equal(modeOf(path), mode);
    }
  });

  onPosix('goes through symbolic and hard links, even to a file that is not there yet', () => {
    const { root } = folderWith({ soft: 'old', hard: 'old' });
    symlinkSync('soft', join(root, 'to soft'));
    symlinkSync('missing', join(root, 'to missing'));
    linkSync(join(root, 'hard'), join(root, 'to hard'));
    for (const name of ['soft', 'missing', 'hard']) {
      writeFile(join(root, `to ${name}`), 'new');
      assert.equal(readFileSync(join(root, name), 'utf8'), 'new');
    }
    assert.ok(lstatSync(join(root, 'to soft')).isSymbolicLink());
  });

  onPosix('feeds a pipe', async () => {
    const path = join(folderWith().root, 'pipe');
    execFileSync('mkfifo', [path]);
    const received = readFile(path, 'utf8');
    writeFile(path, 'new');
    assert.deepEqual([await received, statSync(path).isFIFO()], ['new', true]);
  });

  it('leaves the file, and nothing beside it, when the file has changed meanwhile', () => {
    const folder = folderWith({ a: 'old' });
    assert.throws(
      () => writeFile(join(folder.root, 'a'), 'new', { name: 'a', isUnchanged: () => false }),
      { message: 'a cannot be written: it was changed meanwhile.' },
    );
    assert.deepEqual([readdirSync(folder.root), folder.read('a')], [['a'], 'old']);
  });

  for (const [path, ...command] of [
    ['specwarden-baseline.json', 'check', '--write-baseline'],
    ['page.html', 'report', '--out', 'page.html'],
    ['dossier.md', 'dossier', 'generate', CODES_SOURCE, '--out', 'dossier.md'],
    ['prompt.md', 'model-review', 'prompt', RETURNS_PRD, '--out', 'prompt.md'],
  ]) {
    it(`${command[0]} replaces its own ${path}, unless that is read-only`, async () => {
      const project = demoProject();
      await cli(project, ...command);
      assert.equal((await cli(project, ...command)).exitCode, 0);

      project.write({ [path]: `${project.read(path)} ` });
      chmodSync(join(project.root, path), 0o444);
      const { stderr, exitCode } = await cli(project, ...command);
      assert.ok(stderr.endsWith(`${path} cannot be written: it is read-only.\n`), stderr);
      assert.deepEqual([exitCode, project.read(path).at(-1)], [2, ' ']);
    });
  }

  it('names the file that init cannot create', async () => {
    const { stderr } = await cli(folderWith({ data: '' }), 'init');
    assert.match(stderr, /^data\/audit_thresholds.json cannot be written: a file stands where/);
  });
});

describe('--fix', () => {
  it('makes its edits again for a file that is saved while it checks', async () => {
    const sandbox = projectWithPrd(WRAPPED);
    const saveOf = (text) => text.replace('\n## ', '\nA new line.\n\n## ');
    let hasSaved = false;
    const openAndSave = () => {
      const project = new Project(open(sandbox).host);
      project.file(PRD);
      if (!hasSaved) sandbox.write({ [PRD]: saveOf(WRAPPED) });
      hasSaved = true;
      return project;
    };
    const { root } = sandbox;
    await applySafeFixes({ roots: [root], targets: [root], base: root, open: openAndSave }, {});
    assert.equal(sandbox.read(PRD), saveOf(DRAFT));
  });

  it('gives the same file when it runs twice at once', async () => {
    const sandbox = projectWithPrd(WRAPPED);
    await Promise.all([1, 2].map(() => cli(sandbox, 'check', '--fix')));
    assert.equal(sandbox.read(PRD), DRAFT);
  });

  it('leaves a read-only file alone, and says so', async () => {
    const sandbox = projectWithPrd(WRAPPED);
    chmodSync(join(sandbox.root, PRD), 0o444);
    const { stderr } = await cli(sandbox, 'check', '--fix');
    assert.equal(stderr, `Left ${PRD} as it is, because it is read-only.\n`);
    assert.equal(sandbox.read(PRD), WRAPPED);
  });
});

describe('--out', () => {
  const COMMANDS = [
    ['report'],
    ['dossier', 'generate', CODES_SOURCE],
    ['model-review', 'prompt', RETURNS_PRD],
  ];

  for (const command of COMMANDS) {
    it(`of ${command[0]} refuses every kind of input`, async () => {
      const project = demoProject();
      const inputs = ['.gzkit/ledger.jsonl', 'specwarden.json', '.gitignore', '.git/HEAD'];
      for (const path of [...inputs, CODES_SOURCE, RETURNS_PRD, TRIAGE_REPORT]) {
        const before = project.read(path);
        const { stderr, exitCode } = await cli(project, ...command, '--out', path);
        assert.ok(stderr.includes(`${path} was not written, because it is `), stderr);
        assert.deepEqual([exitCode, project.read(path)], [1, before]);
      }
    });

    it(`of ${command[0]} prints for -`, async () => {
      const project = demoProject();
      const { stdout } = await cli(project, ...command, '--out', '-');
      assert.ok(stdout.split('\n').length > 20);
      assert.equal(existsSync(join(project.root, '-')), false);
      assert.equal(project.git('status', '--porcelain', '--ignored'), '');
    });
  }

  onPosix('sees through a link to a brief', async () => {
    const project = completedProject();
    symlinkSync(BRIEF_FILE, join(project.root, 'page.html'));
    const { stderr } = await cli(project, 'report', '--out', 'page.html');
    assert.match(stderr, /^page.html was not written, because it is a spec/);
  });

  it('refuses a PRD outside any project, and replaces an earlier page beside it', async () => {
    const project = demoProject();
    const outside = folderWith({ 'returns.md': project.read(RETURNS_PRD), 'page.md': 'Earlier' });
    const report = (name) => cli(project, 'report', '--out', join(outside.root, name));
    assert.match((await report('returns.md')).stderr, /was not written, because it is a spec/);
    assert.match((await report('page.md')).stdout, /^Wrote /);
  });

  it("refuses the dossier's own target, whatever kind of document it is", async () => {
    const args = ['dossier', 'generate', 'README.md', '--out', './README.md'];
    assert.match((await cli(demoProject(), ...args)).stderr, /it is an input of this command/);
  });
});
