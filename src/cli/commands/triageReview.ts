import {
  buildTriageReport,
  declaredRepository,
  formatTriageMarkdown,
  formatTriageText,
  reviewOrRefuse,
  trackerIn,
} from '../../core/engines/triage';
import { ExitCode } from '../../core/findings/exitCode';
import type { Tracker } from '../../core/project/ports';
import type { Project } from '../../core/project/project';
import { UserError } from '../../core/project/userError';
import { toJson } from '../../core/text/json';
import type { SourceFile } from '../../core/text/sourceFile';
import type { Context, Outcome } from '../context';

export interface TriageReviewFlags {
  readonly sprint?: string;
  readonly issues?: string;
  /** True when the repository is left for us to find. */
  readonly github?: string | true;
  readonly apiUrl?: string;
  readonly strict?: boolean;
  readonly json?: boolean;
  readonly markdown?: boolean;
}

export async function runTriageReview(
  context: Context,
  typed: string,
  flags: TriageReviewFlags,
): Promise<Outcome> {
  const { root, project, file, open } = context.openAround(typed);
  const review = reviewOrRefuse(project, file, {
    proposal: flags.sprint === undefined ? undefined : open(flags.sprint),
    tracker:
      flags.issues === undefined
        ? await askGitHub(root, project, file, flags)
        : trackerIn(open(flags.issues)),
    strict: flags.strict,
  });
  const { tracker } = review.context;
  const report = buildTriageReport(review);
  const format = flags.json ? toJson : flags.markdown ? formatTriageMarkdown : formatTriageText;
  return {
    stdout: format(report),
    stderr:
      tracker && 'failure' in tracker
        ? `G2 is unverified. It needs ${review.gates.G2.needs}.\n`
        : '',
    exitCode: report.verdict === 'approved' ? ExitCode.ok : ExitCode.policyBreach,
  };
}

async function askGitHub(
  root: string,
  project: Project,
  report: SourceFile,
  { github, apiUrl }: TriageReviewFlags,
): Promise<Tracker | undefined> {
  if (github === undefined) return undefined;
  const { fetchTracker, GITHUB_API, originRepository, REPOSITORY_NAME } =
    await import('../../node/github');
  const repository =
    github === true
      ? (declaredRepository(project, report) ?? (await originRepository(root)))
      : github;
  if (repository === undefined || !REPOSITORY_NAME.test(repository))
    throw new UserError('Say which repository to ask, as in: --github owner/name');
  const { GH_TOKEN, GITHUB_TOKEN, GITHUB_API_URL } = process.env;
  return fetchTracker({
    repository,
    apiUrl: apiUrl ?? (GITHUB_API_URL || GITHUB_API),
    token: GH_TOKEN || GITHUB_TOKEN,
  });
}
