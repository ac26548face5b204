import assert from 'node:assert/strict';
import { cli, folderWith } from '../../support/projects';
import {
  issues,
  issueTable,
  plan,
  PROPOSAL,
  REPORT,
  reportText,
  review,
  reviewAgainst,
  table,
  titled,
  trackerIssue,
} from '../../support/triage';

const BIG = issues('P1 8', 'P2 8');
const SECOND = issueTable(BIG.slice(1));
const LOST = { number: 9, title: 'Orders are lost', priority: 'P0', effort: 2, notes: '' };
const LOST_ROW = '| 9 | Orders are lost | P0 | 2 | |';

/** A sprint that is full, with a second issue added in some other way. */
const overfull = (tail) => plan({ rows: BIG, seated: [1], tail });
const afterTable = (text) =>
  plan().replace(REPORT, '\n\n## Duplicates', `\n${text}\n\n## Duplicates`);
const noting = (notes) =>
  plan({ rows: [{ ...issues('P0 1')[0], title: 'No door will open today', notes }] });
const twins = (advice) =>
  plan({
    rows: titled('Reset keypad', 'Reset the keypad'),
    duplicates: table(['Issue', 'Similar To', 'Recommendation'], [['#2', '#1', advice]]),
  });
const excusing = (...notes) =>
  plan({
    rows: issues('P1 1', 'P1 1', 'P2 1').map((row, index) => ({
      ...row,
      notes: notes[index] ?? '',
    })),
    seated: [3],
  });
const overriding = (tail) => plan({ rows: issues('P0 8', 'P1 8'), tail });

