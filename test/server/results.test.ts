import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { report, testCase } from '../support/junit';
import { LanguageClient } from '../support/languageClient';
import { ADR_FILE, BRIEF_FILE, completedProject, OBPI, REQ } from '../support/projects';

const TEST_FILE = 'tests/test_index.py';
const SOURCE = `@covers("${REQ}")\ndef test_finds():\n    assert find("cat") == [1]\n`;
const REPORT = 'build/reports/junit.xml';

describe('test results in the editor', () => {
  let client;
  afterEach(() => client.stop());

  it('follow an ignored report as it is written, rewritten and deleted, and follow typing', async () => {
    const project = completedProject()
      .init()
      .write({
        '.gitignore': 'build/\n',
        'specwarden.json': JSON.stringify({ paths: { results: ['build/reports'] } }),
        [TEST_FILE]: SOURCE,
      });
    client = await LanguageClient.start([project.root]);
    const run = (outcome) =>
      project.write({ [REPORT]: report(testCase('tests.test_index', 'test_finds', outcome)) });

    const shows = (state, severity = undefined) =>
      eventually(async () => {
        const [, lens] = await client.ask('codeLens', BRIEF_FILE);
        const [node] = (await client.tree('audit', client.uri(''), ADR_FILE, OBPI, REQ)).nodes;
        const hover = await client.ask('hover', TEST_FILE, {
          position: { line: 0, character: 12 },
        });
        for (const text of [lens.command.title, node.description, hover.contents.value])
          assert.ok(text.includes(state), text);
        const finding = client.findings().find(({ rule }) => rule === 'audit/failing-test');
        assert.equal(finding?.severity, severity);
      });

    await shows('not run');
    run('passed');
    await client.filesChanged('created', 'build');
    await shows('passed');
    run('failed');
    await client.filesChanged('changed', REPORT);
    await shows('failed', 'error');
    await client.type(TEST_FILE, SOURCE.replace('[1]', '[2]'));
    await shows('outdated', 'warning');
    await client.type(TEST_FILE, SOURCE);
    await shows('failed', 'error');
    rmSync(join(project.root, REPORT));
    await client.filesChanged('deleted', REPORT);
    await shows('not run');
    run('skipped');
    await client.filesChanged('created', REPORT);
    await shows('skipped');
  });
});
