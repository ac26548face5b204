import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '../../scripts/paths';
import { checkProject } from '../../src/core/service/check';
import { demoProject } from '../support/demo';
import { CODE_TESTS, CODES_SOURCE, RETURNS_PRD, TRIAGE_REPORT } from '../support/demoPaths';
import { gitStandIn, withStandIn } from '../support/gitStandIn';
import { nygard } from '../support/plainAdrs';
import { check, cli, folderWith, open } from '../support/projects';
import { scratchFolder, scratchRoot } from '../support/scratch';

/** The built command, as a process of its own. */
function run({ root }, env = {}, args = ['check', '--format', 'json']) {
  return new Promise((resolve) => {
    const options = { cwd: root, env: { ...process.env, ...env } };
    execFile(
      process.execPath,
      [join(repositoryRoot, 'dist', 'cli.js'), ...args],
      options,
      (_, stdout) => resolve(JSON.parse(stdout)),
    );
  });
}

const under = (rule, { findings }) => findings.filter((finding) => finding.rule === rule);
const areasOf = ({ findings }) =>
  [...new Set(findings.map(({ rule }) => rule.split('/')[0]))].sort();

function assertCarriesOnWithoutHistory(result, cause) {
  assert.match(under('audit/history-unavailable', result)[0].message, cause);
  assert.match(under('tasks/history-unavailable', result)[0].message, cause);
  assert.deepEqual(areasOf(result), ['audit', 'prd', 'tasks', 'triage']);
}