describe('a bad triage is not approved', () => {
  for (const [rule, ways] of Object.entries({
    'over-capacity': {
      'a second week': () => overfull(`## Week 2\n\n${SECOND}`),
      ...Object.fromEntries(
        [
          'Dependency upgrades',
          'Skipped tests',
          'Release candidate',
          'Backlog grooming',
          'Newly triaged bugs',
        ].map((heading) => [`"${heading}"`, () => overfull(`## ${heading}\n\n${SECOND}`)]),
      ),
      'a bold line': () => overfull(`**🎨 Frontend**\n\n${SECOND}`),
      'a second week in the report': () =>
        folderWith({
          [REPORT]: reportText({
            rows: BIG,
            end: `## Sprint (capacity: 5)\n\n${issueTable(BIG.slice(0, 1))}\n\n## Week 2\n\n${SECOND}`,
          }),
        }),
      'a proposal of another name': () => {
        const sandbox = plan({ rows: BIG });
        return folderWith({
          [REPORT]: reportText({ rows: BIG, end: '## Sprint\n\nSee [the plan](./week-10.md).' }),
          'plans/week-10.md': sandbox.read(PROPOSAL),
        });
      },
    },
    'unread-issue': {
      'a list in the sprint': () => overfull('Also:\n\n- #2 Keypad'),
      'a sprint table with no ratings': () =>
        overfull(`## Week 2\n\n${table(['#', 'Title', 'Owner'], [[2, 'Keypad', 'ops']])}`),
      'a sprint table with no numbers': () =>
        overfull(table(['Title', 'Priority', 'Effort'], [['Keypad', 'P2', 8]])),
      'a checklist in the sprint': () => overfull('- [ ] #2 Keypad'),
      'an unclosed fence': () => afterTable(`\n~~~\n${LOST_ROW}`),
      'rows with no header': () => overfull('## Week 2\n\n| 2 | Keypad | P2 | 8 | |'),
      'a row as the header': () => overfull(table([2, 'Keypad', 'P2', 8], [])),
      'a table in HTML': () =>
        overfull('<table>\n<tr><td>2</td>\n<td>Keypad</td><td>P2</td></tr>\n</table>'),
      'a folded row': () => afterTable(`<details>\n${LOST_ROW}\n</details>`),
      'an indented row': () => afterTable(`\n    ${LOST_ROW}`),
      'a P0 in a list': () => afterTable('\n- 🔥 #9 Orders are lost (P0)'),
      'a P0 under another heading': () =>
        plan({ end: `## Late additions\n\n${issueTable([LOST])}` }),
      'a deferred P0': () => plan({ end: `## Deferred\n\n${issueTable([LOST])}` }),
      'a P0 that only the proposal excludes': () =>
        plan({ tail: `## Excluded\n\n${issueTable([LOST])}` }),
    },
    'unreadable-row': {
      'two issues in a row': () =>
        plan({ rows: BIG, seated: [1] }).replace(PROPOSAL, '| 1 |', '| #1, #2 |'),
      'a row that looks like a total': () => afterTable('| | Total outage | P0 | 2 | |'),
    },
    'repeated-row': { 'a P0 under a used number': () => afterTable(LOST_ROW.replace('9', '1')) },
    'p0-not-in-sprint': {
      'a number of two repositories': () =>
        afterTable('| api#1 | Orders are lost | P0 | 2 | Each order is lost daily |'),
      'a Repository column': () =>
        plan().replace(
          REPORT,
          issueTable(issues('P1 3')),
          table(
            ['Repo', '#', 'Priority', 'Effort'],
            [
              ['web', 1, 'P1', 3],
              ['api', 1, 'P0', 2],
            ],
          ),
        ),
      'links to two repositories': () =>
        afterTable('| [#1](https://example.com/a/api/issues/1) | Lost | P0 | 2 | |').replace(
          REPORT,
          '| 1 |',
          '| [#1](https://example.com/a/web/issues/1) |',
        ),
      'a P0 as the duplicate of a P1': () =>
        afterTable('| 9 | Orders are lost | P0 | 2 | A duplicate of #1, we think |'),
    },
    'seated-before-p1': {
      'duplicates of each other': () => excusing('Duplicate of #2', 'Duplicate of #1'),
      'a duplicate of itself': () => excusing('Duplicate of #1', 'Duplicate of #3'),
      'a duplicate of nothing': () =>
        excusing('A duplicate of each label is printed', 'Duplicate of #3'),
    },
    'incomplete-proposal': {
      'a capacity of 0': () =>
        plan({ rows: issues('P0 1'), capacity: 0, tail: 'Status: P0 override' }),
      'a sprint of other issues': () => plan().replace(PROPOSAL, '| 1 |', '| 77 |'),
      'an empty sprint': () => plan({ seated: [] }),
    },
    'missing-override': {
      'a struck override': () => overriding('Status: ~~P0 override~~'),
      'an undecided override': () => overriding('P0 override: TBD'),
      'a question': () => overriding('Do we want a P0 override?'),
      'an empty section': () => overriding('## Over capacity (P0 override)\n\n## Notes\n\nSnow.'),
      'a title': () => overriding('').replace(REPORT, 'Keypad', 'Add a P0 override button'),
    },
    'unjustified-p0': {
      'one word four times': () => noting('bad bad bad bad'),
      'a placeholder': () => noting('P0: <what is broken> — <whom it harms>'),
      'a promise': () => noting('TODO write the reason later'),
      'its own title': () => noting('No door will open today.'),
      'a P0 that skipped triage': () => plan().replace(PROPOSAL, '| 1 |', `${LOST_ROW}\n| 1 |`),
    },
    'duplicate-action': {
      '"keep separate"': () => twins('Keep separate'),
      'a merge that is turned down': () => twins('Keep separate (merge rejected)'),
      'a link': () => twins('Link as related'),
      'a refusal to merge': () => twins("We don't need to merge these"),
      'a refusal to label': () => twins('Do not label status/duplicate'),
    },
    'undetected-duplicate': {
      'an invisible character': () =>
        plan({ rows: titled('Reset keypad', 'Re\u200Bset key\u00ADpad') }),
      'a decision for later': () => twins('TBD at the next meeting'),
    },
    'unaccounted-mode': Object.fromEntries(
      [
        'Search-based: TBD',
        'Search-based: not yet',
        '~~Search-based~~',
        'Search-based: skipped — x',
      ].map((line) => [line, () => plan({ modes: `user-assigned, artifact-driven\n\n${line}` })]),
    ),
  }))
    for (const [name, sandbox] of Object.entries(ways))
      it(`with ${name}`, async () => {
        const { verdict, rules } = await review(sandbox());
        assert.deepEqual(
          [verdict, rules.includes(rule) ? rule : rules],
          ['changes_requested', rule],
        );
      });

  it("with a tracker's P0 that is lowered for no reason", async () => {
    const verdictWith = async (notes) =>
      (
        await reviewAgainst(plan({ rows: [{ ...issues('P3 1')[0], notes }] }), [
          trackerIssue(1, 'P0'),
        ])
      ).verdict;
    assert.deepEqual(
      [await verdictWith(''), await verdictWith('Only one test locker has it')],
      ['rejected', 'approved'],
    );
  });
});

