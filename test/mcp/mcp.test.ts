import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import Ajv2020 from 'ajv/dist/2020';
import { repositoryRoot } from '../../scripts/paths';
import { demoProject } from '../support/demo';
import { ALARM_TASKS, CODES_SOURCE, RETURNS_PRD, TRIAGE_REPORT } from '../support/demoPaths';
import { report, testCase } from '../support/junit';
import { PUBLISHED } from '../support/prds';
import { cli, folderWith } from '../support/projects';

describe('specwarden mcp', () => {
  const client = new Client({ name: 'test', version: '1' });
  let project;

  before(async () => {
    project = demoProject();
    const args = [join(repositoryRoot, 'dist', 'cli.js'), 'mcp'];
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args,
        cwd: project.root,
        env: process.env,
      }),
    );
    // From here on the client holds each result to its tool's output schema.
    await client.listTools();
  });
  after(() => client.close());

  const call = (name, args = {}) => client.callTool({ name, arguments: args });
  const result = async (name, args) => {
    const { structuredContent, content } = await call(name, args);
    assert.ok(structuredContent, content[0].text);
    return structuredContent;
  };
  const printed = async (...args) => JSON.parse((await cli(project, ...args)).stdout);

  it('lists its tools, all read-only and typed', async () => {
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name }) => name),
      [
        'check',
        'verify',
        'tasks',
        'audit',
        'tests',
        'rank',
        'prd_score',
        'triage_review',
        'dossier',
      ],
    );
    assert.ok(
      tools.every(({ annotations, outputSchema }) => annotations.readOnlyHint && outputSchema),
    );
  });

  it("gives every schema in the protocol's default dialect, 2020-12", async () => {
    const { tools } = await client.listTools();
    const ajv = new Ajv2020({ allowUnionTypes: true, validateFormats: false });
    for (const { name, inputSchema, outputSchema } of tools)
      for (const schema of [inputSchema, outputSchema]) {
        assert.equal(schema.$schema, undefined, name);
        assert.doesNotMatch(JSON.stringify(schema), /draft-07|#\/definitions\//, name);
        ajv.compile(schema);
      }
    const fitsCheck = ajv.compile(tools.find(({ name }) => name === 'check').outputSchema);
    assert.deepEqual([fitsCheck(await result('check')), fitsCheck({})], [true, false]);
  });

  it('answers about tasks as the command does, and keeps a false tick within any limit', async () => {
    assert.deepEqual(await result('tasks'), { ...(await printed('tasks', '--json')), omitted: 0 });
    const { lists, omitted } = await result('tasks', { limit: 1 });
    assert.deepEqual(
      [lists[0].tasks.map(({ id, state }) => `${id} ${state}`), omitted],
      [['T005 contradicted'], 6],
    );
  });

  it('blocks an invented task, and says what to do next', async () => {
    const original = project.read(ALARM_TASKS);
    project.write({
      [ALARM_TASKS]: `${original}- [x] T099 Implement snoozing in lockers/snooze.py\n`,
    });
    try {
      const answer = await result('verify');
      assert.deepEqual(answer, { ...(await printed('verify', '--format', 'json')), omitted: 0 });
      assert.equal(answer.verdict, 'blocked');
      assert.match(answer.next_steps[0], /"lockers\/snooze.py" does not exist.*or untick the task/);
    } finally {
      project.write({ [ALARM_TASKS]: original });
    }
    assert.equal((await result('verify')).verdict, 'empty');
  });

  for (const [tool, args, command] of [
    ['audit', { adr: 'ADR-0.1.0' }, ['adr', 'audit-check', 'ADR-0.1.0', '--json']],
    ['rank', {}, ['foundation', 'rank', '--format', 'json']],
    ['prd_score', { file: RETURNS_PRD }, ['prd', 'score', RETURNS_PRD, '--json']],
    ['triage_review', { report: TRIAGE_REPORT }, ['triage', 'review', TRIAGE_REPORT, '--json']],
  ])
    it(`${tool} answers as its command does`, async () =>
      assert.deepEqual(await result(tool, args), await printed(...command)));

  it('reads the test reports that it is given, inside the project only', async () => {
    const failed = testCase('tests.test_codes.CodesTest', 'test_code_works_once', 'failed');
    project.write({ 'junit.xml': report(failed) });
    const { verdict } = await result('audit', { adr: 'ADR-0.1.0', results: ['junit.xml'] });
    assert.match(verdict.summary, /1 failing test/);
    const { findings } = await result('check', { results: ['junit.xml'] });
    assert.ok(findings.some(({ rule }) => rule === 'audit/failing-test'));
    assert.match((await call('check', { results: ['../junit.xml'] })).content[0].text, /outside/);
    project.git('clean', '-fq', 'junit.xml');
  });

  it('check gives errors first, and counts what it leaves out', async () => {
    const { findings } = await printed('check', '--format', 'json');
    const errors = findings.filter(({ severity }) => severity === 'error');
    const { findings: given, omitted } = await result('check', { limit: errors.length });
    assert.deepEqual([given, omitted], [errors, findings.length - errors.length]);
  });

  it('tests gives those that are not sound first, and counts what it leaves out', async () => {
    project.write({ 'tests/zz/test_last.py': 'def test_a(): assert f()\ndef test_b(): pass\n' });
    const { tests, omitted } = await result('tests', { paths: ['tests/zz'], limit: 1 });
    const [, hollow] = (await printed('tests', 'tests/zz', '--json')).tests;
    project.git('clean', '-fdq', 'tests/zz');
    assert.deepEqual([tests, omitted, hollow.strength], [[hollow], 1, 'cannot-fail']);
  });

  it('dossier gives every verdict, and writes no file', async () => {
    const { exit_reason, tiers } = await result('dossier', { target: CODES_SOURCE, rows: 1 });
    assert.equal(exit_reason, 'package_generated');
    assert.equal(
      Object.values(tiers).filter(({ verdict, rows }) => verdict && rows.length <= 1).length,
      15,
    );
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it('sees what the agent has just written', async () => {
    project.write({
      'docs/specs/labels.md': PUBLISHED.replace('the locker shall', 'the user shall'),
    });
    const { findings } = await result('check', { paths: ['docs/specs/labels.md'] });
    assert.ok(findings.some(({ rule }) => rule === 'prd/shall-subject'));
  });

  it('refuses a path outside the project, however it is written', async () => {
    const outside = folderWith({ 'prd.md': PUBLISHED }).root;
    symlinkSync(outside, join(project.root, 'linked'), 'junction');
    for (const path of [join(outside, 'prd.md'), '../prd.md', '..\\missing.md', 'linked/prd.md'])
      for (const [tool, args] of [
        ['check', { paths: [path] }],
        ['prd_score', { file: path }],
        ['prd_score', { file: RETURNS_PRD, prior: path }],
        ['triage_review', { report: TRIAGE_REPORT, issues: path }],
        ['dossier', { target: `${path}:1` }],
      ]) {
        const { isError, content } = await call(tool, args);
        assert.ok(isError, `${tool} ${path}`);
        assert.match(content[0].text, /is outside the project, and is refused\.$/);
      }
  });

  it('quotes nothing from a file that a link in the project leads out to', async () => {
    const outside = folderWith({
      'prd.md': PUBLISHED.replace('the locker shall', 'the user shall'),
    });
    symlinkSync(join(outside.root, 'prd.md'), join(project.root, 'docs', 'link.md'));
    const { findings } = await result('check');
    assert.deepEqual(
      findings.filter(({ file }) => file === 'docs/link.md').map(({ message }) => message),
      ['This file cannot be read: it is outside the project.'],
    );
    assert.match(
      (await call('prd_score', { file: CODES_SOURCE })).content[0].text,
      /is source code/,
    );
  });

  it('answers a bad request with its cause, and goes on', async () => {
    assert.match((await call('audit', { adr: 'ADR-9.9.9' })).content[0].text, /ADR-9\.9\.9/);
    assert.ok((await call('prd_score', { path: RETURNS_PRD })).isError);
    assert.equal((await result('rank')).rank_input.length, 3);
  });
});
