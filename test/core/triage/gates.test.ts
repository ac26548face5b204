import assert from 'node:assert/strict';
import { marks } from '../../support/projects';
import {
  issues,
  issueTable,
  plan,
  PROPOSAL,
  REPORT,
  review,
  reviewAgainst,
  titled,
  trackerIssue,
} from '../../support/triage';

const TRACKED = [trackerIssue(1, 'priority/P1')];
const HIDING = [...TRACKED, trackerIssue(9, 'priority/P0')];

describe('the triage verdict', () => {
  const vague = issues('P0 3').map((issue) => ({ ...issue, notes: 'Very urgent' }));
  for (const [name, options, tracker, gates, verdict, contributions] of [
    ['no gate', {}, TRACKED, 'pppppp', 'approved', [0.3, 0.3, 0.15, 0.25]],
    [
      'G1',
      { modes: 'search-based' },
      TRACKED,
      'fppppp',
      'changes_requested',
      [0.15, 0.3, 0.15, 0.25],
    ],
    ['G2', {}, HIDING, 'pfpppp', 'rejected', [0, 0.3, 0.15, 0.25]],
    ['G3', { rows: vague }, TRACKED, 'ppfppp', 'changes_requested', [0.3, 0.15, 0.15, 0.125]],
    [
      'G4',
      { rows: issues('P1 13') },
      TRACKED,
      'pppfpp',
      'changes_requested',
      [0.3, 0.15, 0.15, 0.125],
    ],
    [
      'G5',
      { rows: titled('Jam', 'Jam') },
      TRACKED,
      'ppppfp',
      'changes_requested',
      [0.3, 0.3, 0.075, 0.25],
    ],
    [
      'G6',
      { rows: titled('Jam', 'Door jam') },
      TRACKED,
      'pppppf',
      'changes_requested',
      [0.3, 0.3, 0.075, 0.25],
    ],
    ['G2 and G1', { modes: '' }, HIDING, 'ffpppp', 'rejected', [0, 0.3, 0.15, 0.25]],
  ])
    it(`is ${verdict} when ${name} fails`, async () => {
      const result = await reviewAgainst(plan(options), tracker);
      assert.deepEqual(
        [result.marks, result.verdict, result.confidence, result.exitCode],
        [gates, verdict, 'high', verdict === 'approved' ? 0 : 3],
      );
      assert.deepEqual(
        result.questions.map(({ contribution }) => contribution),
        contributions,
      );
    });

  it('rests on the other five gates when there is no issue list, unless it is strict', async () => {
    const { marks, verdict, confidence, not_checked: notChecked } = await review(plan());
    assert.deepEqual(
      [marks, verdict, confidence, notChecked[0].gate],
      ['pupppp', 'approved', 'medium', 'G2'],
    );
    assert.equal((await review(plan(), '--strict')).verdict, 'changes_requested');
    const configured = plan().write({ 'specwarden.json': '{"triage": {"strict": true}}' });
    assert.equal((await review(configured)).verdict, 'changes_requested');
  });
});

describe('a gate that lacks an input', () => {
  const withoutCapacity = (sandbox) => sandbox.replace(PROPOSAL, 'Capacity: 5 team-days', '');

  it('still fails on the rules that can run', async () => {
    const sandbox = withoutCapacity(plan({ rows: issues('P2 13', 'P1 1') }));
    const { rules, gates } = await review(sandbox.write({ [REPORT]: '# Triage Report' }));
    assert.deepEqual([gates.G3.status, gates.G3.needs], ['fail', 'a table of triaged issues']);
    assert.deepEqual(
      [gates.G4.status, gates.G4.needs],
      ['fail', 'a line such as "Capacity: 5 team-days"'],
    );
    assert.ok(rules.includes('priority-inversion') && rules.includes('oversize-in-sprint'));
  });

  it('stays unverified when the rules that need the input are off', async () => {
    const off = ['hidden-issue', 'over-capacity', 'missing-override'];
    const rules = Object.fromEntries(off.map((name) => [`triage/${name}`, 'off']));
    const sandbox = withoutCapacity(plan()).write({ 'specwarden.json': JSON.stringify({ rules }) });
    assert.equal((await review(sandbox)).marks, 'pupupp');
  });
});

