import assert from 'node:assert/strict';
import fc from 'fast-check';
import markdownIt from 'markdown-it';
import { proposeSprint } from '../../../src/core/engines/triage/authoring/proposeSprint';
import { newTriageReport } from '../../../src/core/engines/triage/authoring/skeleton';
import { days } from '../../../src/core/engines/triage/days';
import { triageReviewOf } from '../../../src/core/engines/triage/discover';
import { USUAL_MODES } from '../../../src/core/engines/triage/documents/modes';
import { findingsOf } from '../../../src/core/engines/triage/review';
import { applyEdits } from '../../../src/core/text/edit';
import { cli, folderWith, open } from '../../support/projects';
import {
  issues,
  issueTable,
  plan,
  PROPOSAL,
  REPORT,
  reportText,
  review,
  table,
  titled,
} from '../../support/triage';

/** Applies fixes, one at a time as a user would, until none is left. */
function mend(sandbox) {
  for (let round = 0; round < 10; round++) {
    const project = open(sandbox);
    const finding = findingsOf(triageReviewOf(project, REPORT)).find(({ fix }) => fix);
    if (!finding) break;
    const { edits, ask } = finding.fix;
    const answered = ask && [
      { range: { start: ask.position, end: ask.position }, newText: `${ask.prefix}a quiet week` },
    ];
    sandbox.write({
      [finding.location.path]: applyEdits(project.file(finding.location.path), edits ?? answered),
    });
  }
  return sandbox;
}

function propose(sandbox, teamDays = 5) {
  const { path, text } = proposeSprint(
    triageReviewOf(open(sandbox), REPORT).context,
    days(teamDays),
  );
  return sandbox.write({ [path]: text });
}

describe('triage quick fixes', () => {
  const rows = titled('Reset keypad', 'Reset the keypad', 'Reset keypad light');
  const header = ['Issue', 'Similar To', 'Similarity', 'Recommendation'];
  for (const [name, sandbox] of Object.entries({
    'a "None"': () => plan({ rows }),
    'a row of dashes': () =>
      plan({ rows, duplicates: table(header, [['—', '—', '—', 'No duplicates']]) }),
    'a row with no advice': () =>
      plan({ rows, duplicates: table(header.toReversed(), [['', '', '#1', '#2']]) }),
    'a table of another shape': () =>
      plan({ rows, duplicates: table(['Issue', 'Assessment'], [['#70', 'Fine']]) }),
    'no section': () => plan({ rows }).replace(REPORT, '## Duplicates Detected\n\nNone.', ''),
    'one mode': () => plan({ modes: 'search-based\n\n```\nis:open\n```' }),
    'no mode section': () => plan({ modes: '' }).replace(REPORT, '## Discovery Mode', ''),
    'no Status line': () => plan({ rows: issues('P0 8', 'P1 8') }),
    'wrong figures': () =>
      plan({
        rows: issues('P0 8', 'P1 8'),
        tail: '**Total effort**: 1,5 days\n**Status: within capacity**',
      }),
  }))
    it(`lead to approval from ${name}`, async () => {
      assert.equal((await review(sandbox())).verdict, 'changes_requested');
      const { rules, verdict } = await review(mend(sandbox()));
      assert.deepEqual([rules, verdict], [[], 'approved']);
    });

  it('recommend what the level asks for, with the recomputed similarity', () => {
    assert.match(
      mend(plan({ rows })).read(REPORT),
      /\| #2 \| #1 \| 100% \(EXACT\) \| Label #2 `status\/duplicate` and link it to #1 \|\n\| #3 \| #1 \| 67% \(RELATED\) \| Link/,
    );
  });
});

