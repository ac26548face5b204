import assert from 'node:assert/strict';
import { fetchTracker } from '../../../src/node/github';
import { addressOfRemote, chooseAddress, tokenFor } from '../../../src/node/githubAddress';
import { withGitHub, withProxy } from '../../support/githubServer';
import { plan, review, trackerIssue } from '../../support/triage';

const GITHUB = 'https://api.github.com';
const ENTERPRISE = 'https://git.example.com/api/v3';

/** Runs with these variables, and with no other that names a token, a server or a proxy. */
async function withEnvironment(variables, use) {
  const saved = process.env;
  const kept = Object.entries(saved).filter(([name]) => !/^GH_|^GITHUB_|_proxy$/i.test(name));
  process.env = { ...Object.fromEntries(kept), ...variables };
  try {
    return await use();
  } finally {
    process.env = saved;
  }
}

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
    ['a bad token', { status: 401 }, /refused the token/],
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

  it('is an error, with the cause and no approval, when the request fails', () =>
    withGitHub(
      () => ({ status: 500, body: { message: 'Down' } }),
      async (origin) => {
        const { gates, stderr, verdict, exitCode } = await review(
          plan(),
          '--github',
          'lockers/app',
          '--api-url',
          origin,
        );
        assert.deepEqual(
          [gates.G2.status, verdict, exitCode],
          ['unverified', 'changes_requested', 2],
        );
        for (const text of [gates.G2.needs, stderr]) assert.match(text, /lockers\/app.*500: Down/);
      },
    ));
});

describe('choosing the GitHub server', () => {
  const origin = addressOfRemote('git@git.example.com:lockers/app.git');

  it("keeps the remote's host", () => {
    for (const [remote, apiUrl] of [
      ['https://github.com/lockers/app', GITHUB],
      ['git@GitHub.com:lockers/app.git', GITHUB],
      ['git@github.com-work:lockers/app.git', GITHUB],
      ['ssh://git@ssh.github.com:443/lockers/app.git', GITHUB],
      ['https://me:secret@git.example.com/lockers/app.git/', ENTERPRISE],
      ['ssh://git@git.example.com:2222/lockers/app.git', ENTERPRISE],
      ['https://git.example.com:8443/lockers/app', 'https://git.example.com:8443/api/v3'],
      ['https://github.com.example.com/lockers/app', 'https://github.com.example.com/api/v3'],
      ['lockers@lockers.ghe.com:lockers/app.git', 'https://api.lockers.ghe.com'],
    ])
      assert.deepEqual(addressOfRemote(remote), { repository: 'lockers/app', apiUrl }, remote);
    for (const remote of ['', '../app', 'file:///lockers/app', 'git@gitlab.com:lockers/app.git'])
      assert.equal(addressOfRemote(remote), undefined, remote);
  });

  it('asks github.com about an enterprise clone only when told to', () => {
    for (const hints of [{}, { typed: 'a/b' }, { declared: 'a/b' }, { usualApiUrl: `${GITHUB}/` }])
      assert.equal(chooseAddress({ origin, ...hints }).apiUrl, ENTERPRISE);
    for (const hints of [{ typed: 'github.com/a/b' }, { apiUrl: GITHUB }])
      assert.equal(chooseAddress({ origin, ...hints }).apiUrl, GITHUB);
  });

  it('lets no project file name a host', () =>
    assert.throws(() => chooseAddress({ declared: 'git.example.com/a/b' }), /which repository/));

  it('gives each token to its own server only', () => {
    const both = { GH_TOKEN: 'usual', GH_ENTERPRISE_TOKEN: 'enterprise' };
    for (const [asked, hints, env, token] of [
      [GITHUB, {}, both, 'usual'],
      [GITHUB, { apiUrl: GITHUB }, { GH_ENTERPRISE_TOKEN: 'enterprise' }, undefined],
      [GITHUB, {}, { GITHUB_TOKEN: 'job', GITHUB_API_URL: ENTERPRISE }, undefined],
      [GITHUB, {}, { ...both, GH_HOST: 'lockers.ghe.com' }, undefined],
      [ENTERPRISE, {}, both, undefined],
      [ENTERPRISE, {}, { ...both, GH_HOST: 'git.example.com' }, 'enterprise'],
      [ENTERPRISE, {}, { ...both, GH_HOST: 'other.example.com' }, undefined],
      [ENTERPRISE, { typed: 'git.example.com/a/b' }, both, 'enterprise'],
      [ENTERPRISE, { typed: 'git.example.com/a/b' }, { GH_TOKEN: 'usual' }, undefined],
      [ENTERPRISE, {}, { GITHUB_TOKEN: 'job', GITHUB_API_URL: ENTERPRISE }, 'job'],
      [ENTERPRISE, { apiUrl: ENTERPRISE }, { GH_TOKEN: 'given' }, 'given'],
      [ENTERPRISE, { apiUrl: ENTERPRISE }, { GH_TOKEN: 'job', GITHUB_API_URL: GITHUB }, undefined],
    ])
      assert.equal(tokenFor(asked, hints, env), token, JSON.stringify([asked, hints, env]));
  });

  it("asks origin's own server, with a token only once the user has named that server", () =>
    withGitHub(
      () => ({ body: [trackerIssue(1, 'P1')] }),
      async (server, requests) => {
        const sandbox = plan().init();
        sandbox.git('remote', 'add', 'origin', `${server}/lockers/app.git`);
        const tokens = { GH_TOKEN: 'usual', GH_ENTERPRISE_TOKEN: 'enterprise' };
        for (const env of [tokens, { ...tokens, GH_HOST: server }])
          await withEnvironment(env, () => review(sandbox, '--github'));
        assert.deepEqual(
          requests.map(({ url, headers }) => [url.pathname, headers.authorization]),
          [
            ['/api/v3/repos/lockers/app/issues', undefined],
            ['/api/v3/repos/lockers/app/issues', 'token enterprise'],
          ],
        );
      },
    ));
});

describe('asking GitHub through a proxy', () => {
  /** How many connections the proxy carried, and the answer. */
  const ask = (setUp, status) =>
    withGitHub(
      () => ({ body: [trackerIssue(1)] }),
      (apiUrl) =>
        withProxy(apiUrl, status, async (proxy, tunnels) => {
          const { env = {}, ...access } = setUp(proxy);
          const { issues, failure } = await withEnvironment(env, () =>
            fetchTracker({ repository: 'lockers/app', apiUrl, ...access }),
          );
          return [tunnels.length, failure ?? issues.length];
        }),
    );

  it("honours the environment and the editor's setting", async () => {
    for (const [setUp, tunnels] of [
      [(proxy) => ({ env: { HTTP_PROXY: proxy } }), 1],
      [(proxy) => ({ env: { http_proxy: new URL(proxy).host } }), 1],
      [(proxy) => ({ proxy }), 1],
      [(proxy) => ({ env: { HTTP_PROXY: proxy, NO_PROXY: '127.0.0.1' } }), 0],
      [(proxy) => ({ proxy, noProxy: 'example.com,127.0.0.1' }), 0],
    ])
      assert.deepEqual(await ask(setUp, 200), [tunnels, 1]);
  });

  it('says that the proxy refused, and does not go round it', async () => {
    const [tunnels, failure] = await ask((proxy) => ({ proxy }), 407);
    assert.equal(tunnels, 1);
    assert.match(failure, /Proxy response \(407\)/);
  });
});
