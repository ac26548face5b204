import { adrEngine } from '../adr/engine';
import { auditEngine } from '../audit/engine';
import { sum } from '../collections';
import type { CheckOptions, Counts, Engine, EngineResult } from '../findings/engine';
import { ExitCode, worstExitCode } from '../findings/exitCode';
import { compareFindings, type Finding } from '../findings/finding';
import { checkFailed, crashFinding, runRules, type RuleInfo } from '../findings/rule';
import { prdEngine } from '../prd/engine';
import type { Project } from '../project/project';
import { triageEngine } from '../triage/engine';
import { inputRules } from './inputRules';

const ENGINES: readonly Engine[] = [auditEngine, adrEngine, prdEngine, triageEngine];

export const RULES: readonly RuleInfo[] = [
  ...ENGINES.flatMap(({ rules }) => rules),
  ...inputRules,
  checkFailed,
];

export interface CheckResult {
  readonly checked: Counts;
  readonly findings: readonly Finding[];
}

/** Every finding of every engine. The editor's diagnostics and `specwarden check` are both this. */
export async function checkProject(
  project: Project,
  options: CheckOptions = {},
): Promise<CheckResult> {
  const results = await Promise.all(ENGINES.map((engine) => runEngine(engine, project, options)));
  // Last, because only now is it known which files the engines could not read.
  const ruleIds = RULES.map(({ id }) => id);
  const findings = runRules(inputRules, { project, ruleIds }, project.config());
  return combine([...results, { checked: {}, findings }]);
}

export function combine(results: readonly EngineResult[]): CheckResult {
  const total = (kind: keyof Counts): number =>
    sum(results.map(({ checked }) => checked[kind] ?? 0));
  return {
    checked: {
      adr: total('adr'),
      obpi: total('obpi'),
      prd: total('prd'),
      triage: total('triage'),
      tests: total('tests'),
    },
    findings: results.flatMap(({ findings }) => findings).sort(compareFindings),
  };
}

export function exitCodeOf({ findings }: CheckResult): ExitCode {
  const errors = findings.filter(({ severity }) => severity === 'error');
  return worstExitCode(
    errors.map(obstacleOf).map((obstacle) => {
      if (obstacle === undefined) return ExitCode.policyBreach;
      return obstacle === 'input' ? ExitCode.userError : ExitCode.systemError;
    }),
  );
}

export function obstacleOf({ rule }: Finding): RuleInfo['obstacle'] {
  return RULES.find(({ id }) => id === rule)?.obstacle;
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