describe('Propose Sprint', () => {
  it('satisfies G3 and G4 for any backlog, but leaves an override to the lead', async () => {
    const rating = fc
      .tuple(fc.nat(3), fc.constantFrom(1, 2, 3, 5, 8, 13, 'XS', 'M', 'L', 'XL'))
      .map(([level, effort]) => `P${level} ${effort}`);
    const homes = [
      (rows) => folderWith({ [REPORT]: reportText({ rows }) }),
      (rows, capacity) =>
        plan({ rows, capacity, tail: 'Total effort: 40 days\nStatus: over capacity' }),
      (rows, capacity) =>
        folderWith({
          [REPORT]: reportText({
            rows,
            end: `## Sprint Proposal (capacity: ${capacity} team-days)\n\n${issueTable(rows)}`,
          }),
        }),
    ];
    await fc.assert(
      fc.asyncProperty(
        fc.array(rating, { minLength: 1, maxLength: 10 }),
        fc.integer({ min: 1, max: 12 }),
        fc.constantFrom(...homes),
        async (ratings, capacity, home) => {
          const sandbox = propose(home(issues(...ratings), capacity), capacity);
          const { rules, sprint } = await review(sandbox);
          const isOver = sprint.total_days > sprint.effective_capacity;
          assert.deepEqual(rules, isOver ? ['missing-override'] : []);
          assert.ok(!isOver || sprint.non_p0_days === 0);
          assert.equal((await review(mend(sandbox))).marks, 'pupppp');
          const before = sandbox.read((await review(sandbox)).sprint.file);
          assert.equal(
            propose(sandbox, capacity).read((await review(sandbox)).sprint.file),
            before,
          );
        },
      ),
      { numRuns: 60 },
    );
  });

  it('fills the sprint in order of priority', async () => {
    const sandbox = propose(
      plan({ rows: issues('P3 1', 'P2 8', 'P1 8', 'P0 8', 'P2 1', 'P1 XL'), capacity: 10 }),
      10,
    );
    assert.deepEqual(
      [...sandbox.read(PROPOSAL).matchAll(/^\| (\d)/gm)].map(([, number]) => number),
      ['4', '3', '5', '1'],
    );
  });

  it("keeps the team's own words and line endings", () => {
    const sandbox = plan({ tail: '## Risks\n\nSnow.\n' }).replace(
      PROPOSAL,
      '3 |  |',
      '3 | Our goal |',
    );
    sandbox.write({ [PROPOSAL]: sandbox.read(PROPOSAL).replaceAll('\n', '\r\n') });
    assert.match(
      propose(sandbox).read(PROPOSAL),
      /3 \| Our goal \|\r\n\r\nTotal effort: 0.75 days \(3 points\)[^]*Snow\.\r\n$/,
    );
  });

  const seatedIn = (text) => [...text.matchAll(/^\| (\S*\d) /gm)].map(([, name]) => name).join(' ');

  it('makes room for the P0s, and names all that it leaves out', () => {
    const sandbox = plan({ rows: issues('P0 8', 'P1 8', 'P3 1', 'P0 13') });
    const { text, warning } = proposeSprint(triageReviewOf(open(sandbox), REPORT).context, days(5));
    assert.equal(seatedIn(text), '1');
    assert.equal(
      text.slice(text.indexOf('Status')),
      `Status: within capacity

## Not in this sprint

- #4 Courier (P0, 13 points): must be split
- #2 Keypad (P1, 8 points): needs 3 days, with 0.5 days left
- #3 Printer (P3, 1 point): a P1 comes first
`,
    );
    assert.match(warning, /^Left out: #4 \(P0, 13 points\): must be split; #2/);
  });

  it('keeps that list up to date, and the remarks beside it', () => {
    const sandbox = propose(plan({ rows: issues('P1 8', 'P2 8', 'P3 8') }));
    sandbox.replace(PROPOSAL, 'this sprint\n', 'this sprint\n\nAsk support first.\n');
    sandbox.replace(REPORT, 'P2 | 8', 'P2 | 1').replace(REPORT, 'P3 | 8', 'P3 | 1');
    assert.match(propose(sandbox).read(PROPOSAL), /sprint\n\nAsk support first.\n\nNone.\n$/);
  });

  it('follows merges and changed titles', async () => {
    const rows = issues('P1 1', 'P1 1', 'P2 1', 'P0 1', 'P0 1');
    for (const [duplicates, seated] of [
      ['- Merge #2 into #1', '4 5 1 3'],
      ['- #2 and #1: merge into #2', '4 5 2 3'],
      ['- Merge #1 into #3', '4 5 1 2'],
      ['- Merge #4 into #5', '5 1 2 3'],
      ['- #2 and #1: no need to merge', '4 5 1 2 3'],
    ]) {
      const sandbox = propose(plan({ rows, duplicates }));
      assert.equal(seatedIn(sandbox.read(PROPOSAL)), seated, duplicates);
      assert.equal((await review(sandbox)).verdict, 'approved', duplicates);
    }
    assert.match(propose(plan().replace(REPORT, 'Latch', 'Hinge')).read(PROPOSAL), /\| 1 \| Hinge/);
  });

  it('keeps each issue in its week, with the total of that week', async () => {
    const rows = issues('P1 1', 'P1 2', 'P2 3');
    const week = (number) =>
      `## Week ${number}\n\n${issueTable([rows[number - 1]])}\n\nTotal: 9 days\n\n`;
    const sandbox = propose(
      plan({ rows }).write({ [PROPOSAL]: `# Sprint\n\nCapacity: 5\n\n${week(1)}${week(2)}` }),
    );
    assert.equal(seatedIn(sandbox.read(PROPOSAL)), '1 3 2');
    assert.deepEqual(sandbox.read(PROPOSAL).match(/(?<=effort: )[\d.]+/g), ['1', '0.5', '1.5']);
    assert.deepEqual((await review(sandbox)).rules, []);
  });

  it('tells the issues of two repositories apart', async () => {
    const rows = issues('P1 1', 'P2 1').map((row, index) => ({
      ...row,
      number: ['web#1', 'api#1'][index],
    }));
    const sandbox = propose(plan({ rows, seated: [] }));
    assert.deepEqual(
      [seatedIn(sandbox.read(PROPOSAL)), (await review(sandbox)).rules],
      ['web#1 api#1', []],
    );
  });

  it("gives a folder's second report a proposal of its own", () => {
    const rows = [{ ...issues('P1 1')[0], number: 7 }];
    for (const [name, date] of [
      ['2026-03-09', '03-09'],
      ['billing', '03-02'],
    ]) {
      const second = `plans/triage-${name}.md`;
      const sandbox = plan().write({ [second]: reportText({ rows }).replace('03-02', date) });
      const { path, text } = proposeSprint(triageReviewOf(open(sandbox), second).context, days(5));
      const project = open(sandbox.write({ [path]: text }));
      assert.deepEqual(
        [REPORT, second].map((report) => triageReviewOf(project, report).context.proposalFile.path),
        [PROPOSAL, `plans/sprint-proposal-${name}.md`],
      );
    }
  });

  it('refuses a capacity that is 0 or ambiguous', () => {
    assert.throws(() => propose(plan({ capacity: 0 }), 0), /above 0/);
    assert.throws(() => propose(plan({ capacity: '5 to 10' })), /sprint-proposal.md is ambiguous/);
  });

  it('refuses to plan with an issue that has no known effort', () => {
    assert.throws(
      () => propose(plan({ rows: issues('P1 4') })),
      /Give #1 a known priority and effort/,
    );
  });
});

describe('New Triage Report', () => {
  it('is recognised, and points at what is left to write', async () => {
    const sandbox = folderWith({
      [REPORT]: newTriageReport(USUAL_MODES, Date.parse('2026-03-02')),
    });
    assert.ok(triageReviewOf(open(sandbox), REPORT));
    assert.deepEqual((await review(sandbox)).rules, [
      'no-issue-table',
      'unaccounted-mode',
      'unaccounted-mode',
    ]);
  });
});

describe('the exported review', () => {
  it("keeps users' text as text", async () => {
    const sandbox = plan({ rows: issues('<img/src=x>&amp;![a](b 3') });
    const { stdout } = await cli(sandbox, 'triage', 'review', REPORT, '--markdown');
    const html = markdownIt({ html: true }).render(stdout);
    assert.match(
      html,
      /<strong>Changes requested<\/strong>[^]*<td>G3 priorities<\/td>[^]*&lt;img\/src=x&gt;&amp;amp;/,
    );
    assert.doesNotMatch(html, /<img/);
  });
});
