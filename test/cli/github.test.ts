import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { repositoryRoot } from '../../scripts/paths';
import { Sandbox } from '../../scripts/sandbox/sandbox';
import { demoProject } from '../support/demo';
import { RETURNS_PRD } from '../support/demoPaths';
import { nygard } from '../support/plainAdrs';
import { check, cli, folderWith } from '../support/projects';

const ADR = 'doc/adr/0001-oil.md';
const BAD_DATE = nygard(1).replace('2026-03-02', '2026-13-45');

const printed = async (project, format, ...paths) =>
  (await cli(project, 'check', '--format', format, ...paths)).stdout;
const sarifRun = async (project, ...paths) =>
  JSON.parse(await printed(project, 'sarif', ...paths)).runs[0];
const alertIds = async (project) =>
  (await sarifRun(project)).results.map(
    ({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash,
  );

describe('check on GitHub', () => {
  it("puts each annotation's place and rule in its message, which is all that the log shows", async () => {
    const demo = demoProject();
    const messages = (await printed(demo, 'github')).match(/(?<=^::[^:]+::).*/gm);
    assert.deepEqual(
      messages.map(decodeURIComponent),
      (await check(demo)).findings.map(
        ({ file, line, column, message, rule }) =>
          `${file}:${line}:${column}: ${message} [${rule}]`,
      ),
    );
  });

  it('describes each SARIF rule in full, within what code scanning takes', async () => {
    const { rules } = (await sarifRun(demoProject())).tool.driver;
    assert.ok(rules.length > 0);
    for (const { shortDescription, fullDescription, help } of rules) {
      assert.equal(fullDescription.text, `${shortDescription.text} ${help.text}`);
      assert.ok(fullDescription.text.length <= 1024);
    }
  });

  it('gives each alert an id of its own, which lasts when lines move', async () => {
    const demo = demoProject().write({ [ADR]: BAD_DATE, 'doc/adr/0002-oil.md': BAD_DATE });
    demo.write({ 'tests/test_twice.py': '# @covers REQ-0.1.0-09-09\n'.repeat(2) });
    const { results } = await sarifRun(demo);
    const ids = await alertIds(demo);
    assert.equal(new Set(ids).size, results.length);
    assert.ok(ids.some((id) => id.endsWith(':2')));
    for (const { partialFingerprints } of results)
      assert.match(partialFingerprints['specwarden/v1'], /^[\da-f]{8}$/);

    demo.replace(RETURNS_PRD, '\n## ', '\n\n\n## ').replace(ADR, '\nDate', '\n\nDate');
    assert.deepEqual(await alertIds(demo), ids);
  });

  describe('gives paths from the top of the repository', () => {
    const { GITHUB_WORKSPACE } = process.env;
    afterEach(() => {
      if (GITHUB_WORKSPACE === undefined) delete process.env.GITHUB_WORKSPACE;
      else process.env.GITHUB_WORKSPACE = GITHUB_WORKSPACE;
    });

    const layouts = {
      'for a project in a subfolder': { clones: [''], project: 'api', shown: 'api/' },
      'when checkout has a path': { clones: ['app'], project: 'app', shown: '' },
      'with both': { clones: ['app'], project: 'app/api', shown: 'api/' },
      'when run above the checkout': {
        clones: ['app'],
        project: 'app/api',
        from: '',
        shown: 'api/',
      },
      'when given the checkout': {
        clones: ['app'],
        project: 'app',
        from: '',
        paths: ['app'],
        shown: '',
      },
      'for a checkout inside another': { clones: ['', 'app'], project: 'app', shown: '' },
      'when checkout downloaded an archive': { clones: [], project: 'api', shown: 'api/' },
    };
    for (const name of Object.keys(layouts))
      it(name, async () => {
        const { clones, project, from = project, paths = [], shown } = layouts[name];
        const job = folderWith({
          [`${project}/${ADR}`]: BAD_DATE,
          [`${project}/specwarden.json`]: '{}',
        });
        for (const clone of clones) new Sandbox(join(job.root, clone)).init();
        process.env.GITHUB_WORKSPACE = job.root;

        const step = { root: join(job.root, from) };
        const [{ locations }] = (await sarifRun(step, ...paths)).results;
        assert.equal(locations[0].physicalLocation.artifactLocation.uri, shown + ADR);
        const annotations = await printed(step, 'github', ...paths);
        assert.equal(/file=([^,]*)/.exec(annotations)[1], shown + ADR);
      });
  });

  it('has a recipe that may upload its SARIF, and does so after errors too', () => {
    const page = readFileSync(join(repositoryRoot, 'docs', 'ci.md'), 'utf8');
    const recipe = page.split('```').find((block) => /^yaml[^]*upload-sarif/.test(block));
    const { permissions, steps } = parse(recipe.slice('yaml'.length)).jobs.specs;
    assert.equal(permissions['security-events'], 'write');
    const sarifSteps = steps.filter(({ run, uses }) => (run ?? uses).includes('sarif'));
    assert.deepEqual(
      sarifSteps.map((step) => step.if),
      ['always()', 'always()'],
    );
  });
});
