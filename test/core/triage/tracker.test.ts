import assert from 'node:assert/strict';
import { fetchTracker } from '../../../src/node/github';
import { withGitHub } from '../../support/githubServer';
import { check, cli } from '../../support/projects';
import {
  ALL_MODES,
  issues,
  plan,
  REPORT,
  review,
  reviewAgainst,
  trackerIssue,
} from '../../support/triage';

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

describe('asking GitHub', () => {
  const ask = (apiUrl) => fetchTracker({ repository: 'lockers/app', apiUrl, token: 'secret' });
  const nextPage = (url) => ({ link: `<${url}>; rel="next"` });

  it('follows the pages with the token, and leaves out pull requests', () =>
    withGitHub(
      (url) =>
        url.searchParams.has('after')
          ? { body: [trackerIssue(3)] }
          : {
              body: [trackerIssue(1), { ...trackerIssue(2), pull_request: {} }],
              headers: nextPage(`${url.origin}/api/v3/repositories/7/issues?after=x`),
            },
      async (origin, requests) => {
        assert.deepEqual(
          (await ask(`${origin}/api/v3/`)).issues.map(({ number }) => number),
          [1, 3],
        );
        const [{ url }] = requests;
        assert.deepEqual(
          [url.pathname, url.searchParams.get('state'), url.searchParams.get('per_page')],
          ['/api/v3/repos/lockers/app/issues', 'open', '100'],
        );
        assert.deepEqual(
          requests.map(({ headers }) => headers.authorization),
          ['token secret', 'token secret'],
        );
      },
    ));

  it('waits out a short secondary limit', () =>
    withGitHub(
      (_, count) =>
        count === 1
          ? { status: 429, headers: { 'retry-after': '0' } }
          : { body: [trackerIssue(1)] },
      async (origin) => assert.equal((await ask(origin)).issues.length, 1),
    ));

  it('gives up on a limit that outlasts two retries', () =>
    withGitHub(
      () => ({ status: 403, headers: { 'retry-after': '0' } }),
      async (origin, requests) => {
        assert.match((await ask(origin)).failure, /rate limit is reached \(403\)/);
        assert.equal(requests.length, 3);
      },
    ));

  const reset = String(Math.round(Date.now() / 1000) + 3000);
  for (const [name, answer, cause] of [
    [
      'a spent rate limit',
      { status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset } },
      /rate limit.*in \d+ min/,
    ],
    [
      'a secondary limit',
      { status: 403, body: { message: 'You have exceeded a secondary rate limit' } },
      /in 1 min/,
    ],
    ['a long wait', { status: 429, headers: { 'retry-after': '11' } }, /in 1 min/],
    ['a bad token', { status: 401 }, /token was refused/],
    ['a missing repository', { status: 404 }, /no such repository/],
    ['a conflict', { status: 409 }, /not a list of issues/],
    ['a server error', { status: 502, body: { message: 'Bad gateway' } }, /502: Bad gateway/],
    [
      'a login page',
      { headers: { 'content-type': 'text/html' }, body: '<html>' },
      /not a list of issues/,
    ],
  ])
    it(`gives no part of the list after ${name}, and does not ask again`, () =>
      withGitHub(
        (url, count) =>
          count === 1 ? { body: [trackerIssue(1)], headers: nextPage(`${url.origin}/2`) } : answer,
        async (origin, requests) => {
          assert.match((await ask(origin)).failure, cause);
          assert.equal(requests.length, 2);
        },
      ));

  it('takes the token to no other server, and follows no circle', () =>
    withGitHub(
      (url) => ({ headers: nextPage(url) }),
      async (other, strays) => {
        await withGitHub(
          () => ({ headers: nextPage(other) }),
          async (origin) => assert.match((await ask(origin)).failure, /another host/),
        );
        assert.equal(strays.length, 0);
        assert.match((await ask(other)).failure, /circle/);
      },
    ));

  it("serves the command line, which finds the repository in git's origin", () =>
    withGitHub(
      () => ({ body: [trackerIssue(9, 'priority/P0')] }),
      async (origin, requests) => {
        const sandbox = plan().init();
        sandbox.git('remote', 'add', 'origin', 'git@example.com:lockers/app.git');
        assert.equal((await review(sandbox, '--github', '--api-url', origin)).verdict, 'rejected');
        assert.equal(requests[0].url.pathname, '/repos/lockers/app/issues');
      },
    ));

  it('takes an API address with any number of final slashes', () =>
    withGitHub(
      () => ({ body: [] }),
      async (origin, requests) => {
        await review(plan(), '--github', 'lockers/app', '--api-url', `${origin}//`);
        assert.equal(requests[0].url.pathname, '/repos/lockers/app/issues');
      },
    ));

  it('leaves G2 unverified, with the cause, when the request fails', () =>
    withGitHub(
      () => ({ status: 500, body: { message: 'Down' } }),
      async (origin) => {
        const { gates, stderr, confidence } = await review(
          plan(),
          '--github',
          'lockers/app',
          '--api-url',
          origin,
        );
        assert.deepEqual([gates.G2.status, confidence], ['unverified', 'medium']);
        for (const text of [gates.G2.needs, stderr]) assert.match(text, /lockers\/app.*500: Down/);
      },
    ));
});