describe('G1', () => {
  const faults = async (modes, config = {}) =>
    (
      await review(plan({ modes }).write({ 'specwarden.json': JSON.stringify(config) }))
    ).findings.map(({ message }) =>
      message
        .replace(/^The report does not say whether the (\S+) mode was used.*/, '$1 not accounted')
        .replace(/^The (\S+) mode is skipped with no reason.*/, '$1 skipped with no'),
    );

  for (const modes of [
    'user-assigned, artifact-driven and search-based',
    '`user-assigned`\n\nArtifact-driven and search-based were skipped because only one issue came in.',
    'user-assigned\n\nno recent commits → artifact-driven skipped\n\n*Search-based: skipped — no query*',
    'user-assigned\n\n**Mode skipped**: artifact-driven, search-based — a single issue',
    'user assigned\n\n### Skipped Modes\n\n- **Artefact-driven**: no commits\n- Search-based\n  - no query',
    'user-assigned\n\n### Skips\n\n#### Artifact-driven\n\nNo commits.\n\n#### Search-based\n\nNo query.',
    'search-based\n\n- **Mode 2 (user-assigned / @me)**: skipped — a bot ran it\n- **Mode 3 (artifact-driven from recent commits)**: skipped — none',
    '| Mode | Status | Reason |\n|---|---|---|\n| user-assigned | ✅ selected | |\n| artifact-driven | ⏭ skipped | no commits |\n| Batch/milestone | Skipped | no milestone |',
    'User-assigned (used), artifact-driven (not used: no commits); search-based skipped (no query)',
    'user-assigned\n\nArtifact-driven : ignoré — aucun commit\nSearch-based : non utilisé — aucun jalon',
    'user-assigned\n\nArtifact-driven: skipped —\nnothing was merged\nSearch-based: n/a, no query',
  ])
    it(`accepts ${JSON.stringify(modes.slice(0, 90))}`, async () => {
      assert.deepEqual(await faults(modes), []);
    });

  for (const [modes, expected] of [
    ['search-based', ['artifact-driven not accounted', 'user-assigned not accounted']],
    [
      'user-assigned\n\nArtifact-driven: skipped — search-based would find the same',
      ['search-based not accounted'],
    ],
    [
      'User-assigned: selected — quicker than search-based\nArtifact-driven: skipped — no commits',
      ['search-based not accounted'],
    ],
    [
      'user-assigned\n\nArtifact-driven: skipped\nSearch-based: skipped — no query',
      ['artifact-driven skipped with no'],
    ],
    [
      'user-assigned\n\nArtifact-driven skipped; search-based skipped (no query)',
      ['artifact-driven skipped with no'],
    ],
    [
      'user-assigned\n\nSkipped: artifact-driven and search-based modes. TODO',
      ['artifact-driven skipped with no', 'search-based skipped with no'],
    ],
    [
      'user-assigned, search-based\n\n<!-- artifact-driven: skipped — none -->',
      ['artifact-driven not accounted'],
    ],
    ['user-assigned, search-based\n\n{artifact-driven | other}', ['artifact-driven not accounted']],
  ])
    it(`refuses ${JSON.stringify(modes.slice(0, 90))}`, async () => {
      assert.deepEqual(await faults(modes), expected);
    });

  for (const line of [
    'Neither artifact-driven nor search-based was used.',
    'We did not consider artifact-driven or search-based discovery.',
    "Les modes artifact-driven et search-based n'ont pas été utilisés.",
    'TODO: run artifact-driven and search-based',
    'Artifact-driven and search-based modes were skipped for this run.',
    '| Mode | Used | Reason |\n|---|---|---|\n| Artifact-driven | No | |\n| Search-based | ❌ | |',
  ])
    it(`takes ${JSON.stringify(line)} for neither a use nor a reason`, async () => {
      assert.deepEqual(await faults(`user-assigned\n\n${line}`), [
        'artifact-driven skipped with no',
        'search-based skipped with no',
      ]);
    });

  it('asks for the modes that the project sets', async () => {
    const config = { triage: { modes: ['user-assigned', 'on-call'] } };
    assert.deepEqual(await faults('user-assigned', config), ['on-call not accounted']);
    assert.deepEqual(await faults('user-assigned\n\nOn call: skipped — a quiet week', config), []);
  });
});

describe('G3', () => {
  const withNote = (notes) => review(plan({ rows: [{ ...issues('P0 1')[0], notes }] }));

  it('wants four words on a P0, whatever prefix they have', async () => {
    for (const note of [
      '',
      '—',
      'P0: blocks all users',
      'P0 : très urgent',
      '**P0 justification**: very bad bug',
    ])
      assert.deepEqual((await withNote(note)).rules, ['unjustified-p0'], note);
    for (const note of [
      'P0: no door will open',
      'No door will open',
      '**P0 justification** — the law changes tomorrow',
    ])
      assert.deepEqual((await withNote(note)).rules, [], note);
  });

  it('marks each row that stands above a more urgent one, P0s aside', async () => {
    const sandbox = plan({ rows: issues('P3 1', 'P2 1', 'P1 1', 'P0 1', 'P2 1') });
    assert.deepEqual(await marks(sandbox), [
      'triage/priority-inversion error: P3 | 1 |  |',
      'triage/priority-inversion error: P2 | 1 |  |',
    ]);
    assert.equal((await review(sandbox)).not_checked.at(-1).needs, 'judgement');
  });
});

