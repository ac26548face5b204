import { concat, sum } from '../collections';
import { BASELINE_FILE } from '../findings/baseline';
import { unlessCancelled, yieldUnlessCancelled } from '../findings/cancellation';
import type { CheckOptions, Counts, Engine, EngineResult } from '../findings/engine';
import { ExitCode, worstExitCode } from '../findings/exitCode';
import { inOrder, inOrderAgain, type Finding } from '../findings/finding';
import { withoutKnown } from '../findings/identity';
import { followRenames } from '../findings/renamedFiles';
import { crashFinding, runRules } from '../findings/rule';
import { unclosedFrom } from '../markdown/blocks';
import { lazy } from '../memoize';
import { CONFIG_FILE } from '../project/config';
import { isMarkdown } from '../project/documents';
import type { Project } from '../project/project';
import type { SourceFile } from '../text/sourceFile';
import { inputRules } from './inputRules';
import { readInputs } from './inputs';
import { canBeHidden, COUNTED_KINDS, ENGINES, ruleOf } from './rules';
import { applySuppressions } from './suppress';

export interface CheckResult {
  readonly checked: Counts;
  /** The files that were checked, from the root of their own project. */
  readonly paths: readonly string[];
  readonly findings: readonly Finding[];
  /** These two are left out of `findings`: by a comment, and by the baseline. */
  readonly suppressed: readonly Finding[];
  readonly baselined: readonly Finding[];
}

/** The result of a command, which may have named files and folders. */
export interface CheckRun extends CheckResult {
  /** The named paths in which no file was checked. */
  readonly skipped?: readonly string[];
  /** No spec was found, or every named path was skipped. */
  readonly checkedNothing?: boolean;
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
  const { signal } = options;
  signal?.throwIfAborted();
  const running = Promise.all(ENGINES.map((engine) => runEngine(engine, project, options)));
  return finishCheck(project, await unlessCancelled(running, signal), options);
}

/** Adds the findings about the inputs, and sets aside what comments and the baseline hide. */
export async function finishCheck(
  project: Project,
  results: readonly EngineResult[],
  { baseline: usesBaseline = true }: ProjectCheckOptions,
  /** The only files to search for comments that suppress. Default: all. */
  commentedFiles?: readonly SourceFile[],
): Promise<CheckResult> {
  const inputs = readInputs(project, results, usesBaseline, commentedFiles);
  const ofInputs = runRules(inputRules, inputs, project.config()).findings;
  const {
    checked,
    paths,
    findings: all,
  } = combine(
    [...results, { checked: {}, paths: [CONFIG_FILE, BASELINE_FILE], findings: ofInputs }],
    (lists) => inOrderAgain(project.host, lists),
  );
  const { kept, suppressed } = applySuppressions(
    inputs.suppressions,
    all.map((finding) => withoutFutileFix(project, finding)),
    project.config(),
  );
  const recorded = inputs.baseline?.known.filter(canBeHidden) ?? [];
  const known = await followRenames(project, recorded, kept);
  const findings = withoutKnown(project, kept, known);
  const shown = lazy(() => new Set(findings));
  const baselined = known.length > 0 ? kept.filter((finding) => !shown().has(finding)) : [];
  return { checked, paths, findings, suppressed, baselined };
}

/** Text written into an unclosed fence mends nothing, so `--fix` would write it again and again. */
function withoutFutileFix(project: Project, finding: Finding): Finding {
  const { fix, location } = finding;
  if (!fix || !('edits' in fix) || fix.path !== undefined || !isMarkdown(location.path))
    return finding;
  const file = project.file(location.path);
  const isFutile =
    file &&
    fix.edits.some(({ range }) => file.offsetAt(range.start) > (unclosedFrom(file) ?? Infinity));
  return isFutile ? { ...finding, fix: undefined } : finding;
}

export function combine(
  results: readonly (Pick<CheckResult, 'checked' | 'findings'> & Partial<CheckResult>)[],
  sort: (lists: (readonly Finding[])[]) => readonly Finding[] = inOrder,
): CheckResult {
  const total = (key: string): number => sum(results.map(({ checked }) => checked[key] ?? 0));
  return {
    checked: Object.fromEntries(COUNTED_KINDS.map(({ key }) => [key, total(key)])),
    paths: concat(results.map(({ paths = [] }) => paths)),
    findings: sort(results.map(({ findings }) => findings)),
    suppressed: results.flatMap(({ suppressed = [] }) => suppressed),
    baselined: results.flatMap(({ baselined = [] }) => baselined),
  };
}

export function exitCodeOf(
  { findings, checkedNothing }: CheckRun,
  { strict }: CheckOptions,
): ExitCode {
  if (strict && checkedNothing) return ExitCode.userError;
  const errors = findings.filter(({ severity }) => severity === 'error');
  return worstExitCode(
    errors.map((finding) => {
      const obstacle = ruleOf(finding)?.obstacle;
      if (obstacle === undefined) return ExitCode.policyBreach;
      return obstacle === 'input' ? ExitCode.userError : ExitCode.systemError;
    }),
  );
}

export async function runEngine(
  engine: Engine,
  project: Project,
  options: CheckOptions,
): Promise<EngineResult> {
  try {
    await yieldUnlessCancelled(options.signal);
    return await engine.check(project, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    return { checked: {}, paths: [], findings: [crashFinding(engine.name, error)], unreadable: [] };
  }
}
