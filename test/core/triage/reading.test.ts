import assert from 'node:assert/strict';
import fc from 'fast-check';
import { capacityOf } from '../../../src/core/engines/triage/documents/capacity';
import { readEffort, readPriority } from '../../../src/core/engines/triage/scales';
import { SourceFile } from '../../../src/core/text/sourceFile';
import { check, cli, folderWith, marks } from '../../support/projects';
import {
  ALL_MODES,
  issues,
  issueTable,
  plan,
  PROPOSAL,
  proposalText,
  REPORT,
  reportText,
  review,
  table,
} from '../../support/triage';

const summary = ({ issues }) =>
  issues.map(({ number, title, priority, effort }) => `${number} ${title} ${priority} ${effort}`);

describe('reading a triage report', () => {
  it('reads decorated priorities and efforts, and guesses at none', () => {
    assert.deepEqual(
      ['P1', 'p1', 'priority/P1', '🔴 P1 (was P2)', 'P1 — high'].map(readPriority),
      [1, 1, 1, 1, 1],
    );
    for (const text of ['P4', 'P10', 'High', 'P1/P2', 'P1 → P0', ''])
      assert.equal(readPriority(text), undefined, text);
    assert.deepEqual(
      ['effort/L', 'L (2–3 j)', 'xs', '5 pts', '🟢 3', '8.0', 'M ✅'].map(
        (text) => readEffort(text).name,
      ),
      ['L', 'L', 'XS', '5', '3', '8', 'M'],
    );
    for (const text of ['4', '3 days', 'M/L', '3-5', '3 – 5', '0.5', '-3', '>8', 'Medium', ''])
      assert.equal(readEffort(text), undefined, text);
  });

  it('reads French headings, other column orders and a number inside an item', async () => {
    const result = await review(
      folderWith({
        [REPORT]:
          `# Rapport de Triage — casiers\n## 2026-03-02\n### Mode de Découverte\n${ALL_MODES}\n### Issues Triées\n${table(
            ['Effort', 'Priorité', 'Titre', 'Statut', '#'],
            [
              [
                '`effort/L`',
                '**P1**',
                '[US] #4 Clé perdue',
                '`status/ready`',
                '[#50](https://example.com/50)',
              ],
            ],
          )}`.normalize('NFD'),
        [PROPOSAL]: `# Proposition de Sprint\n\nCapacité : 3,6 jours (effective : 2,52)\n\n### Items dans le sprint\n${table(
          ['Priorité', 'Item', 'Effort', 'Dépendance'],
          [['P1', '#50 — [US] #4 Clé', 'L (2–3 j)', '#47']],
        )}\nTotal effort : 2,5 jours`,
      }),
    );
    assert.deepEqual(
      [result.marks, result.rules, result.sprint.effective_capacity],
      ['pupppp', [], 2.52],
    );
    assert.deepEqual([result.issues[0].number, result.issues[0].in_sprint], [50, true]);
  });

  it('takes the issue number, not the row counter', async () => {
    const rows = table(
      ['#', 'Issue', 'Title', 'Priority', 'Effort'],
      [[1, '#42', 'Latch', 'P1', 3]],
    );
    const sandbox = folderWith({
      [REPORT]: reportText().replace(issueTable(issues('P1 3')), rows),
    });
    assert.deepEqual(summary(await review(sandbox)), ['42 Latch P1 3']);
  });

  it('passes over decoy tables', async () => {
    const decoys = [
      table(['#', 'Question', 'Impact'], [[7, 'Why?', 'P0']]),
      table(['Sub-task', 'Effort'], [['Wiring', 'XL']]),
      table(['Priority', 'Item', 'Criterion'], [['Must', '#8 wiring', 'Works']]),
      `\`\`\`\n${issueTable(issues('P0 XL', 'P0 XL'))}\n\`\`\``,
      'NOT XL. Not P0.',
    ].join('\n\n');
    const result = await review(
      plan({ modes: `${ALL_MODES}\n\n## Notes\n\n${decoys}`, tail: decoys }),
    );
    assert.deepEqual([summary(result), result.rules], [['1 Latch P1 3'], []]);
  });

  it('gives the same result however the files were saved', async () => {
    const options = { rows: issues('P0 2', 'P1 8', 'P2 5'), tail: 'Total effort: 1 day' };
    const outcome = ({ marks, rules, sprint, issues }) => [
      marks,
      rules,
      sprint,
      summary({ issues }),
    ];
    const expected = outcome(await review(plan(options)));
    for (const resave of [
      (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
      (text) => text.replaceAll('\n', '  \n'),
      (text) => text.replace(/^#.*|^\| #.*|Capacity|Total effort/gm, (line) => line.toUpperCase()),
      (text) => text.replaceAll(' | ', '|'),
      (text) =>
        text
          .replaceAll(' ', '\u00A0')
          .replace(/^(#+)\u00A0|^\|.*---.*/gm, (line) => line.replaceAll('\u00A0', ' ')),
      (text) => text.replace('\n| 2 ', '\n\n| 2 '),
      (text) => text.replace('\n| 2 ', '\n<!-- | 9 | Gone | P0 | 1 | -->\n| | | | | |\n| 2 '),
      (text) => text.replace('\n| 2 ', '\n\nAdded later:\n| 2 '),
      (text) => Buffer.from(text.replace('Priority', 'Priorité').replaceAll('—', '-'), 'latin1'),
      (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    ]) {
      const sandbox = plan(options);
      sandbox.write({
        [REPORT]: resave(sandbox.read(REPORT)),
        [PROPOSAL]: resave(sandbox.read(PROPOSAL)),
      });
      assert.deepEqual(outcome(await review(sandbox)), expected, String(resave));
    }
  });

  it('never crashes on a mangled pair of files', async () => {
    const sandbox = plan({
      rows: issues('P0 2', 'P1 8'),
      tail: 'Total effort: 1 day\nStatus: P0 override',
    });
    const texts = [REPORT, PROPOSAL].map((path) => [path, sandbox.read(path)]);
    const splice = fc.tuple(
      fc.nat(400),
      fc.nat(30),
      fc.constantFrom('', '|', '\n', '\n# ', '`', '<!--', '- ', '#9'),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(splice, { maxLength: 4 }), async (splices) => {
        for (const [path, text] of texts)
          sandbox.write({
            [path]: splices.reduce(
              (now, [at, cut, put]) => now.slice(0, at) + put + now.slice(at + cut),
              text,
            ),
          });
        assert.ok(!(await review(sandbox)).rules.includes('internal/check-failed'));
      }),
    );
  });

  describe('bad input', () => {
    it('is never approved on zero rows', async () => {
      for (const [text, cause] of [
        ['', /no issue table/],
        [reportText({ rows: [] }), /has no issues/],
        [reportText().replace('| Effort', '| Cost'), /has no effort column/],
      ]) {
        const result = await review(folderWith({ [REPORT]: text }));
        assert.deepEqual(
          [result.verdict, result.confidence, result.marks.slice(2)],
          ['changes_requested', 'low', 'uuuu'],
        );
        assert.match(result.problems[0].message, cause);
      }
    });

    it('is reported at its cell', async () => {
      const sandbox = plan({ rows: issues('High 3', 'P1 4', 'P1 1'), seated: [] }).replace(
        REPORT,
        '| 3 | Printer',
        '| new | Printer',
      );
      assert.deepEqual(await marks(sandbox), [
        'triage/unknown-priority error: High | 3 |  |',
        'triage/unknown-effort error: 4 |  |',
        'triage/unreadable-row error: new | Printer | P1 | 1 |  |',
      ]);
    });

    it('is not passed over in a second table that lacks a column', async () => {
      const sandbox = plan().replace(
        REPORT,
        '## Duplicates',
        `${table(['#', 'Title', 'Priority'], [[2, 'Jam', 'P0']])}\n\n## Duplicates`,
      );
      assert.deepEqual((await review(sandbox)).rules, ['unreadable-row']);
    });

    it('is not read from a colour code that was pasted with it', async () => {
      const sandbox = plan({ seated: [] }).replace(REPORT, '| 1 |', '| \u001B[31m1\u001B[0m |');
      assert.deepEqual((await review(sandbox)).rules, ['no-issue-table', 'unreadable-row']);
    });

    it('counts a repeated row once, and says so', async () => {
      const result = await review(plan({ seated: [1, 1] }));
      assert.deepEqual([result.sprint.total_days, result.rules], [0.75, ['repeated-row']]);
    });
  });
});

describe('finding the proposal', () => {
  const embedded = `## Sprint Proposal (capacity: 1 team-days)\n\n${issueTable(issues('P1 3'))}`;

  it('prefers the file beside the report to the table inside it', async () => {
    assert.equal((await review(plan({ end: embedded }))).sprint.file, PROPOSAL);
    const alone = await review(folderWith({ [REPORT]: reportText({ end: embedded }) }));
    assert.deepEqual(
      [alone.sprint.file, alone.issues.length, alone.rules],
      [REPORT, 1, ['over-capacity']],
    );
  });

  it('takes the one that is named, and leaves G4 unverified with none', async () => {
    const sandbox = folderWith({ [REPORT]: reportText(), 'next.md': proposalText(issues('P1 3')) });
    assert.equal((await review(sandbox)).gates.G4.status, 'unverified');
    assert.equal((await review(sandbox, '--sprint', 'next.md')).gates.G4.status, 'pass');
    const { stderr, exitCode } = await cli(
      sandbox,
      'triage',
      'review',
      REPORT,
      '--sprint',
      'no.md',
    );
    assert.deepEqual([stderr, exitCode], ['no.md: there is no such file or folder.\n', 1]);
  });

  it("warns of another date, and leaves another report's proposal to it", async () => {
    const sandbox = plan().replace(PROPOSAL, '03-02', '03-09');
    assert.deepEqual((await review(sandbox)).rules, ['proposal-disagrees']);
    sandbox.write({ 'plans/triage-2026-03-09.md': reportText().replace('03-02', '03-09') });
    assert.equal((await review(sandbox)).sprint, null);
  });
});

describe('finding reports', () => {
  it('goes by content, and leaves other triage, reviews and blank forms alone', async () => {
    const sandbox = plan().write({
      'notes/monday.md': reportText(),
      'notes/triage-crashes.md': '# Triage Report\n\n## Crashes\n\nThree this week.',
      'templates/triage-report.md': reportText(),
      'odd/list.md': issueTable(issues('P1 3')),
    });
    sandbox.write({
      'plans/review.md': (await cli(sandbox, 'triage', 'review', REPORT, '--markdown')).stdout,
    });
    assert.equal((await check(sandbox)).checked.triage, 2);
    sandbox.write({ 'specwarden.json': '{"paths": {"triage": ["odd"]}}' });
    assert.equal((await check(sandbox)).checked.triage, 3);
  });
});

describe('a capacity', () => {
  for (const [written, teamDays] of [
    ['5 × 0.7 = 3.5', 5],
    ['2 people × 5 days = 10 team-days', 10],
    ['10 person-days', 10],
    ['5 team-days (effective: 3.5 = 5 × 0.7)', 5],
    ['5 team-days → 3.5 effective days', 5],
    ['~~15~~ 5 team-days', 5],
    ['15 team-days minus 10 days of leave = 5 team-days', 5],
    ['5 team-days = 40 hours', 5],
    ['10 team-days (2 people, 5 days each)', 10],
    ['10 team-days for 2 people, 2 to 6 March', 10],
    ['about 7,5 jours-homme', 7.5],
    ['5d | Goal: 2 doors', 5],
    ['40 hrs', undefined],
    ['40 SP', undefined],
    ['40h', undefined],
    ['15 team-days (10 on leave)', undefined],
    ['5 team-days (after 10 days of leave)', 5],
    ['5 days (per person)', undefined],
    ['40 (hours)', undefined],
    ['15 team-days, revised to 5', undefined],
    ['14 days at 30%', undefined],
    ['5 team-days (70% = 3.5)', 5],
    ['3 developers', undefined],
    ['2 sprints', undefined],
    ['5-10 days', undefined],
    ['5 days per developer', undefined],
    ['15 team-days minus leave', undefined],
    ['15 team-days (less 10 of leave)', undefined],
    ['15 days - 10 days of leave', undefined],
    ['50 team-days\nCapacity: 5 team-days', undefined],
    ['8 team-days\n\n## Notes\n\n## Backend\n\nCapacity: 3 team-days', 8],
    ['2 x 5 days', undefined],
    ['2 people, 5 days each', undefined],
  ])
    it(`of "${written}" is ${teamDays ?? 'not stated'}`, () => {
      const file = new SourceFile(PROPOSAL, `# Sprint\n\nCapacity: ${written}\n`);
      assert.equal(capacityOf(file)?.figure.value, teamDays);
    });
});
