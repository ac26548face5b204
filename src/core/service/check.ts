import { groupBy, sum } from '../collections';
import { baselineOf, baselineRule } from '../findings/baseline';
import type { CheckOptions, Counts, Engine, EngineResult } from '../findings/engine';
import { ExitCode, worstExitCode } from '../findings/exitCode';
import { inOrder, type Finding } from '../findings/finding';
import { withoutKnown } from '../findings/identity';
import { crashFinding, isEnabled, runRules } from '../findings/rule';
import { suppresses, suppressionRules, suppressionsIn } from '../findings/suppressions';
import { unclosedFrom } from '../markdown/blocks';
import { lazy } from '../memoize';
import { isMarkdown } from '../project/documents';
import type { Project } from '../project/project';
import { mayHoldTests } from '../tests/projectTags';
import { inputRules } from './inputRules';
import { areaOf, canBeHidden, COUNTED_KINDS, ENGINES, ruleOf, RULES } from './rules';

export interface CheckResult {
  readonly checked: Counts;
  readonly findings: readonly Finding[];
  /** What comments, and what the baseline, keep out of `findings`. */
  readonly suppressed: readonly Finding[];
  readonly baselined: readonly Finding[];
}

export interface ProjectCheckOptions extends CheckOptions {
  /** False sets the baseline aside. */
  readonly baseline?: boolean;
}

/** Every finding of every engine. The editor's diagnostics and `specwarden check` are both this. */
export async function checkProject(
  project: Project,
  options: ProjectCheckOptions = {},
): Promise<CheckResult> {
  const results = await Promise.all(ENGINES.map((engine) => runEngine(engine, project, options)));
  const config = project.config();
  const usesBaseline = options.baseline !== false;
  const ofBaseline = usesBaseline ? runRules([baselineRule], project, config).findings : [];
  // Last, because only now is it known which files the engines could not read.
  const ofInputs = runRules(
    inputRules,
    { project, ruleIds: RULES.map(({ id }) => id) },
    config,
  ).findings;
  const { checked, findings: all } = combine([
    ...results,
    { checked: {}, findings: [...ofInputs, ...ofBaseline] },
  ]);

  const { kept, suppressed } = applySuppressions(
    project,
    checked,
    all.map((finding) => withoutFutileFix(project, finding)),
  );
  const known = usesBaseline ? baselineOf(project).known.filter(canBeHidden) : [];
  const findings = withoutKnown(project, kept, known);
  const shown = lazy(() => new Set(findings));
  return {
    checked,
    findings,
    suppressed,
    baselined: known.length > 0 ? kept.filter((finding) => !shown().has(finding)) : [],
  };
}

function applySuppressions(
  project: Project,
  { tests = 0 }: Counts,
  findings: readonly Finding[],
): { kept: Finding[]; suppressed: Finding[] } {
  const config = project.config();
  const files = project.select({
    key: ['suppressions', tests > 0 && config.paths],
    isWanted: (path) => isMarkdown(path) || (tests > 0 && mayHoldTests(path, config.paths)),
    holds: (file) => suppressionsIn(file).length > 0,
  });
  const suppressions = files.flatMap((file) => suppressionsIn(file));
  const byFile = groupBy(suppressions, ({ file }) => file.path);
  const isSuppressed = (finding: Finding): boolean =>
    byFile.get(finding.location.path)?.some((each) => suppresses(each, finding)) === true &&
    canBeHidden(finding);
  const suppressed = new Set(byFile.size > 0 ? findings.filter(isSuppressed) : []);
  // Where a check could not be made, nobody can tell whether its suppressions are needed.
  const blocked = lazy(
    () =>
      new Set(findings.filter((finding) => !canBeHidden(finding)).map(({ rule }) => areaOf(rule))),
  );
  const review = {
    suppressions,
    findings: [...suppressed],
    known: RULES.map(({ id }) => id).filter((rule) => canBeHidden({ rule })),
    isComplete: (rule: string) =>
      RULES.some((each) => each.id === rule && isEnabled(each, config)) &&
      !blocked().has(areaOf(rule)) &&
      !blocked().has('internal'),
  };
  const complaints = runRules(suppressionRules, review, config).findings;
  const others = findings.filter((finding) => !suppressed.has(finding));
  return {
    kept: complaints.length > 0 ? inOrder([others, complaints]) : others,
    suppressed: [...suppressed],
  };
}

/** What is written into an unclosed fence mends nothing, and `--fix` would write it again and again. */
function withoutFutileFix(project: Project, finding: Finding): Finding {
  const { fix, location } = finding;
  if (!fix || !('edits' in fix) || !isMarkdown(location.path)) return finding;
  const file = project.file(location.path);
  const isFutile =
    file &&
    fix.edits.some(({ range }) => file.offsetAt(range.start) > (unclosedFrom(file) ?? Infinity));
  return isFutile ? { ...finding, fix: undefined } : finding;
}

export function combine(
  results: readonly (EngineResult & Partial<Omit<CheckResult, 'checked'>>)[],
): CheckResult {
  const total = (key: string): number => sum(results.map(({ checked }) => checked[key] ?? 0));
  return {
    checked: Object.fromEntries(COUNTED_KINDS.map(({ key }) => [key, total(key)])),
    findings: inOrder(results.map(({ findings }) => findings)),
    suppressed: results.flatMap(({ suppressed = [] }) => suppressed),
    baselined: results.flatMap(({ baselined = [] }) => baselined),
  };
}

export function exitCodeOf({ findings }: CheckResult): ExitCode {
  const errors = findings.filter(({ severity }) => severity === 'error');
  return worstExitCode(
    errors.map((finding) => {
      const obstacle = ruleOf(finding)?.obstacle;
      if (obstacle === undefined) return ExitCode.policyBreach;
      return obstacle === 'input' ? ExitCode.userError : ExitCode.systemError;
    }),
  );
}

async function runEngine(
  engine: Engine,
  project: Project,
  options: CheckOptions,
): Promise<EngineResult> {
  try {
    return await engine.check(project, options);
  } catch (error) {
    return { checked: {}, findings: [crashFinding(engine.name, error)] };
  }
}
