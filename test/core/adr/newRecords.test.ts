import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { obpiCreated } from '../../../scripts/sandbox/records';
import { auditProject, tagFormsFor } from '../../../src/core/engines/audit';
import {
  seriesOf,
  startAdr,
  startBrief,
  unbriefedWork,
} from '../../../src/core/service/symbols/authoring';
import { apply, rulesIn } from '../../support/authoring';
import { applyFixes, log4brains, madr, nygard } from '../../support/plainAdrs';
import {
  ADR,
  ADR_FILE,
  check,
  cli,
  folderWith,
  open,
  plannedProject,
  REQ,
} from '../../support/projects';

const ONE = 'doc/adr/0001-oil.md';

describe('authoring records', () => {
  const start = (sandbox, title, index = 0) =>
    apply(sandbox, (project) => ({
      create: startAdr(project, seriesOf(project)[index].key, title),
    }));

  it("takes the next number, in the folder's own format and template", () => {
    const created = start(folderWith({ 'doc/adr/adr-009-oil.md': nygard(9) }), 'Wax é/ doors');
    assert.equal(created.path, 'doc/adr/adr-010-wax-é-doors.md');
    assert.match(
      created.text,
      /^# 10\. Wax é\/ doors\n\nDate: \d{4}-\d\d-\d\d\n\n## Status\n\nProposed\n\n## Context/,
    );
    const templated = start(
      folderWith({ [ONE]: madr(), 'doc/adr/adr-template.md': `${madr('{a | b}')}\n## Cost\n` }),
      'Wax',
    );
    assert.match(templated.text, /^---\nstatus: proposed\n[^]*# Wax\n[^]*## Cost/);
    assert.match(
      start(folderWith({ 'adr/20260101-a.md': log4brains() }), 'Wax').path,
      /^adr\/\d{8}-wax\.md$/,
    );
  });

  it('begins a series in an empty project, which the audit then reads', async () => {
    const sandbox = folderWith();
    assert.deepEqual(
      seriesOf(open(sandbox)).map(({ next }) => next),
      ['ADR-0.1.0', 'ADR-0.0.1', 'docs/adr/0001-…', 'docs/decisions/0001-…'],
    );
    const { path } = start(sandbox, 'Clés perdues');
    const brief = apply(sandbox, (project) => startBrief(project, path, 'Reissue'));
    assert.equal(
      brief.path,
      'docs/design/adr/ADR-0.1.0-cles-perdues/obpis/OBPI-0.1.0-01-reissue.md',
    );
    const { checked, findings } = await check(sandbox);
    assert.deepEqual(
      [checked.adr, checked.obpi, findings.map(({ rule }) => rule)],
      [1, 1, ['audit/thresholds']],
    );
  });

  it('passes over the ids that only the ledger has', () => {
    const sandbox = plannedProject().record(
      { event: 'adr_created', id: 'ADR-0.9.0' },
      { event: 'obpi_created', id: 'OBPI-0.1.0-04' },
    );
    assert.equal(start(sandbox, 'Rank').path, 'docs/design/adr/ADR-0.10.0-rank.md');
    assert.match(
      apply(sandbox, (project) => startBrief(project, ADR_FILE, 'Stem')).text,
      /REQ-0.1.0-05-01/,
    );
    assert.match(sandbox.read(ADR_FILE), /Index\n- \[ \] OBPI-0.1.0-05: Stem/);
  });

  it('gives a new record a folder of its own, and its skeleton under headings of any wording', () => {
    const adr = 'docs/adr/ADR-0.1.0/ADR-0.1.0-search.md';
    const sandbox = folderWith({
      [adr]: '# ADR-0.1.0: Search\n',
      'docs/adr/ADR-0.1.0/OBPI-0.1.0-01-index.md':
        '# Index\n\n## Constructor\n\n## Acceptance Criteria (required)\n\n## Completion Evidence\n',
    });
    assert.match(
      apply(sandbox, (project) => startBrief(project, adr, 'Stem')).text,
      /## Constructor\n\n## Acceptance Criteria \(required\)\n\n- \[ \] REQ-0.1.0-02-01[^#]*## Completion Evidence\n[^#]*### Implementation/,
    );
    assert.equal(start(sandbox, 'Rank').path, 'docs/adr/ADR-0.2.0/ADR-0.2.0-rank.md');
  });

  it('offers an ADR that can have briefs beside plain ones', async () => {
    const sandbox = folderWith({ [ONE]: nygard(1) });
    assert.deepEqual(
      seriesOf(open(sandbox)).map(({ key }) => key),
      ['doc/adr/', 'feature', 'foundation'],
    );
    const { path } = start(sandbox, 'Search', 1);
    apply(sandbox, (project) => startBrief(project, path, 'Index'));
    assert.deepEqual(await rulesIn(sandbox), ['audit/thresholds']);
  });

  it("numbers a plain ADR's heading as its neighbours do", () => {
    for (const [theirs, ours] of [
      ['ADR-0009: Oil', 'ADR-0010: Wax'],
      ['ADR 9 — Oil', 'ADR 10 — Wax'],
      ['[ADR-009] Oil', '[ADR-010] Wax'],
      ['Oil 9 hinges', 'Wax'],
    ])
      for (const text of [nygard(9), madr()]) {
        const sandbox = folderWith({ 'adr/0009-oil.md': text.replace(/^# .*/m, `# ${theirs}`) });
        assert.equal(/^# (.*)/m.exec(start(sandbox, 'Wax').text)[1], ours);
      }
  });

  it("takes the sections of a team's own layout", () => {
    const own = (title) =>
      `# ${title}\n\n## Status\n\nAccepted\n\n## Story\n\nA.\n\n## Verdict\n\nB.\n`;
    const sandbox = folderWith({
      'doc/adr/0001-oil.md': own('Oil'),
      'doc/adr/0002-tar.md': `${own('Tar')}\n## Tar prices\n\nC.\n`,
    });
    assert.deepEqual(start(sandbox, 'Wax').text.match(/^#.*/gm), [
      '# Wax',
      '## Status',
      '## Story',
      '## Verdict',
    ]);
  });

  it("follows a versioned neighbour's heading and kind, but not its parent", () => {
    const sandbox = folderWith({
      'docs/design/adr/foundation/ADR-0.0.4-clock.md':
        '---\nid: ADR-0.0.4-clock\nkind: foundation\nparent: GHI-12\n---\n\n# ADR-0.0.4-clock — One clock\n\n## Completion Checklist\n',
    });
    const [feature, foundation] = [start(sandbox, 'Wax'), start(sandbox, 'Tar', 1)];
    assert.equal(feature.path, 'docs/design/adr/pre-release/ADR-0.1.0-wax.md');
    assert.match(feature.text, /^kind: feature\n---\n\n# ADR-0.1.0-wax — Wax\n[^]*^## Checklist$/m);
    assert.equal(foundation.path, 'docs/design/adr/foundation/ADR-0.0.5-tar.md');
    assert.match(foundation.text, /^kind: foundation$/m);
    assert.doesNotMatch(feature.text + foundation.text, /parent/);
  });

  it('gives a long title a short file name, and keeps the title whole', () => {
    const title = `Keep every pickup code in one table so that the ${'kiosk '.repeat(60)}agrees`;
    const files = [
      start(folderWith({ [ONE]: nygard(1) }), title),
      start(plannedProject(), title),
      apply(plannedProject(), (project) => startBrief(project, ADR_FILE, title)),
    ];
    assert.deepEqual(
      files.map(({ path }) => basename(path)),
      ['0002', 'ADR-0.2.0', 'OBPI-0.1.0-02'].map(
        (id) => `${id}-keep-every-pickup-code-in-one-table.md`,
      ),
    );
    assert.ok(files.every(({ text }) => text.includes(title)));
    const { path } = start(folderWith({ [ONE]: nygard(1) }), '鍵'.repeat(200));
    assert.equal(path, `doc/adr/0002-${'鍵'.repeat(50)}.md`);
  });
});

describe('adr new --kind plain', () => {
  for (const [where, files, path] of [
    ['beside the plain ADRs', { [ONE]: nygard(1) }, 'doc/adr/0002-use-codes.md'],
    ['in the usual folder, if there are none', {}, 'docs/adr/0001-use-codes.md'],
  ])
    it(`writes a record ${where}`, async () => {
      const sandbox = folderWith(files);
      const { stdout, stderr } = await cli(sandbox, 'adr', 'new', 'Use codes', '--kind', 'plain');
      assert.deepEqual([stdout, stderr], [`${path}\n`, '']);
      assert.match(sandbox.read(path), /^# .*Use codes$/m);
    });
});

describe('work that has no brief', () => {
  const withRows = (rows) => {
    const sandbox = plannedProject();
    return sandbox.write({ [ADR_FILE]: `${sandbox.read(ADR_FILE)}${rows}\n` });
  };
  const briefFor = (sandbox, wanted) =>
    basename(apply(sandbox, (project) => startBrief(project, ADR_FILE, wanted)).path);

  for (const [row, name] of [
    ['- [ ] OBPI-0.1.0-02: Run a **query**', 'run-a-query'],
    ['- [ ] **OBPI-0.1.0-02-ask** — Run a query', 'ask'],
    ['- [ ] OBPI-02 Run a query', 'run-a-query'],
    ['\n| Done | Id | Work |\n| - | - | - |\n| [ ] | OBPI-0.1.0-02 | Run a query |', 'run-a-query'],
  ])
    it(`gets one from the quick fix, for ${JSON.stringify(row)}`, async () => {
      const sandbox = await applyFixes(withRows(row), /missing-brief/);
      assert.match(
        sandbox.read(`docs/design/adr/obpis/OBPI-0.1.0-02-${name}.md`),
        /^# OBPI-0.1.0-02: Run a query\n[^]*REQ-0.1.0-02-01/m,
      );
      assert.deepEqual(await rulesIn(sandbox), []);
    });

  it('keeps the id that the ledger has, and gets no file for an id that is a path', async () => {
    const created = (id) => obpiCreated({ id, parent: ADR });
    const sandbox = plannedProject().record(created('OBPI-0.1.0-07-stem-words'));
    await applyFixes(sandbox, /missing-brief/);
    assert.match(sandbox.read('docs/design/adr/obpis/OBPI-0.1.0-07-stem-words.md'), /: Stem words/);
    assert.deepEqual(await rulesIn(sandbox), []);
    await applyFixes(sandbox.record(created('OBPI-0.1.0-08-a/b')), /missing-brief/);
    assert.deepEqual(await rulesIn(sandbox), ['audit/missing-brief']);
  });

  it('is taken up by New OBPI, by its id or its title, with no second row', async () => {
    const sandbox = withRows(
      '- [ ] OBPI-0.1.0-02: Query\n- [ ] OBPI-0.1.0-03: Rank hits\n- [ ] Stem',
    );
    assert.deepEqual(
      unbriefedWork(open(sandbox), ADR_FILE).map(({ id, title }) => `${id} ${title}`),
      ['OBPI-0.1.0-02 Query', 'OBPI-0.1.0-03 Rank hits', 'OBPI-0.1.0-04 Stem'],
    );
    assert.deepEqual(
      ['rank HITS.', 'Stem', 'OBPI-0.1.0-02'].map((wanted) => briefFor(sandbox, wanted)),
      ['OBPI-0.1.0-03-rank-hits.md', 'OBPI-0.1.0-04-stem.md', 'OBPI-0.1.0-02-query.md'],
    );
    assert.match(sandbox.read(ADR_FILE), /03: Rank hits\n- \[ \] OBPI-0.1.0-04: Stem\n$/);
    assert.deepEqual(await rulesIn(sandbox), []);
  });

  it('is not a row with no id that has its brief by its place', () => {
    const sandbox = plannedProject().replace(ADR_FILE, 'OBPI-0.1.0-01: ', '');
    assert.deepEqual(unbriefedWork(open(sandbox), ADR_FILE), []);
    const table = '## OBPIs\n\n| OBPI | Work |\n| - | - |\n| OBPI-0.1.0-01 | Index |\n\n';
    sandbox.replace(ADR_FILE, '## Checklist\n\n', `${table}## Checklist\n\n- A note\n`);
    assert.deepEqual(unbriefedWork(open(sandbox), ADR_FILE), []);
  });

  it('gets a new row below the notes of the last one', () => {
    const sandbox = withRows('  - With stop words');
    briefFor(sandbox, 'Stem');
    assert.match(sandbox.read(ADR_FILE), /stop words\n- \[ \] OBPI-0.1.0-02: Stem/);
  });
});

describe('the tag to copy', () => {
  const WANTED = 'REQ-0.1.0-01-02';
  const [hash, slashes] = [`# @covers ${WANTED}`, `// @covers ${WANTED}`];
  const decorated = `from marks import covers\n\n@covers("${REQ}")\ndef test_a():\n    assert a()\n`;
  const inDocstring = `def test_a():\n    """\n    @covers("${REQ}")\n    """\n    assert a()\n`;
  const cases = {
    'TypeScript tests': [{ 'a.test.ts': '', 'tools/a.py': '' }, [slashes]],
    'Python tests': [{ 'tests/test_a.py': '' }, [hash]],
    'Python tests with the decorator': [{ 'tests/test_a.py': decorated }, [`@covers("${WANTED}")`]],
    'Python tests with tags in docstrings': [{ 'tests/test_a.py': inDocstring }, [hash]],
    'Go code and no test yet': [{ 'a.go': '' }, [slashes]],
    'tests in two languages': [{ 'a.test.ts': '', 'tests/test_a.py': '' }, [slashes, hash]],
    'two languages, of which the brief has one': [
      {
        'a.test.ts': `// @covers ${REQ}\nit('a', () => expect(a()).toBe(1));`,
        'tests/test_a.py': '',
      },
      [slashes],
    ],
    'no code': [{}, [hash, slashes]],
  };
  for (const [name, [files, expected]] of Object.entries(cases))
    it(`suits a project with ${name}`, async () => {
      const audit = await auditProject(open(plannedProject().write(files)));
      assert.deepEqual(
        tagFormsFor(audit, audit.obpis[0], WANTED).map(({ text }) => text),
        expected,
      );
    });
});
