import { declaredRepository, trackerIn } from '../../core/engines/triage';
import type { Tracker } from '../../core/project/ports';
import type { Project } from '../../core/project/project';
import * as operations from '../../core/service/operations';
import type { SourceFile } from '../../core/text/sourceFile';
import type { Context } from '../context';
import { outputOf, type CommandOutput } from '../output';

export interface TriageReviewFlags {
  readonly sprint?: string;
  readonly issues?: string;
  /** True for a bare `--github`: the repository is then detected. */
  readonly github?: string | true;
  readonly apiUrl?: string;
  readonly strict?: boolean;
  readonly json?: boolean;
  readonly markdown?: boolean;
}

export async function runTriageReview(
  context: Context,
  argument: string,
  flags: TriageReviewFlags,
): Promise<CommandOutput> {
  const { root, project, file, open } = context.openFile(argument);
  const result = await operations.reviewTriage(project, file, {
    proposal: flags.sprint === undefined ? undefined : open(flags.sprint),
    tracker:
      flags.issues === undefined
        ? await askGitHub(root, project, file, flags)
        : trackerIn(open(flags.issues)),
    strict: flags.strict,
  });
  return outputOf({ ...result, text: flags.markdown ? result.markdown : result.text }, flags);
}

async function askGitHub(
  root: string,
  project: Project,
  report: SourceFile,
  { github, apiUrl }: TriageReviewFlags,
): Promise<Tracker | undefined> {
  if (github === undefined) return undefined;
  const { chooseAddress, originOf, tokenFor } = await import('../../node/githubAddress');
  const { fetchTracker } = await import('../../node/github');
  const hints = {
    typed: github === true ? undefined : github,
    declared: declaredRepository(project, report),
    origin: await originOf(root),
    apiUrl,
    usualApiUrl: process.env.GITHUB_API_URL,
    defaultHost: process.env.GH_HOST,
  };
  const address = chooseAddress(hints);
  return fetchTracker({ ...address, token: tokenFor(address.apiUrl, hints, process.env) });
}
