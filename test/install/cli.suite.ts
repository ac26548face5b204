import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bin } from '../../package.json';
import { repositoryRoot } from '../../scripts/paths';
import { demoProject } from '../support/demo';
import { CODES_SOURCE, RETURNS_PRD, TRIAGE_REPORT } from '../support/demoPaths';
import { emptyRepository, FINISHED_WORK, REQ_TEXT, TEST_COMMAND } from '../support/newProject';
import { cli, folderWith } from '../support/projects';
import { scratchFolder } from '../support/scratch';
import { npm } from './npm';

const COMMANDS = [
  ['check', '--format', 'sarif'],
  ['adr', 'audit-check', '--all', '--json'],
  ['tasks'],
  ['verify', '--base', 'HEAD~5'],
  ['foundation', 'rank'],
  ['prd', 'score', RETURNS_PRD],
  ['triage', 'review', TRIAGE_REPORT],
  ['dossier', 'generate', CODES_SOURCE, '--out', '-'],
  ['report', '--out', '-'],
];

function installGlobally(source) {
  const prefix = ['--global', '--prefix', scratchFolder()];
  npm(scratchFolder(), 'install', ...prefix, '--prefer-offline', '--no-audit', source);
  return join(npm(scratchFolder(), 'root', ...prefix).trim(), 'specwarden');
}

async function assertRunsEveryEngine(installed) {
  const program = join(installed, bin.specwarden);
  const project = demoProject();
  const run = (args, input) =>
    spawnSync(process.execPath, [program, ...args], { cwd: project.root, encoding: 'utf8', input });
  for (const args of COMMANDS) {
    const [{ stdout, status }, expected] = [run(args), await cli(project, ...args)];
    assert.deepEqual([stdout, status], [expected.stdout, expected.exitCode], args.join(' '));
  }
  assert.match(
    run(['mcp'], '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n').stdout,
    /"prd_score"/,
  );
}

/** The working tree as a repository of its own, with nothing built or installed. */
function committedCopy() {
  const copy = folderWith().init();
  const listed = execFileSync(
    'git',
    ['ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    { cwd: repositoryRoot, encoding: 'utf8' },
  );
  for (const path of listed
    .split('\0')
    .filter((each) => each && existsSync(join(repositoryRoot, each))))
    cpSync(join(repositoryRoot, path), join(copy.root, path));
  copy.commit('Specwarden');
  return copy.root;
}

describe('the command line, installed outside the checkout', () => {
  let packed;

  it('runs every engine from npm pack', async () => {
    const folder = scratchFolder();
    const [{ filename, files }] = JSON.parse(
      npm(repositoryRoot, 'pack', '--json', '--silent', '--pack-destination', folder),
    );
    assert.deepEqual(
      files.filter(({ path }) => /^(?:src|test|scripts|media|out)\/|extension\.js/.test(path)),
      [],
    );
    packed = installGlobally(join(folder, filename));
    await assertRunsEveryEngine(packed);
  });

  it('leads from git init to a green ADR', () => {
    const repo = emptyRepository();
    const run = (...args) =>
      spawnSync(process.execPath, [join(packed, bin.specwarden), ...args], {
        cwd: repo.root,
        encoding: 'utf8',
      });
    const complete = () =>
      run('obpi', 'complete', 'OBPI-0.1.0-01', '--run', TEST_COMMAND, '--summary', 'Added sum.');

    run('adr', 'new', 'Add numbers in one place');
    const brief = run('obpi', 'new', 'ADR-0.1.0', 'Write the sum').stdout.trim();
    repo.write({ [brief]: repo.read(brief).replace(/(?<=REQ-0.1.0-01-01: ).*/, REQ_TEXT) });
    repo.commit('Plan the sum');
    assert.match(complete().stderr, /REQ-0.1.0-01-01 has no test/);

    repo.write(FINISHED_WORK).commit('Add the sum');
    assert.match(complete().stderr, /pass 1/);
    repo.commit('Complete the brief');
    const { stdout, status } = run('adr', 'audit-check', 'ADR-0.1.0', '--strict');
    assert.match(stdout, /^PASS .*Audit passed/);
    assert.deepEqual(
      [status, JSON.parse(run('check', '--format', 'json').stdout).findings],
      [0, []],
    );
  });

  it('runs every engine from a git URL', async () => {
    const source = committedCopy();
    const folder = installGlobally(`git+${pathToFileURL(source)}`);
    rmSync(source, { recursive: true });
    await assertRunsEveryEngine(folder);
  });
});
