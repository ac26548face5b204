import { runRules, type RuleResults } from '../../findings/rule';
import { filesOf } from '../../specs/prd/split';
import type { PrdContext } from './inputs/context';
import { TEXT_RULES } from './rules';
import type { PrdReport } from './rules/prdRule';

export type ResultsByRule = Readonly<Record<string, RuleResults<PrdReport>>>;

/** What the rules that read only the text say. Most of a review's time goes on these. */
export function textResultsOf({ project, prd, requirementStyle }: PrdContext): ResultsByRule {
  const config = project.config();
  const settings = [prd.template, prd.overrides, requirementStyle, config.settings.rules];
  return project.host.cache.remember(
    ['PRD text results', JSON.stringify(settings), ...filesOf(prd.file)],
    () =>
      Object.fromEntries(
        TEXT_RULES.map((rule) => [rule.id, runRules([rule], { prd, requirementStyle }, config)]),
      ),
  );
}
