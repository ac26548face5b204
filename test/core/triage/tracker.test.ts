import assert from 'node:assert/strict';
import { check, cli } from '../../support/projects';
import { ALL_MODES, issues, plan, REPORT, reviewAgainst, trackerIssue } from '../../support/triage';

const hidden = ({ gates }) => gates.G2.findings.map(({ message }) => message.split(' ')[0]);

describe('G2', () => {
  it('checks every open P0 and P1, and nothing else', async () => {
    const list = [
      ...[1, 2, 3, 4, 5, 6, 7].map((number) => trackerIssue(number, 'priority/P1')),
      trackerIssue(8, 'bug', 'Priority: P0'),
      trackerIssue(20, 'priority/P2'),
      trackerIssue(21, 'priority/P0', 'status/wontfix'),
      trackerIssue(22, 'priority/P0', 'invalid'),
      { ...trackerIssue(23, 'priority/P0'), state: 'closed' },
      { ...trackerIssue(24, 'priority/P0'), pull_request: { url: '' } },
    ];
    assert.deepEqual(hidden(await reviewAgainst(plan(), list)), [
      '#2',
      '#3',
      '#4',
      '#5',
      '#6',
      '#7',
      '#8',
    ]);
  });

  it('takes no mention in prose for a row, and points at it', async () => {
    const sandbox = plan({ end: 'Out of scope: #49, an active P1.' });
    const { verdict, gates } = await reviewAgainst(sandbox, [trackerIssue(49, 'priority/P1')]);
    assert.deepEqual([verdict, gates.G2.findings[0].column], ['rejected', 15]);
  });

  it('reads plain labels, search results and pages', async () => {
    const issue = { number: 9, labels: ['priority/P0'] };
    for (const list of [
      [issue],
      { items: [issue] },
      [[], [issue]],
      `\uFEFF${JSON.stringify([issue])}\r\n`,
    ])
      assert.deepEqual(hidden(await reviewAgainst(plan(), list)), ['#9']);
  });

  it('refuses a list that it cannot trust, with the place and the cause', async () => {
    for (const [text, cause] of [
      ['', /^open.json:1: The file is empty/],
      ['[\n{"number": 9, "title": "x"}]', /^open.json:2: "0.labels" is missing/],
      ['[{"number": "9", "labels": []}]', /"0.number" is not valid/],
      ['[{"number": 9, "labels": []}', /not valid JSON/],
      ['[][{"number": 9, "labels": []}]', /not valid JSON/],
      ['{"total_count": 300, "items": []}', /only some of the search results/],
      ['{"message": "Not Found"}', /"items" is missing/],
    ]) {
      const { stderr, exitCode } = await cli(
        plan().write({ 'open.json': text }),
        'triage',
        'review',
        REPORT,
        '--issues',
        'open.json',
      );
      assert.match(stderr, cause);
      assert.equal(exitCode, 1);
    }
  });

  it('does not pass on a list that stops at a usual limit, but can still fail', async () => {
    const newest = (length) => Array.from({ length }, (_, index) => trackerIssue(200 - index));
    const own = trackerIssue(1, 'priority/P1');
    const statusOf = async (list) => (await reviewAgainst(plan(), list)).gates.G2.status;
    assert.equal(await statusOf([own, ...newest(29)]), 'unverified');
    assert.equal(
      await statusOf([own, ...newest(98), { ...trackerIssue(2), pull_request: {} }]),
      'unverified',
    );
    assert.equal(await statusOf([own, ...newest(28), trackerIssue(2, 'P0')]), 'fail');
    for (const whole of [[own, ...newest(30)], [...newest(29), own], [[own, ...newest(29)]]])
      assert.equal(await statusOf(whole), 'pass');
  });

  const OWN = trackerIssue(1, 'priority/P1');
  const statusWith = async (label, sandbox = plan()) =>
    (await reviewAgainst(sandbox, [OWN, trackerIssue(9, label)])).gates.G2.status;

  for (const [status, labels] of Object.entries({
    fail: [
      'P0 - Critical',
      '🔥 p0',
      'prio:1',
      'priority-0',
      'P-high',
      'Priorité : haute',
      'High Priority',
      'priority/critical-urgent',
      ':fire: Priority: P1',
    ],
    unverified: [
      'critical',
      'release-blocker',
      'sev1',
      'severity: high',
      'priority: now',
      'priority',
    ],
    pass: ['P2-medium', 'priority: low', 'p4', 'needs-priority', 'area/p2p', 'S-waiting', 'aws/s3'],
  }))
    it(`is ${status} with labels such as "${labels[0]}"`, async () => {
      for (const label of labels) assert.equal(await statusWith(label), status, label);
    });

  it('takes the meaning of a label from the project', async () => {
    const config = JSON.stringify({ triage: { priorityLabels: { Critical: 'P2', now: 'P0' } } });
    const sandbox = plan().write({ 'specwarden.json': config });
    assert.deepEqual(
      [await statusWith('critical', sandbox), await statusWith('now', sandbox)],
      ['pass', 'fail'],
    );
  });

  it('does not pass on a tracker that shares no issue with the report', async () => {
    for (const list of [[], [trackerIssue(9, 'P3')]]) {
      const { gates, completeness } = await reviewAgainst(plan(), list);
      assert.deepEqual([gates.G2.status, completeness.sufficient], ['unverified', null]);
    }
  });

  it("takes no row of one repository for another's issue", async () => {
    const inRepository = (name, ...labels) => ({
      ...trackerIssue(1, ...labels),
      url: `https://example.com/lockers/${name}/issues/1`,
    });
    const [web, api] = [inRepository('web', 'P1'), inRepository('api', 'P0')];
    const named = () => plan({ rows: [{ ...issues('P1 3')[0], number: 'web#1' }] });
    assert.deepEqual(hidden(await reviewAgainst(named(), [web, api])), ['lockers/api#1']);
    assert.deepEqual(
      hidden(await reviewAgainst(plan({ end: 'Query: `repo:lockers/web`' }), [web, api])),
      ['lockers/api#1'],
    );
    for (const [sandbox, list] of [
      [named(), [OWN]],
      [plan(), [web]],
    ])
      assert.equal((await reviewAgainst(sandbox, list)).gates.G2.status, 'pass');
  });

  it('warns of a P0 that was triaged as less', async () => {
    assert.deepEqual((await reviewAgainst(plan(), [trackerIssue(1, 'priority/P0')])).rules, [
      'lowered-priority',
    ]);
  });

  it('notes that a tracker with no priority labels proves little', async () => {
    assert.deepEqual((await reviewAgainst(plan(), [trackerIssue(1)])).rules, [
      'unlabelled-tracker',
    ]);
  });

  it("uses the project's own list in check", async () => {
    const sandbox = plan().write({ 'specwarden.json': '{"triage": {"issues": "open.json"}}' });
    assert.deepEqual(
      (await check(sandbox)).findings.map(({ rule }) => rule),
      ['triage/invalid-issue-list'],
    );
    sandbox.write({ 'open.json': JSON.stringify([trackerIssue(9, 'priority/P0')]) });
    assert.equal((await check(sandbox)).exitCode, 3);
  });
});

