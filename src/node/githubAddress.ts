/** Which GitHub server holds a repository, and which token may be sent to that server. */

import { UserError } from '../core/project/userError';
import { withoutFinalSlashes } from '../core/text/paths';
import { Git } from './git/run';

const GITHUB_API = 'https://api.github.com';
const REPOSITORY = /^(?:([\w.-]+(?::\d+)?)\/)?([\w-][\w.-]*\/(?!\.+$)[\w.-]+)$/;
/** The same host over port 443, and the usual form of an SSH alias for a second account. */
const GITHUB_COM = /^(?:(?:www|ssh)\.)?github\.com(?:-[\w-]+)?$/;
const OTHER_FORGE = /(?:^|\.)(?:gitlab\.com|bitbucket\.org|codeberg\.org|dev\.azure\.com)$/;

export interface GitHubAddress {
  /** `owner/name`. */
  readonly repository: string;
  readonly apiUrl: string;
}

export interface AddressHints {
  /** `owner/name` or `host/owner/name`, as the user typed it. */
  readonly typed?: string | undefined;
  /** `owner/name` from the project's files, which may not choose a host. */
  readonly declared?: string | undefined;
  readonly origin?: GitHubAddress | undefined;
  /** An address given for this one request. It wins over everything. */
  readonly apiUrl?: string | undefined;
  /** The address in the user's environment or settings. */
  readonly usualApiUrl?: string | undefined;
  /** The host to ask when nothing else names one. */
  readonly defaultHost?: string | undefined;
}

export function chooseAddress(hints: AddressHints): GitHubAddress {
  const { typed, declared, origin, apiUrl, usualApiUrl, defaultHost } = hints;
  const [, host, repository] = REPOSITORY.exec(typed ?? declared ?? origin?.repository ?? '') ?? [];
  if (repository === undefined || (host !== undefined && typed === undefined))
    throw new UserError('Say which repository to ask, as owner/name or host/owner/name.');
  // github.com is the editor's and Actions' default, so it says nothing about this repository.
  const enterpriseUrl = usualApiUrl && !isGitHubCom(usualApiUrl) ? usualApiUrl : undefined;
  const chosen =
    apiUrl ??
    (host && apiUrlOf(host)) ??
    enterpriseUrl ??
    origin?.apiUrl ??
    apiUrlOf(defaultHost || 'github.com');
  return { repository, apiUrl: withoutFinalSlashes(chosen) };
}

/** The API of a site, which is a host name or a web address. */
export function apiUrlOf(site: string): string {
  const address = site.includes('://') ? site : `https://${site}`;
  if (!URL.canParse(address)) throw new UserError(`"${site}" is not a host name.`);
  const { hostname, origin } = new URL(address);
  if (GITHUB_COM.test(hostname)) return GITHUB_API;
  return hostname.endsWith('.ghe.com') ? `https://api.${hostname}` : `${origin}/api/v3`;
}

export function isGitHubCom(apiUrl: string): boolean {
  return isSameServer(apiUrl, GITHUB_API);
}

export function isSameServer(first: string, second: string | undefined): boolean {
  if (second === undefined || !URL.canParse(first) || !URL.canParse(second)) return false;
  return new URL(first).origin === new URL(second).origin;
}

/** The repository of git's `origin` remote, unless it is plainly on no GitHub server. */
export async function originOf(root: string): Promise<GitHubAddress | undefined> {
  const remote = await new Git(root).text(['remote', 'get-url', 'origin']).catch(() => '');
  return addressOfRemote(remote.trim());
}

export function addressOfRemote(remote: string): GitHubAddress | undefined {
  // Git's short form for SSH, `user@host:path`, is no URL.
  const address = remote.includes('://') ? remote : `ssh://${remote.replace(/:\/?/, '/')}`;
  if (!remote.includes(':') || !URL.canParse(address)) return undefined;
  const { protocol, origin, hostname, pathname } = new URL(address);
  if (hostname === '' || OTHER_FORGE.test(hostname)) return undefined;
  const path = withoutFinalSlashes(pathname).replace(/\.git$/, '');
  return {
    repository: path.split('/').filter(Boolean).slice(-2).join('/'),
    // The port of an SSH remote is not the port of the API.
    apiUrl: apiUrlOf(protocol.startsWith('http') ? origin : hostname),
  };
}

/**
 * The token for a server, from the variables that `gh` reads. A server that only git's remote
 * names gets none, since anyone can publish a repository to be cloned.
 */
export function tokenFor(
  apiUrl: string,
  { typed, apiUrl: givenUrl }: AddressHints,
  env: NodeJS.ProcessEnv,
): string | undefined {
  const isAsked = (other: string | undefined): boolean => isSameServer(apiUrl, other);
  const typedHost = REPOSITORY.exec(typed ?? '')?.[1];
  const [typedUrl, hostUrl] = [typedHost, env.GH_HOST].map((host) => host && apiUrlOf(host));
  const isNamedByUser = [givenUrl, typedUrl, hostUrl, env.GITHUB_API_URL].some(isAsked);
  const enterpriseToken = env.GH_ENTERPRISE_TOKEN || env.GITHUB_ENTERPRISE_TOKEN;
  if (enterpriseToken && isNamedByUser && !isGitHubCom(apiUrl)) return enterpriseToken;

  // In Actions, GITHUB_API_URL is the server that issued the job's token.
  const cloudUrl = hostUrl?.endsWith('.ghe.com') ? hostUrl : GITHUB_API;
  const issuer = env.GITHUB_API_URL || givenUrl || cloudUrl;
  return isAsked(issuer) ? env.GH_TOKEN || env.GITHUB_TOKEN || undefined : undefined;
}
