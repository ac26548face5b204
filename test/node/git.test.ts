import assert from 'node:assert/strict';
import { chmodSync, renameSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Project } from '../../src/core/project/project';
import { Git } from '../../src/node/git/run';
import { createHost } from '../../src/node/host';
import { demoProject } from '../support/demo';
import { CODE_TESTS, CODES_SOURCE } from '../support/demoPaths';
import { withStandIn } from '../support/gitStandIn';
import { DRAFT, PRD } from '../support/prds';
import { check, cli, folderWith, open, runtime } from '../support/projects';
import { scratchFolder } from '../support/scratch';

const isMarkdown = (path) => path.endsWith('.md');
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));

async function withVariables(variables, act) {
  const before = process.env;
  process.env = { ...before, ...variables };
  try {
    return await act();
  } finally {
    process.env = before;
  }
}

describe("the list of a project's files", () => {
  function repository() {
    const sandbox = folderWith({
      '.gitignore': 'build/\nNotes.md\n*.tmp.md\n',
      ...empty('tests/build/tracked.md', 'tests/build/loose.md', 'build/out.md'),
      ...empty('notes.md', 'private/a.md', 'mine.md', 'new/deep/a.md', 'new/deep/a.tmp.md'),
    }).init();
    sandbox.git('config', 'core.ignoreCase', 'false');
    sandbox.git('add', '--force', 'tests/build/tracked.md');
    sandbox.write({ '.git/info/exclude': 'private/\n', '.git/global': 'mine.md\n' });
    sandbox.git('config', 'core.excludesFile', join(sandbox.root, '.git/global'));
    return sandbox;
  }

  it("is git's own", () => {
    const sandbox = repository();
    const listed = sandbox.git('ls-files', '--cached', '--others', '--exclude-standard', '*.md');
    assert.deepEqual(open(sandbox).paths(isMarkdown), listed.split('\n').sort());
    assert.deepEqual(listed.split('\n').sort(), [
      'new/deep/a.md',
      'notes.md',
      'tests/build/tracked.md',
    ]);
  });

  it("is git's own below the top of the repository, and in a repository inside it", () => {
    const sandbox = repository();
    assert.deepEqual(open({ root: join(sandbox.root, 'tests') }).paths(isMarkdown), [
      'build/tracked.md',
    ]);
    const outer = folderWith({ '.gitignore': 'notes.md\n' }).init();
    renameSync(sandbox.root, join(outer.root, 'inner'));
    assert.deepEqual(open(outer).paths(isMarkdown), [
      'inner/mine.md',
      'inner/new/deep/a.md',
      'inner/notes.md',
      'inner/tests/build/tracked.md',
    ]);
  });

  it('follows .gitignore alone where git may not run', () => {
    const host = createHost(repository().root, runtime, { isTrusted: false });
    assert.deepEqual(new Project(host).paths(isMarkdown), [
      'mine.md',
      'new/deep/a.md',
      'notes.md',
      'private/a.md',
    ]);
  });

  it('is known to be outdated once an ignored file is added by force', () => {
    const sandbox = repository();
    const project = open(sandbox);
    assert.equal(project.isListingOutdated(), false);
    sandbox.git('add', '--force', 'build/out.md');
    assert.equal(project.isListingOutdated(), true);
  });

  it('decides which footnotes cite an ignored file', async () => {
    const cited = ['tests/build/tracked.md', 'notes.md', 'private/a.md', 'mine.md', 'build/no.md'];
    const footnotes = cited.map((path, index) => `[^${index}]: [Source](../${path})`);
    const sandbox = repository().write({ [PRD]: `${DRAFT}\n${footnotes.join('\n\n')}\n` });
    assert.deepEqual(
      (await check(sandbox)).findings
        .filter(({ rule }) => rule === 'prd/scratch-footnote')
        .map(({ message }) => /cites \.\.\/(.*), which is ignored/.exec(message)[1]),
      ['private/a.md', 'mine.md', 'build/no.md'],
    );
  });
});

describe("git's environment", () => {
  it('keeps configuration, such as safe.directory, for every kind of call', async () => {
    const git = new Git(folderWith().init().root);
    const args = ['config', 'safe.directory'];
    const variables = {
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'safe.directory',
      GIT_CONFIG_VALUE_0: '/a',
    };
    const answers = await withVariables(variables, async () => {
      const all = [await git.text(args), git.textNow(args)];
      await git.stream(args, undefined, (lines) => all.push(lines));
      return all;
    });
    assert.deepEqual(answers, ['/a\n', '/a\n', '/a\n']);
  });

  it("gives the same dossier under the variables of a worktree's hook", async () => {
    const main = folderWith().init();
    demoProject().git('clone', '.', join(main.root, 'app'));
    renameSync(join(main.root, 'app/.git'), join(scratchFolder(), 'git'));
    main.commit('Add the app');
    const top = join(scratchFolder(), 'work');
    main.git('worktree', 'add', '--detach', top);
    const dossier = () =>
      cli({ root: join(top, 'app') }, 'dossier', 'generate', CODES_SOURCE, '--out', '-');
    const gitFolder = join(main.root, '.git/worktrees/work');
    const hook = {
      GIT_DIR: gitFolder,
      GIT_INDEX_FILE: join(gitFolder, 'index'),
      GIT_LITERAL_PATHSPECS: '1',
      GIT_DIFF_OPTS: '-u9',
      SPECWARDEN_CACHE_DIR: scratchFolder(),
    };
    assert.deepEqual(await withVariables(hook, dossier), await dossier());
  });

  it('reads the index that a commit is being made from, in that repository alone', async () => {
    const [own, other] = [1, 2].map(() => folderWith(empty('a')).init());
    for (const sandbox of [own, other]) sandbox.git('add', 'a');
    const pending = join(own.root, '.git/next-index.lock');
    renameSync(join(own.root, '.git/index'), pending);
    other.git('mv', 'a', 'b');
    const staged = await withVariables({ GIT_INDEX_FILE: pending }, () =>
      Promise.all([own, other].map(({ root }) => new Git(root).text(['ls-files']))),
    );
    assert.deepEqual(staged, ['a\n', 'b\n']);
  });

  withStandIn("never runs a project's own git, though the working folder is searched", async () => {
    const { root } = folderWith({ git: '#!/bin/sh\necho planted\n' });
    chmodSync(join(root, 'git'), 0o755);
    const variables = { PATH: `.${delimiter}${process.env.PATH}` };
    const output = await withVariables(variables, () => new Git(root).text(['version']));
    assert.match(output, /^git version/);
  });
});

describe('a test file whose name has another case on disk than in git', () => {
  (process.platform === 'linux' ? it : it.skip)('keeps its history', async () => {
    const project = demoProject();
    const expected = (await check(project)).findings.filter(({ file }) => file === CODE_TESTS);
    const onDisk = CODE_TESTS.replace('codes', 'Codes');
    renameSync(join(project.root, CODE_TESTS), join(project.root, onDisk));
    // As on macOS, git sees no deletion.
    project.git('update-index', '--skip-worktree', CODE_TESTS);
    assert.notDeepEqual(expected, []);
    assert.deepEqual(
      (await check(project)).findings.filter(({ file }) => file === onDisk),
      expected.map((finding) => ({ ...finding, file: onDisk })),
    );
  });
});