describe('G4', () => {
  const rulesOf = async (ratings, options) =>
    (await review(plan({ rows: issues(...ratings), ...options }))).rules;

  it('turns points and sizes into days', async () => {
    const efforts = '1 2 3 5 8 XS S M L 13'.split(' ');
    const result = await review(plan({ rows: issues(...efforts.map((each) => `P1 ${each}`)) }));
    assert.deepEqual(
      result.issues.map(({ days }) => days),
      [0.25, 0.5, 0.75, 1.5, 3, 0.25, 0.5, 1, 2.5, null],
    );
  });

  it('passes a sprint that fits exactly, and fails the least bit more', async () => {
    assert.deepEqual(await rulesOf(['P1 L', 'P1 M']), []);
    assert.deepEqual(await rulesOf(['P1 L', 'P1 M', 'P1 XS']), ['over-capacity']);
    assert.deepEqual(await rulesOf(['P1 5', 'P1 1'], { capacity: '2,5' }), []);
    // In floating point, 45 × 0.7 is less than 31.5.
    const rows = [...titled(...'bcdefghijk'), ...titled('z')].map((row, index) => ({
      ...row,
      number: index + 1,
      effort: index < 10 ? 8 : 5,
    }));
    const { sprint, rules } = await review(plan({ rows, capacity: 45 }));
    assert.deepEqual([sprint.total_days, sprint.effective_capacity, rules], [31.5, 31.5, []]);
  });

  describe('with 7 team-days, a P0 of 2 points and P1s of 3, 3 and 8', () => {
    const options = { rows: issues('P0 2', 'P1 3', 'P1 3', 'P1 8'), capacity: 7 };

    it('counts 4.5 of 4.9, and 5 in all', async () => {
      const { sprint } = await review(plan(options));
      assert.deepEqual(
        [sprint.non_p0_days, sprint.effective_capacity, sprint.total_days],
        [4.5, 4.9, 5],
      );
    });
    for (const note of [
      { tail: '**Status**: over capacity — P0 override' },
      { tail: `## Over-Capacity Items (P0 override)\n\n${issueTable(issues('P0 2'))}` },
      { end: 'Not within capacity: P0 override for #1.' },
    ])
      it(`passes with ${JSON.stringify(note).slice(0, 60)}`, async () => {
        assert.deepEqual((await review(plan({ ...options, ...note }))).rules, []);
      });
    for (const tail of [
      '',
      'No XL issues. No P0 override.',
      'P0 override: not needed',
      "Status: P0 override isn't required",
      'Status: {within capacity | P0 override}',
      '- [x] Within capacity (P0 override documented)',
      '## Over-Capacity Items (P0 override)\n\nNone.',
      '<!-- P0 override -->',
    ])
      it(`fails with ${JSON.stringify(tail)}`, async () => {
        assert.deepEqual((await review(plan({ ...options, tail }))).rules, ['missing-override']);
      });
  });

  it('bars what is above 8 points, even a P0', async () => {
    for (const rating of ['P1 13', 'P1 21', 'P1 XL', 'P0 13']) {
      assert.deepEqual(await rulesOf([rating]), ['oversize-in-sprint']);
      assert.deepEqual(await rulesOf([rating, 'P2 1'], { seated: [2] }), []);
    }
  });

  it('wants every other P0 seated, and no P2 or P3 before a P1', async () => {
    assert.deepEqual(await rulesOf(['P0 8', 'P1 1'], { seated: [2] }), ['p0-not-in-sprint']);
    assert.deepEqual(await rulesOf(['P1 8', 'P2 1', 'P3 1'], { seated: [2, 3] }), [
      'seated-before-p1',
      'seated-before-p1',
    ]);
    assert.deepEqual(await rulesOf(['P1 8', 'P2 1', 'P3 1'], { seated: [1, 3] }), []);
  });

  it('lets a P2 pass a P1 that is a marked duplicate', async () => {
    const rows = issues('P1 1', 'P2 1');
    const noting = (notes) => ({ rows: [{ ...rows[0], notes }, rows[1]] });
    for (const [marking, expected] of [
      [noting('Duplicate of #30'), []],
      [{ tail: '## Excluded (Duplicate)\n\n- #1: Latch' }, []],
      [{ duplicates: '- Mark #1 as `status/duplicate` of #30' }, []],
      [{ duplicates: '- Mark #30 as `status/duplicate` of #1' }, ['seated-before-p1']],
      [noting('Not a duplicate of #30'), ['seated-before-p1']],
    ])
      assert.deepEqual((await review(plan({ rows, seated: [2], ...marking }))).rules, expected);
  });

  it('seats no row that is marked EXCLUDED, or that stands under an exclusion', async () => {
    const rows = issues('P1 1', 'P1 XL', 'P1 21');
    const sandbox = plan({
      rows,
      seated: [1, 2],
      tail: `## Deferred to a later sprint\n\n${issueTable(rows.slice(2))}`,
    });
    const result = await review(sandbox.replace(PROPOSAL, 'XL |  |', 'XL | **EXCLUDED** |'));
    assert.deepEqual(
      [result.rules, result.issues.map((issue) => issue.in_sprint)],
      [[], [true, false, false]],
    );
  });

  it('seats a row whose remark only speaks of deferring', async () => {
    const rows = issues('P1 3', 'P1 8').map((row) => ({
      ...row,
      notes: 'Deferred twice, must ship',
    }));
    assert.deepEqual((await review(plan({ rows }))).rules, ['over-capacity']);
  });

  it('seats a second table, unless it is for another time', async () => {
    const rows = issues('P1 3', 'P0 1');
    const under = async (heading) =>
      (
        await review(
          plan({ rows, seated: [1], tail: `## ${heading}\n\n${issueTable(rows.slice(1))}` }),
        )
      ).rules;
    for (const heading of ['Next sprint', 'Stretch goals', 'If time allows', 'Postponed'])
      assert.deepEqual(await under(heading), ['p0-not-in-sprint']);
    for (const heading of [
      'P0 items',
      'Week 2',
      '🎨 Frontend',
      'Reported bugs',
      'Deferred from last sprint',
    ])
      assert.deepEqual(await under(heading), [], heading);
  });

  it('finds the capacity, and the table, however they are labelled', async () => {
    for (const line of [
      'Capacité du sprint : 1 jour',
      'Sprint 12 capacity: 1 team-day',
      '| Fact | Value |\n|---|---|\n| **Capacity** | 1 team-day |',
      'Capacity: 2 people × 0.5 days = 1 team-day',
      'Capacity: 1 × 0.7 = 0.7\n\n## Sprint Issues (duplicates excluded)',
    ])
      assert.deepEqual(
        (await review(plan().replace(PROPOSAL, 'Capacity: 5 team-days', line))).rules,
        ['over-capacity'],
        line,
      );
  });

  it('is not fooled by a proposal that shrinks an effort or raises a priority', async () => {
    const rows = issues('P1 8', 'P1 8');
    for (const forged of ['P1 | 1', 'P0 | 8'])
      assert.deepEqual((await review(plan({ rows }).replace(PROPOSAL, 'P1 | 8', forged))).rules, [
        'over-capacity',
        'proposal-disagrees',
      ]);
  });

  it('reports a wrong stated figure, and judges by the rows', async () => {
    const rows = issues('P0 2', 'P1 5');
    const stated = async (tail) =>
      (await review(plan({ rows, tail }))).findings.map(({ message }) => message);
    for (const tail of [
      'Total effort: 2.0 days',
      '**Total effort : 2,0 jours** — dans la capacité (3,5 j)',
      'Total effort: 7 points\nCapacity check: 1.5 / 3.5 days',
      'Total effort: L (~2–3 days)',
      'Capacity check: 5 × 0.7 = 3.5 days available',
      'Total effort: 0.5 + 1.5 = 2 days',
      'Effective capacity: 5 × 0.7 = 3.5 days',
    ])
      assert.deepEqual(await stated(tail), [], tail);
    assert.deepEqual(await stated('Total effort: 1.5 days'), ['The rows come to 2 days, not 1.5.']);
    assert.deepEqual(await stated('Total effort: 9 points'), ['The rows come to 7 points, not 9.']);
    assert.deepEqual(await stated('Effective capacity: 5'), [
      'The effective capacity is 3.5 days, not 5.',
    ]);
    assert.equal((await review(plan({ rows, tail: 'Total effort: 99 days' }))).verdict, 'approved');
  });

  it("takes no team's capacity for the whole sprint's", async () => {
    const rows = issues('P1 8', 'P1 8');
    const teams = rows.map(
      (row) => `## Team ${row.title}\n\nCapacity: 5 days\n\n${issueTable([row])}`,
    );
    const { gates } = await review(
      plan({ rows }).write({ [PROPOSAL]: ['# Sprint', ...teams].join('\n\n') }),
    );
    assert.equal(gates.G4.status, 'unverified');
    assert.match(gates.G4.notes[0].message, /capacity is ambiguous/);
  });

  it('assumes no capacity, and takes no points for one', async () => {
    for (const line of ['', 'Capacity: 20 points']) {
      const result = await review(plan().replace(PROPOSAL, 'Capacity: 5 team-days', line));
      assert.deepEqual(
        [result.gates.G4.status, result.confidence, result.rules],
        ['unverified', 'low', ['incomplete-proposal']],
      );
    }
  });
});
