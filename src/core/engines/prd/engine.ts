import type { Engine } from '../../findings/engine';
import { isUsed, runRules, type Rule } from '../../findings/rule';
import { frontMatterOf } from '../../markdown/frontMatter';
import type { Project } from '../../project/project';
import { settingProblems } from '../../specs/prd/declarations';
import { filesOf } from '../../specs/prd/split';
import { capitalize } from '../../text/wording';
import { prdReviewsOf, singlePrdReviewOf } from './discover';
import type { PrdFinding, PrdReview } from './review';
import { PRD_RULES } from './rules';

const invalidInput: Rule<{ project: Project; reviews: readonly PrdReview[] }> = {
  id: 'prd/invalid-input',
  severity: 'error',
  summary: 'A template, a declaration, state.json or an edit audit has a fault.',
  advice: 'Mend the file at the place that the finding names.',
  obstacle: 'input',
  check: ({ project, reviews }) => [
    ...settingProblems(project),
    ...reviews.flatMap(({ context }) => context.problems),
    ...reviews
      .flatMap(({ context }) => frontMatterOf(context.prd.file).problem ?? [])
      .map((problem) => ({ ...problem, severity: 'warning' as const })),
  ],
};

/** The issue and its remedy in one text. */
export function fullMessage({ message, remedy }: PrdFinding): string {
  return `${message} ${capitalize(remedy)}`.trim();
}

export const prdEngine: Engine = {
  name: 'prd',
  counts: [{ key: 'prd', noun: 'PRD', isSpec: true }],
  rules: [...PRD_RULES.map((rule) => ({ ...rule, countsIn: rule.dimension })), invalidInput],
  async check(project) {
    const reviews = await prdReviewsOf(project, optionsIn(project));
    const findings = reviews.flatMap(findingsOf);
    const settings = project.part('PRD settings');
    const inputFaults = runRules([invalidInput], { project: settings, reviews }, project.config());
    const parts = [settings, ...reviews.map(({ context }) => context.project)];
    return {
      checked: { prd: reviews.length },
      paths: reviews.flatMap(({ context }) => [
        ...filesOf(context.prd.file).map(({ path }) => path),
        context.changelog.path,
      ]),
      findings: [...findings, ...inputFaults.findings],
      unreadable: parts.flatMap((part) => part.unreadable()),
    };
  },
  async previewFile(project, path) {
    const review = await singlePrdReviewOf(project, path, optionsIn(project));
    return review ? findingsOf(review) : [];
  },
};

function optionsIn(project: Project): { skipHistory: boolean } {
  return { skipHistory: !isUsed('history', PRD_RULES, project.config()) };
}

function findingsOf({ findings }: PrdReview): PrdFinding[] {
  return findings.map((finding) => ({ ...finding, message: fullMessage(finding) }));
}
