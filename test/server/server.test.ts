import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import markdownIt from 'markdown-it';
import { DiagnosticSeverity } from 'vscode-languageserver';
import { demoProject } from '../support/demo';
import {
  CLOCK_ADR,
  CODE_TESTS,
  CODES_ADR,
  EXPIRY_BRIEF,
  INSIGHTS,
  REMINDER_TESTS,
  RETURNS_PRD,
} from '../support/demoPaths';
import { eventually } from '../support/eventually';
import { LanguageClient } from '../support/languageClient';
import { check, cli, completedProject, folderWith } from '../support/projects';

describe('the language server', () => {
  let demo, client;
  const start = async (roots = [demo.root], options = {}) =>
    (client = await LanguageClient.start(roots, options));
  beforeEach(() => (demo = demoProject()));
  afterEach(() => client.stop());

  async function agreesWithCheck() {
    const { findings } = await check(demo);
    await eventually(() => assert.deepEqual(client.findings(), findings));
    return findings;
  }
  const placesOf = (name) =>
    client
      .findings()
      .filter(({ rule }) => rule === name)
      .map(({ file, line }) => `${file}:${line}`);

  /** The hover over some text, rendered to HTML as an editor would. */
  async function hoverHtml(path, needle, text = demo.read(path)) {
    const before = text.slice(0, text.indexOf(needle) + 1).split('\n');
    const position = { line: before.length - 1, character: before.at(-1).length };
    const hover = await client.ask('hover', path, { position });
    const renderer = Object.assign(markdownIt({ html: true, linkify: true }), {
      validateLink: () => true,
    });
    return hover && renderer.render(hover.contents.value);
  }
  const hoverText = async (...args) =>
    (await hoverHtml(...args))
      .replace(/<[^>]*>/g, '')
      .replace(/\s+/g, ' ')
      .trim();

  describe('diagnostics', () => {
    it('equal the findings of check, as files change, appear and go', async () => {
      await start();
      const { length } = await agreesWithCheck();
      assert.ok(length > 0);

      demo.replace(EXPIRY_BRIEF, 'The suite is green.', 'TBD');
      await client.filesChanged('changed', EXPIRY_BRIEF);
      assert.equal((await agreesWithCheck()).length, length + 1);

      rmSync(join(demo.root, 'notifier'), { recursive: true });
      await client.filesChanged('deleted', 'notifier');
      demo.write({
        'tests/test_new.py': '# @covers REQ-0.1.0-09-09',
        'specwarden.json': '{"rules": {"audit/uncovered-req": "off"}}',
      });
      await client.filesChanged('created', 'tests/test_new.py');
      await client.filesChanged('changed', 'specwarden.json');
      await agreesWithCheck();
      assert.deepEqual(placesOf('audit/unknown-req'), ['tests/test_new.py:1']);
    });

    it('give uncovered REQs as hints, until the project raises that rule', async () => {
      await start();
      assert.deepEqual(client.severitiesOf('audit/uncovered-req'), [DiagnosticSeverity.Hint]);

      demo.write({ 'specwarden.json': '{"rules": {"audit/uncovered-req": "warning"}}' });
      await client.filesChanged('changed', 'specwarden.json');
      await eventually(() =>
        assert.deepEqual(client.severitiesOf('audit/uncovered-req'), [DiagnosticSeverity.Warning]),
      );
    });

    it('follow unsaved text, and go back when it is discarded', async () => {
      await start();
      await client.type(CODE_TESTS, `\n\n${demo.read(CODE_TESTS)}`);
      await eventually(() =>
        assert.deepEqual(placesOf('audit/covers-backfill'), [`${CODE_TESTS}:21`]),
      );
      await client.close(CODE_TESTS);
      await agreesWithCheck();
    });

    it('follow a commit, although no file of the project changes', async () => {
      demo.replace(CODE_TESTS, '"000000"', 'expired_code()');
      await start();
      assert.equal(placesOf('audit/covers-backfill').length, 1);
      demo.commit('Test expiry for real');
      await eventually(() => assert.deepEqual(placesOf('audit/covers-backfill'), []));
    });

    it('keep the projects of a workspace apart', async () => {
      const other = completedProject();
      await start([demo.root, other.root]);
      assert.equal(client.findings().length, (await check(demo)).findings.length + 2);
      assert.equal((await client.tree('audit')).nodes.length, 2);
    });
  });

  describe('stays within bounds', () => {
    it('in Restricted Mode, where all but the checks on history carry on', async () => {
      await start([demo.root], { isTrusted: false });
      const [unavailable] = client
        .findings()
        .filter(({ rule }) => rule === 'audit/history-unavailable');
      assert.match(unavailable.message, /until you trust this workspace/);
      assert.equal(placesOf('audit/missing-brief').length, 1);
    });

    it('in a folder with no specs, where it is silent', async () => {
      await start([folderWith({ 'README.md': '---\na: b: c\n---\nADR-0.1.0' }).root]);
      assert.deepEqual(
        [client.status.hasSpecs, client.findings(), (await client.tree('audit')).nodes],
        [false, [], []],
      );
    });
  });

  describe('hovers', () => {
    beforeEach(() => start());

    it('explain a flagged tag and an excused one', async () => {
      const sha = demo.git('log', '-1', '--format=%h', '--', REMINDER_TESTS);
      const late = await hoverText(REMINDER_TESTS, '@covers REQ-0.2.0-01-02');
      assert.match(
        late,
        new RegExp(
          `^Late\\..* Tagged: ${sha} on 2026-04-12.* Receipt: OBPI-0.2.0-01 on 2026-03-22.* Gap: 8 commits and 21 days after`,
        ),
      );
      assert.match(
        await hoverText(CODE_TESTS, 'REQ-0.1.0-01-01'),
        /^Excused\. It was written together with its file\./,
      );
    });

    it('give the title, state and tests of an ADR, an OBPI and a REQ', async () => {
      const text = 'ADR-0.1.0, OBPI-0.2.0-02-quiet-hours, REQ-0.1.0-01-02, ADR-7.7.7';
      await client.type('notes.md', text);
      assert.match(
        await hoverText('notes.md', 'ADR-0.1', text),
        /one-time codes Feature ADR · Completed Audit failed · 1 backfilled tag.*test_codes.py 3 tests/,
      );
      assert.match(
        await hoverText('notes.md', 'OBPI', text),
        /^OBPI-0.2.0-02 Keep quiet hours Not completed yet/,
      );
      assert.match(
        await hoverText('notes.md', 'REQ', text),
        /only once\. OBPI-0.1.0-01 Complete · 2 tests · not run Scenario: A code is used twice.*test_code_works_once/,
      );
      assert.equal(await hoverHtml('notes.md', 'ADR-7', text), null);
    });

    it('know an ADR by a slug that is out of date, as Go to Definition does', async () => {
      const text = 'See ADR-0.1.0-old-name.';
      await client.type('notes.md', text);
      assert.match(await hoverText('notes.md', 'ADR-0.1.0', text), /^ADR-0\.1\.0 /);
    });

    it("keep users' text as text", async () => {
      const text = demo
        .read(EXPIRY_BRIEF)
        .replace('A code is refused', '<img src=x> https://example.com ![a] (b) $(bug)');
      await client.type(EXPIRY_BRIEF, text);
      const html = await hoverHtml(EXPIRY_BRIEF, 'REQ-0.1.0-02-01', text);
      assert.ok(html.includes('&lt;img src=x&gt; https://example.com ![a] (b) $(bug)'), html);
    });
  });

  describe('PRDs', () => {
    it('have a hover on every kind of id, with what refers to it', async () => {
      await start();
      assert.match(
        await hoverText(RETURNS_PRD, 'FR-02 to'),
        /^FR-02 Accept a parcel Functional requirement · P0 · published.* AC-02.1 Given .* Referred to on line \d+$/,
      );
      assert.match(await hoverText(RETURNS_PRD, 'AC-01.1'), /Acceptance criterion of FR-01/);
      assert.match(
        await hoverText(RETURNS_PRD, 'OQ-01'),
        /Open question .* Should a return code expire/,
      );
    });

    it('are listed by dimension in the Reviews tree, with what was not checked', async () => {
      await start();
      const labels = async (...keys) =>
        (await client.tree('reviews', client.uri(''), ...keys)).nodes.map(({ label }) => label);
      assert.deepEqual(await labels(), [
        'Parcel returns',
        'Door alarm',
        'Triage Report — 2026-04-20',
      ]);
      assert.equal((await labels(RETURNS_PRD)).length, 11);
      assert.deepEqual(await labels(RETURNS_PRD, 'D9'), [
        'FR-04 names an implementation detail: "Redis".',
      ]);
      assert.deepEqual(await labels(RETURNS_PRD, 'D10'), ['Not checked']);
    });

    it('are reviewed when opened from outside any project, and their neighbours are not', async () => {
      const text = demo.read(RETURNS_PRD);
      const loose = folderWith({ 'a.md': text, 'b.md': text });
      await start([folderWith().root]);
      const path = `../${basename(loose.root)}/a.md`;
      await client.type(path, text);
      await eventually(() => assert.deepEqual(placesOf('prd/change-tracking'), [`${path}:45`]));
      await client.close(path);
      await eventually(() => client.findings().length === 0);
    });
  });

  it('gives another editor edits in place of commands, and reads the disk again when it saves', async () => {
    client = await LanguageClient.start([demo.root], { hasCommands: false });
    const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
    const actions = await client.ask('codeAction', CODE_TESTS, {
      range,
      context: { diagnostics: [] },
    });
    assert.deepEqual(
      actions.map(({ edit, command }) => [Boolean(edit), command]),
      Array(3).fill([true, undefined]),
    );

    await cli(demo, 'check', '--write-baseline');
    await client.save(CODE_TESTS);
    await eventually(() => assert.deepEqual(client.findings(), []));
  });

  it('still offers its fixes when another file changes while it looks for them', async () => {
    await start();
    const fixTitles = async () => {
      const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
      const context = { diagnostics: [] };
      const actions = await client.ask('codeAction', CODE_TESTS, { range, context });
      return actions.map(({ title }) => title);
    };
    const undisturbed = await fixTitles();
    assert.equal(undisturbed.length, 3);

    const typeInBrief = (text) => client.type(EXPIRY_BRIEF, demo.read(EXPIRY_BRIEF) + text);
    const [, disturbed] = await Promise.all([typeInBrief('a'), fixTitles(), typeInBrief('ab')]);
    assert.deepEqual(disturbed, undisturbed);
  });

  it('puts lenses over ADRs, foundations and REQs', async () => {
    await start();
    const titles = async (path) =>
      (await client.ask('codeLens', path)).map(({ command }) =>
        command.title.replace(/\$\(\S+\) /, ''),
      );
    assert.deepEqual(await titles(CODES_ADR), [
      'Audit failed · 1 backfilled tag',
      '2/2 OBPIs complete · 3/4 REQs covered · tests: not run',
      'Dossier',
    ]);
    assert.deepEqual(await titles(CLOCK_ADR), [
      'In progress',
      'no OBPIs · no REQs',
      'Rank 1 of 3 · score 25',
      'Dossier',
    ]);
    assert.deepEqual(await titles(EXPIRY_BRIEF), [
      'Complete · 1 backfilled tag · 1/2 REQs covered',
      '1 test · not run · 1 backfilled tag',
      '0 tests · copy tag',
      'No test needed (doc)',
      'Dossier',
    ]);
  });

  it('never calls an audit passed when its tags could not be checked', async () => {
    rmSync(join(demo.root, 'data'), { recursive: true });
    await start();
    assert.match((await client.ask('codeLens', CODES_ADR))[0].command.title, /Not fully checked/);
  });

  it('explains a ranking that is all zeros', async () => {
    demo.git('rm', '-r', INSIGHTS, 'docs/design/adr/pool', 'docs/design/adr/pre-release');
    await start();
    const { nodes, message } = await client.tree('ranking', client.uri(''));
    assert.deepEqual(
      nodes.map(({ label }) => label),
      ['1. ADR-0.0.2', '2. ADR-0.0.3', '3. ADR-0.0.4'],
    );
    assert.match(message, /^Every score is 0/);
  });
});
