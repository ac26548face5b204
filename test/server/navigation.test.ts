import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { demoProject } from '../support/demo';
import {
  CODE_TESTS,
  CODES_ADR,
  EXPIRY_BRIEF,
  REMINDER_TESTS,
  RETURNS_PRD,
} from '../support/demoPaths';
import { eventually } from '../support/eventually';
import { LanguageClient } from '../support/languageClient';
import { nygard } from '../support/plainAdrs';
import { applyEdits } from '../support/prds';
import { BRIEF_FILE, folderWith, plannedProject, REQ } from '../support/projects';

describe('ids as symbols', () => {
  let project, client;
  const start = async (sandbox, ...others) => {
    project = sandbox;
    client = await LanguageClient.start([sandbox, ...others].map(({ root }) => root));
  };
  afterEach(() => client.stop());

  function positionOf(text, needle, offset = 1) {
    const lines = text.slice(0, text.indexOf(needle) + offset).split('\n');
    return { line: lines.length - 1, character: lines.at(-1).length };
  }
  const on = (method, path, needle, more) =>
    client.ask(method, path, { position: positionOf(project.read(path), needle), ...more });
  const place = ({ uri, range }) => `${basename(uri)}:${range.start.line + 1}`;
  const references = async (...args) =>
    (await on('references', ...args, { context: { includeDeclaration: false } })).map(place);
  async function renamed(path, needle, newName) {
    const { changes } = await on('rename', path, needle, { newName });
    return (each) => applyEdits(project.read(each), changes[client.uri(each)] ?? []);
  }

  it('lead to their definitions and their references', async () => {
    await start(demoProject());
    assert.equal(
      (await on('definition', CODE_TESTS, 'REQ-0.1.0-02-01')).uri,
      client.uri(EXPIRY_BRIEF),
    );
    assert.equal(
      (await on('definition', CODES_ADR, 'OBPI-0.1.0-02')).uri,
      client.uri(EXPIRY_BRIEF),
    );
    assert.equal((await on('definition', EXPIRY_BRIEF, 'ADR-0.1.0')).uri, client.uri(CODES_ADR));
    assert.equal(await on('definition', CODE_TESTS, 'unittest'), null);
    assert.deepEqual(
      (await references(EXPIRY_BRIEF, 'REQ-0.1.0-02-01')).map((each) => each.split(':')[0]),
      ['test_codes.py'],
    );
  });

  it('are found by id or by title, in every root and nested project', async () => {
    const outer = plannedProject().write({
      'inner/specwarden.json': '{}',
      'inner/adr/0001-oil.md': nygard(1, 'Accepted', 'Oil word locks'),
    });
    await start(outer, folderWith({ 'adr/0001-wax.md': nygard(1, 'Accepted', 'Wax word doors') }));
    const names = async (query) =>
      (await client.connection.sendRequest('workspace/symbol', { query }))
        .map(({ name }) => name)
        .sort();
    assert.deepEqual(await names('WORD'), [
      'ADR-0001 Oil word locks',
      'ADR-0001 Wax word doors',
      `${REQ} It finds a word.`,
    ]);
    assert.deepEqual(await names('obpi-0.1'), ['OBPI-0.1.0-01-index Build the index']);
  });

  it('are completed with their titles, and inside a tag the uncovered come first', async () => {
    await start(
      plannedProject().write({ 'tests/test_a.py': `# @covers ${REQ}\ndef test_a(): assert a()\n` }),
    );
    async function offered(path, text) {
      await client.type(path, text.replace('|', ''));
      return (await client.ask('completion', path, { position: positionOf(text, '|', 0) }))?.map(
        ({ label, detail, textEdit }) =>
          `${label} (${detail}) ${applyEdits(text.replace('|', ''), [textEdit])}`,
      );
    }
    assert.deepEqual(await offered('tests/test_b.py', '@covers("|")'), [
      'REQ-0.1.0-01-02 (0 tests · It ignores case.) @covers("REQ-0.1.0-01-02")',
      `${REQ} (1 test · It finds a word.) @covers("${REQ}")`,
    ]);
    assert.equal(
      (await offered('tests/test_c.py', `# @covers ${REQ}, REQ-0|`))[0].split(') ')[1],
      `# @covers ${REQ}, REQ-0.1.0-01-02`,
    );
    assert.deepEqual(await offered('a.md', 'See adr-|.'), [
      'ADR-0.1.0-search (Search) See ADR-0.1.0-search.',
    ]);
    assert.equal((await offered('a.test.ts', '// @covers |')).length, 2);
    assert.equal(await offered('b.md', 'A well-|'), undefined);
  });

  it('rename a REQ across markdown and tests', async () => {
    await start(
      plannedProject().write({
        'tests/test_a.py': `@covers("${REQ}", "${REQ}1")\r\ndef test_a(): pass\r\n`,
        'notes.md': `See ${REQ}.`,
      }),
    );
    const after = await renamed('tests/test_a.py', REQ, 'REQ-0.1.0-01-07');
    assert.match(after(BRIEF_FILE), /REQ-0.1.0-01-07: It finds/);
    assert.match(after('tests/test_a.py'), /"REQ-0.1.0-01-07", "REQ-0.1.0-01-011"/);
    assert.equal(after('notes.md'), 'See REQ-0.1.0-01-07.');
    await assert.rejects(renamed(BRIEF_FILE, REQ, 'REQ-0.1.0-01-02'), /is taken/);
    await assert.rejects(renamed(BRIEF_FILE, REQ, 'REQ-0.2.0-01-01'), /is named REQ-0.1.0-01-NN/);
  });

  it('rename a REQ in the comments of source code, from there too, but not in its strings', async () => {
    const script = (id) => `/** For ${id}. */\nexport const key = '${REQ}'; // ${id}\n`;
    const python = (id) => `def find():\n    """See ${id}."""\n    return "${REQ}"  # ${id}\n`;
    await start(plannedProject().write({ 'src/a.ts': script(REQ), 'src/a.py': python(REQ) }));
    const newId = 'REQ-0.1.0-01-07';
    for (const from of [BRIEF_FILE, 'src/a.ts']) {
      const after = await renamed(from, REQ, newId);
      assert.deepEqual([after('src/a.ts'), after('src/a.py')], [script(newId), python(newId)]);
      assert.match(after(BRIEF_FILE), /REQ-0.1.0-01-07: It finds/);
    }
  });

  it("rename a PRD's new id with its criteria, and refuse what is fixed", async () => {
    await start(
      demoProject()
        .replace(
          RETURNS_PRD,
          '\n## Risks',
          '\n- **AC-04.1** — Given a code, when it is used, then it lapses.\n\n## Risks',
        )
        .write({ 'docs/plan.md': 'In returns.md, start with FR-04 and AC-04.1.' }),
    );
    assert.equal((await on('definition', 'docs/plan.md', 'FR-04')).uri, client.uri(RETURNS_PRD));
    const after = await renamed(RETURNS_PRD, 'FR-04', 'FR-08');
    assert.equal(after('docs/plan.md'), 'In returns.md, start with FR-08 and AC-08.1.');
    assert.doesNotMatch(after(RETURNS_PRD), /(?:FR|AC)-04/);
    await assert.rejects(on('prepareRename', RETURNS_PRD, 'FR-01'), /published version/);
    await assert.rejects(
      on('prepareRename', REMINDER_TESTS, 'REQ-0.2.0-01-02'),
      /ledger has fixed/,
    );
    await assert.rejects(on('prepareRename', EXPIRY_BRIEF, 'ADR-0.1.0'), /Only a REQ/);
  });

  it('include plain ADRs, which the tree shows with their status as they are typed', async () => {
    const [one, two] = ['adr/0001-oil.md', 'adr/0002-wax.md'];
    await start(
      folderWith({
        [one]: nygard(1, 'Superseded by [2. Wax](0002-wax.md)', 'Oil'),
        [two]: nygard(2, 'Accepted', 'Wax *it*'),
        'README.md': 'See ADR-2.',
      }),
    );
    assert.equal(place(await on('definition', 'README.md', 'ADR-2')), '0002-wax.md:1');
    assert.deepEqual(await references(two, '2. Wax'), ['README.md:1', '0001-oil.md:7']);
    assert.match(
      (await on('hover', one, '2. Wax')).contents.value,
      /Wax it\*\*\n\nAccepted[^]*Oil them/,
    );
    const described = async () =>
      (await client.tree('audit', client.uri(''))).nodes.map(
        ({ label, description }) => `${label} ${description}`,
      );
    assert.deepEqual(await described(), [
      'ADR-0001 Superseded · Oil',
      'ADR-0002 Accepted · Wax it',
    ]);
    await client.type(two, nygard(2, 'Rejected', 'Wax'));
    await eventually(async () => assert.equal((await described())[1], 'ADR-0002 Rejected · Wax'));
  });
});