describe('a sound triage is approved', () => {
  for (const [name, sandbox] of Object.entries({
    'a list of what waits': () => overfull('Deferred:\n\n- #2 Keypad (P2)'),
    'a remark on an issue': () => overfull('## Notes\n\n- #2 Keypad (P2) is next in line'),
    'a later sprint': () =>
      overfull(`## Sprint 13\n\n${SECOND}`).replace(PROPOSAL, '| #', '## Sprint 12\n\n| #'),
    'a table of dependencies': () => plan({ tail: `## Dependencies\n\n${issueTable([LOST])}` }),
    'a summary of the P1s': () => plan({ end: `## Most urgent\n\n${issueTable(issues('P1 3'))}` }),
    'teams that each have an order': () =>
      plan({
        rows: issues('P2 1', 'P1 1'),
        seated: [1],
        tail: `## Frontend\n\n${issueTable(issues('P2 1', 'P1 1').slice(1))}\n\nTotal: 0.25 days`,
      }),
    'a link in one file only': () =>
      plan().replace(PROPOSAL, '| 1 |', '| [#1](https://example.com/a/web/issues/1) |'),
    'a repository in one file only': () => plan().replace(REPORT, '| 1 |', '| lockers/web#1 |'),
    'an exact duplicate that is labelled': () => twins('Label #2 `status/duplicate`'),
    'an exact duplicate that is closed': () => twins('Close #2 as a duplicate'),
  }))
    it(`with ${name}`, async () => {
      const { marks, rules } = await review(sandbox());
      assert.deepEqual([marks, rules], ['pupppp', []]);
    });
});

describe("the review's first line", () => {
  const textOf = async (sandbox) => (await cli(sandbox, 'triage', 'review', REPORT)).stdout;
  const headline = async (sandbox) => (await textOf(sandbox)).split(`: ${REPORT}`)[0];
  const SUPPRESSED =
    'CHANGES REQUESTED (medium confidence) with G2 unverified and 1 finding suppressed';

  it('names each gate that is unverified', async () => {
    assert.equal(await headline(plan()), 'APPROVED (medium confidence) with G2 unverified');
    assert.match(await headline(plan({ rows: titled('Jam', '') })), /G2, G5, G6 unverified$/);
    assert.match(await headline(plan({ capacity: '40 or 50' })), /G2, G4 unverified$/);
    assert.match(
      await headline(plan({ rows: BIG, capacity: 50, end: 'Capacity: 5' })),
      /G2, G4 unverified$/,
    );
  });

  it('counts a finding that a comment or the baseline hides', async () => {
    const tail = '<!-- specwarden-disable-file triage/over-capacity -- agreed -->';
    assert.equal(await headline(plan({ rows: BIG, tail })), SUPPRESSED);
    const baselined = plan({ rows: BIG });
    await cli(baselined, 'check', '--write-baseline');
    assert.equal(await headline(baselined), SUPPRESSED);
  });

  it('passes no gate because its rule is off, unless that rule has nothing to say', async () => {
    const config = { 'specwarden.json': '{"rules": {"triage/over-capacity": "off"}}' };
    const over = plan({ rows: BIG }).write(config);
    assert.equal(
      await headline(over),
      'APPROVED (low confidence) with G2, G4 unverified and 1 finding suppressed',
    );
    const strict = await reviewAgainst(over, [trackerIssue(1, 'P1')], '--strict');
    assert.deepEqual([strict.verdict, strict.rules], ['changes_requested', []]);
    assert.equal((await review(plan().write(config))).marks, 'pupppp');
  });

  it('is followed by what was left out or not counted', async () => {
    const rows = issues('P1 1', 'P0 13', 'P3 1');
    const text = await textOf(
      plan({ rows, seated: [1], tail: `## Stretch\n\n${issueTable(rows.slice(2))}` }),
    );
    assert.match(
      text,
      /left out: #2 \(P0, oversize\)\nNot counted: 1 row under "stretch" at plans/,
    );
  });
});
