import {
  buildScoreReport,
  formatScorecard,
  scorePrd,
  type PrdReviewOptions,
} from '../../core/engines/prd';
import { ExitCode } from '../../core/findings/exitCode';
import { frontMatterOf } from '../../core/markdown/frontMatter';
import type { SpecKind } from '../../core/project/configSchema';
import { formatProblem } from '../../core/project/userError';
import { isFreeFormPrd } from '../../core/specs/prd/recognise';
import { toJson } from '../../core/text/json';
import { SourceFile } from '../../core/text/sourceFile';
import { asLines } from '../../core/text/wording';
import { readAtRevision } from '../../node/git/revision';
import type { Context, Outcome } from '../context';

export interface PrdScoreFlags {
  readonly prior?: string;
  readonly base?: string;
  readonly specKind?: SpecKind;
  readonly threshold?: number;
  readonly state?: string;
  readonly editAudit?: string;
  readonly sectionDecisions?: string;
  readonly json?: boolean;
}

export async function runPrdScore(
  context: Context,
  typed: string,
  flags: PrdScoreFlags,
): Promise<Outcome> {
  const { root, project, file, open } = context.openAround(typed);
  const openIfGiven = (path: string | undefined): SourceFile | undefined =>
    path === undefined ? undefined : open(path);

  const atBase = flags.base === undefined ? {} : await priorAt(flags.base, root, file);
  const review = await scorePrd(project, file, {
    ...(flags.prior !== undefined && { prior: { file: open(flags.prior), name: flags.prior } }),
    ...atBase,
    specKind: flags.specKind,
    threshold: flags.threshold,
    state: openIfGiven(flags.state),
    editAudit: openIfGiven(flags.editAudit),
    sectionDecisions: openIfGiven(flags.sectionDecisions),
  });

  const report = buildScoreReport(review);
  const { problem } = frontMatterOf(file);
  const notes = [
    problem && formatProblem(problem),
    flags.base !== undefined &&
      !atBase.prior &&
      `${flags.base} has no ${file.path}, so it was scored as without --base.`,
    report.template === 'free-form' &&
      !isFreeFormPrd(file) &&
      `${file.path} does not look like a PRD. Little more than its format was checked.`,
  ];
  return {
    stdout: flags.json ? toJson(report) : formatScorecard(report),
    stderr: asLines(notes.flatMap((note) => note || [])),
    exitCode: report.verdict === 'pass' ? ExitCode.ok : ExitCode.policyBreach,
  };
}

/** Empty for a PRD that the revision lacks, being new or renamed. */
async function priorAt(
  revision: string,
  root: string,
  { path }: SourceFile,
): Promise<PrdReviewOptions> {
  const [text] = await readAtRevision(root, revision, [path]);
  if (text === undefined) return {};
  return {
    prior: { file: new SourceFile(path, text), name: `${revision}:${path}` },
    async readPriorChangelog(changelog) {
      const [earlier = ''] = await readAtRevision(root, revision, [changelog]);
      return new SourceFile(changelog, earlier).text;
    },
  };
}