describe('coverage', () => {
  const rows = issues('P1 1', 'P1 1', 'P1 1', 'P1 1');
  const own = rows.map(({ number }) => ({
    ...trackerIssue(number, 'priority/P1', 'doors'),
    assignees: [{ login: 'ops' }],
  }));
  const other = { ...trackerIssue(9, 'billing'), assignees: [] };
  const measure = async (query, list, more = {}) =>
    (await reviewAgainst(plan({ rows, modes: `${ALL_MODES}\nQuery: \`${query}\``, ...more }), list))
      .completeness;

  it('must be above 80%, and leaves the verdict to the gates', async () => {
    const result = await reviewAgainst(plan({ rows, modes: `${ALL_MODES}\nQuery: is:open` }), [
      ...own,
      other,
    ]);
    assert.deepEqual(
      [result.completeness.sufficient, result.completeness.coverage.missing],
      [false, [9]],
    );
    assert.deepEqual([result.rules, result.verdict], [['low-coverage'], 'approved']);
    const five = { rows: issues('P1 1', 'P1 1', 'P1 1', 'P1 1', 'P1 1') };
    assert.equal(
      (await measure('is:open', [...own, trackerIssue(5), other], five)).sufficient,
      true,
    );
  });

  it("counts only what the report's query selects", async () => {
    for (const query of [
      'repo:a/b is:issue label:doors,keys',
      '-label:"billing"',
      'assignee:@me sort:updated-desc',
    ])
      assert.equal((await measure(query, [...own, other])).coverage.total, 4, query);
  });

  it('is not held against a report when the list cannot answer its query', async () => {
    const { sufficient, coverage } = await measure('milestone:v2', [...own, other]);
    assert.deepEqual([sufficient, coverage.unapplied_terms], [null, ['milestone:v2']]);
  });
});