describe('faults', () => {
  let expected;
  before(async () => (expected = (await check(demoProject())).findings));

  describe('of git', () => {
    it('missing', async () => {
      assertCarriesOnWithoutHistory(
        await run(demoProject(), { PATH: scratchFolder() }),
        /git is not installed/,
      );
    });

    withStandIn('hanging', async () => {
      const env = { PATH: gitStandIn('exec sleep 600').PATH, SPECWARDEN_GIT_TIMEOUT: '0.5' };
      assertCarriesOnWithoutHistory(await run(demoProject(), env), /did not answer in 0.5 seconds/);
    });

    it('locked', async () => {
      const project = demoProject().write({
        '.git/index.lock': '',
        '.git/HEAD.lock': '',
        '.git/refs/heads/main.lock': '',
      });
      assert.deepEqual((await check(project)).findings, expected);
      assert.deepEqual((await check(project, '--since', 'HEAD')).findings, []);
      project.replace(CODES_SOURCE, '72', '48');
      assert.equal(
        (await cli(project, 'dossier', 'generate', 'diff:working', '--out', '-')).exitCode,
        0,
      );
    });

    it('with no commits yet', async () => {
      const project = demoProject();
      rmSync(join(project.root, '.git'), { recursive: true });
      assertCarriesOnWithoutHistory(await check(project.init()), /no commits yet/);
    });
  });

  describe('that are none:', () => {
    it('a worktree', async () => {
      const root = join(scratchFolder(), 'work');
      demoProject().git('worktree', 'add', '--detach', root);
      assert.deepEqual((await check({ root })).findings, expected);
    });

    it('a project that is a submodule', async () => {
      const outer = folderWith().init();
      outer.git(
        '-c',
        'protocol.file.allow=always',
        'submodule',
        'add',
        demoProject().root,
        'lockers',
      );
      outer.commit('Add the lockers');
      assert.deepEqual(
        (await check(outer)).findings,
        expected.map((each) => ({ ...each, file: `lockers/${each.file}` })),
      );
    });

    it('tests in a submodule, which count but are not called late', async () => {
      const tests = folderWith({
        'test_more.py': '@covers("REQ-0.1.0-02-02")\ndef test_frees():\n    assert frees()\n',
      }).init();
      tests.commit('Test');
      const project = demoProject();
      project.git(
        '-c',
        'protocol.file.allow=always',
        'submodule',
        'add',
        tests.root,
        'tests/shared',
      );
      project.commit('Share tests');
      const result = await check(project);
      assert.deepEqual(under('audit/uncovered-req', result), []);
      assert.deepEqual(
        result.findings
          .filter(({ file }) => file.startsWith('tests/shared'))
          .map(({ message }) => message),
        [
          'This tag could not be checked for backfill: tests/shared is a submodule, with a history of its own.',
        ],
      );
    });

    it('a project below the top of its repository, under whose ignore files it lies', async () => {
      const files = {
        'app/specwarden.json': '{}',
        'app/adr/0001-a.md': nygard(1),
        'app/site/adr/0001-a.md': nygard(1),
      };
      const countWith = async (ignored) =>
        (
          await check({
            root: join(folderWith({ ...files, '.gitignore': ignored }).init().root, 'app'),
          })
        ).checked.adr;
      assert.deepEqual(
        [await countWith(''), await countWith('/app/site'), await countWith('app/')],
        [2, 1, 2],
      );
    });

    it('links that lead in a circle', async () => {
      const project = demoProject();
      symlinkSync(project.root, join(project.root, 'docs', 'up'), 'junction');
      symlinkSync('self.md', join(project.root, 'docs', 'self.md'));
      assert.deepEqual((await check(project)).findings, expected);
    });

    it('spaces, accents, a leading dash and brackets in names', async () => {
      const project = demoProject(join(scratchFolder(), '-é [1] & 名'));
      const [tests, prd] = ['tests/-test [ü] codes.py', '-my prd é.md'];
      project.git('mv', '--', CODE_TESTS, tests);
      project.git('mv', '--', RETURNS_PRD, prd);
      project.commit('Rename');
      const renamed = { [CODE_TESTS]: tests, [RETURNS_PRD]: prd };
      for (const [before, after] of Object.entries(renamed))
        assert.deepEqual(
          (await check(project, '--', after)).findings,
          expected.filter(({ file }) => file === before).map((each) => ({ ...each, file: after })),
        );
      const { stdout } = await cli(project, 'dossier', 'generate', '--json', '--', tests);
      assert.equal(JSON.parse(stdout).exit_reason, 'package_generated');
    });

    it("Windows's separators, on the command line and in the configuration", async () => {
      const project = demoProject().write({
        'specwarden.json': JSON.stringify({ paths: { adrs: ['.\\docs\\design\\adr\\'] } }),
      });
      assert.deepEqual((await check(project)).findings, expected);
      const typed = `.\\${TRIAGE_REPORT.replaceAll('/', '\\')}`;
      assert.deepEqual(
        await cli(project, 'triage', 'review', typed),
        await cli(project, 'triage', 'review', TRIAGE_REPORT),
      );
    });
  });

  (process.geteuid ? it : it.skip)(
    'a file and a folder that may not be read are named, and the rest is checked',
    async () => {
      const project = folderWith({
        'adr/0001-a.md': nygard(1),
        'adr/0002-b.md': nygard(2),
        'shut/0001-c.md': nygard(1),
      });
      const modes = [
        [scratchRoot, 0o755],
        [project.root, 0o755],
        [join(project.root, 'adr/0002-b.md'), 0],
        [join(project.root, 'shut'), 0],
      ];
      for (const [path, mode] of modes) chmodSync(path, mode);
      // Nothing is shut to root.
      const user = process.geteuid();
      process.seteuid(user || 65534);
      const { checked, findings } = await checkProject(open(project)).finally(() => {
        process.seteuid(user);
        chmodSync(join(project.root, 'shut'), 0o755);
      });
      assert.deepEqual(
        [checked.adr, ...findings.map(({ location, message }) => `${location.path}: ${message}`)],
        [
          1,
          'adr/0002-b.md: This file cannot be read: permission denied.',
          'shut: This folder cannot be read: permission denied. Nothing in it was checked.',
        ],
      );
    },
  );

  describe('of the cache', () => {
    it('corrupt', async () => {
      const [project, env] = [demoProject(), { SPECWARDEN_CACHE_DIR: scratchFolder() }];
      await run(project, env);
      const files = readdirSync(env.SPECWARDEN_CACHE_DIR);
      assert.ok(files.length > 1);
      for (const [index, name] of files.entries())
        writeFileSync(
          join(env.SPECWARDEN_CACHE_DIR, name),
          index % 2 ? '' : Buffer.alloc(999, 0xfe),
        );
      assert.deepEqual((await run(project, env)).findings, expected);
    });

    it('shared by processes that run at once', async () => {
      const [project, env] = [demoProject(), { SPECWARDEN_CACHE_DIR: scratchFolder() }];
      const results = [
        ...(await Promise.all([1, 2, 3].map(() => run(project, env)))),
        await run(project, env),
      ];
      for (const { findings } of results) assert.deepEqual(findings, expected);
      assert.deepEqual(
        readdirSync(env.SPECWARDEN_CACHE_DIR).filter((name) => !name.endsWith('.cache')),
        [],
      );
    });
  });
});
