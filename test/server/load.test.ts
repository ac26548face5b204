import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { createLargeProject } from '../bench/largeProject';
import { demoProject } from '../support/demo';
import { eventually } from '../support/eventually';
import { gitStandIn, withStandIn } from '../support/gitStandIn';
import { LanguageClient } from '../support/languageClient';
import { check } from '../support/projects';
import { scratchFolder } from '../support/scratch';

/** Longer than any wait of the server's, so that whatever was due has happened. */
const QUIET_MS = 1500;

describe('the language server under load', function () {
  this.timeout(120_000);
  let client;
  afterEach(() => client?.stop());

  withStandIn(
    'takes a switch of 1,000 files as one update, with a handful of git processes',
    async () => {
      const project = createLargeProject(scratchFolder(), 1);
      const paths = project.git('ls-files', 'docs/design', 'docs/notes', 'tests').split('\n');
      project.git('switch', '--create', 'other');
      project
        .write(Object.fromEntries(paths.map((path) => [path, `\n${project.read(path)}`])))
        .commit('Move every line');
      const git = gitStandIn();
      client = await LanguageClient.start([project.root], { env: { PATH: git.PATH } });
      const [updates, calls] = [client.updates, git.calls()];

      project.git('switch', 'main');
      for (let from = 0; from < paths.length; from += 300) {
        await client.filesChanged('changed', ...paths.slice(from, from + 300));
        await setTimeout(100);
      }
      const { findings } = await check(project);
      await eventually(() => assert.deepEqual(client.findings(), findings));
      await setTimeout(QUIET_MS);
      assert.ok(paths.length >= 1000);
      assert.equal(client.updates - updates, 1);
      assert.ok(git.calls() - calls <= 12, `${git.calls() - calls} processes`);
    },
  );

  withStandIn('does nothing while idle, or while a build writes to an ignored folder', async () => {
    const [project, git] = [demoProject(), gitStandIn()];
    client = await LanguageClient.start([project.root], { env: { PATH: git.PATH } });
    const before = [client.updates, git.calls()];
    project.write({ 'tests/__pycache__/test_codes.pyc': '' });
    await client.filesChanged('created', 'tests/__pycache__/test_codes.pyc');
    await setTimeout(QUIET_MS);
    assert.deepEqual([client.updates, git.calls()], before);
  });
});
