import { Octokit } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import { retry } from '@octokit/plugin-retry';
import { RequestError } from '@octokit/request-error';
import { EnvHttpProxyAgent, fetch, type Dispatcher, type RequestInit } from 'undici';
import { issuePageSchema } from '../core/engines/triage';
import type { Tracker, TrackerIssue } from '../core/project/ports';
import { findFaults } from '../core/text/json';
import { withoutFinalSlashes } from '../core/text/paths';
import { messageOf } from '../core/text/wording';
import { isGitHubCom, type GitHubAddress } from './githubAddress';

export interface GitHubAccess extends GitHubAddress {
  readonly token?: string | undefined;
  /** These two take the place of `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. */
  readonly proxy?: string | undefined;
  readonly noProxy?: string | undefined;
}

const NOT_A_LIST = 'the answer is not a list of issues';
const TIMEOUT_MS = 30_000;
const LONGEST_WAIT_SECONDS = 10;
const RETRIES = 2;
const RATE_LIMIT_STATUSES = [403, 429];

/** Every open issue, or the reason for failure. Never a partial list, which could hide a P0. */
export async function fetchTracker(access: GitHubAccess): Promise<Tracker> {
  const source = access.repository;
  let agent: Dispatcher | undefined;
  try {
    agent = agentFor(access);
    return { source, issues: await openIssues(access, agent) };
  } catch (error) {
    return { source, failure: describeFailure(error, access) };
  } finally {
    await agent?.destroy();
  }
}

function agentFor({ proxy, noProxy }: GitHubAccess): Dispatcher {
  const proxyFor = (variable: string): string => {
    const value = proxy || process.env[variable] || process.env[variable.toUpperCase()] || '';
    // Like curl and gh, take a bare "host:port" for an HTTP proxy.
    const url = value === '' || value.includes('://') ? value : `http://${value}`;
    // The message leaves the value out, because it may hold a password.
    if (url !== '' && !URL.canParse(url)) throw new Error("the proxy's address is not a URL");
    return url;
  };
  return new EnvHttpProxyAgent({
    httpProxy: proxyFor('http_proxy'),
    httpsProxy: proxyFor('https_proxy'),
    noProxy: noProxy || undefined,
  });
}

async function openIssues(access: GitHubAccess, agent: Dispatcher): Promise<TrackerIssue[]> {
  const [owner = '', repo = ''] = access.repository.split('/');
  const pages = clientFor(access, agent).paginate.iterator('GET /repos/{owner}/{repo}/issues', {
    owner,
    repo,
    state: 'open',
    // Oldest first, so that an issue opened meanwhile does not shift the pages.
    direction: 'asc',
    per_page: 100,
  });
  const issues: TrackerIssue[] = [];
  const seen = new Set<string>();
  for await (const { data, url } of pages) {
    if (seen.has(url)) throw new Error('the pages lead in a circle');
    seen.add(url);
    // The paginator turns a 409 into an empty page with no URL.
    const [fault] = findFaults(issuePageSchema, data);
    if (fault || !url) throw new Error(NOT_A_LIST);
    issues.push(...issuePageSchema.parse(data));
  }
  return issues;
}

function clientFor(
  { apiUrl, token }: GitHubAccess,
  dispatcher: Dispatcher,
): Octokit & ReturnType<typeof paginateRest> {
  if (!URL.canParse(apiUrl)) throw new Error(`"${apiUrl}" is not an API address`);
  const { origin, protocol, hostname } = new URL(apiUrl);
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
  if (token && protocol !== 'https:' && !isLocal)
    throw new Error('a token is sent only over https');

  const client = new (Octokit.plugin(paginateRest))({
    auth: token,
    baseUrl: withoutFinalSlashes(apiUrl),
    userAgent: 'specwarden',
    request: {
      fetch: (url: string, init: RequestInit) =>
        fetch(url, { ...init, dispatcher, signal: AbortSignal.timeout(TIMEOUT_MS) }),
    },
  });
  retryShortRateLimits(client);
  client.hook.wrap('request', async (request, options) => {
    if (new URL(options.url, origin).origin !== origin)
      throw new Error('the next page is on another host');
    options.headers['x-github-api-version'] = '2022-11-28';
    const response = await request(options);
    if (!Array.isArray(response.data)) throw new Error(NOT_A_LIST);
    return response;
  });
  return client;
}

/** Retries only after a rate limit that ends soon. The plugin's own back-off is turned off. */
function retryShortRateLimits(client: Octokit): void {
  // The plugin sees the errors only of hooks that were added before it.
  client.hook.error('request', (error) => {
    const seconds = secondsToWait(error) ?? Infinity;
    if (!(error instanceof RequestError) || seconds > LONGEST_WAIT_SECONDS) throw error;
    throw plugin.retry.retryRequest(error, RETRIES, seconds);
  });
  const plugin = retry(client, { retry: { retries: 0, doNotRetry: RATE_LIMIT_STATUSES } });
}

/** The wait that GitHub documents: `retry-after`, else until a spent quota resets, else a minute. */
function secondsToWait(error: unknown): number | undefined {
  if (!(error instanceof RequestError) || !RATE_LIMIT_STATUSES.includes(error.status))
    return undefined;
  const headers = error.response?.headers ?? {};
  const retryAfter = Number(headers['retry-after']);
  const untilReset = Number(headers['x-ratelimit-reset']) - Date.now() / 1000;
  if (retryAfter >= 0) return retryAfter;
  if (headers['x-ratelimit-remaining'] === '0' && !Number.isNaN(untilReset))
    return Math.max(1, Math.ceil(untilReset));
  return error.status === 429 || /rate limit/i.test(error.message) ? 60 : undefined;
}

function describeFailure(error: unknown, { apiUrl, token }: GitHubAccess): string {
  if (!(error instanceof RequestError)) return messageOf(error);
  if (!error.response) return `${apiUrl} did not answer (${messageOf(rootCauseOf(error))})`;
  const wait = secondsToWait(error);
  if (wait !== undefined)
    return `the rate limit is reached (${error.status}); try again in ${Math.ceil(wait / 60)} min${token ? '' : ', or with a token'}`;
  if (error.status === 401 && token) return `${apiUrl} refused the token (401)`;
  const needsToken = isGitHubCom(apiUrl)
    ? 'it needs a token'
    : 'it needs a token for that server: set GH_HOST and GH_ENTERPRISE_TOKEN, or github-enterprise.uri in VS Code';
  if (error.status === 401 || error.status === 404)
    return `${apiUrl} has no such repository, or ${token ? 'the token cannot see it' : needsToken} (${error.status})`;
  return `${apiUrl} answered ${error.status}: ${error.message.slice(0, 200)}`;
}

/** What fetch wraps, such as a proxy's refusal or a certificate that is not trusted. */
function rootCauseOf(error: Error): Error {
  return error.cause instanceof Error ? rootCauseOf(error.cause) : error;
}
