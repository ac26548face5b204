import { unique } from '../collections';
import { auditEngine } from '../engines/audit';
import type { Engine, EngineResult } from '../findings/engine';
import type { Finding } from '../findings/finding';
import type { Project } from '../project/project';
import { finishCheck, runEngine } from './check';
import { hasSpecs } from './report';
import { areaOf, ENGINES } from './rules';

/** The audit parses every brief and every tagged test. */
const QUICKEST_FIRST = [...ENGINES.filter((engine) => engine !== auditEngine), auditEngine];

/**
 * The findings that need no history, more of them at each step: first in the open files, and then
 * engine by engine. It is for an editor that has just opened, and `checkProject` reuses its work.
 * A folder with no specs has no steps.
 */
export async function* previewCheck(
  project: Project,
  openPaths: readonly string[],
): AsyncGenerator<readonly Finding[]> {
  const results = new Map<Engine, EngineResult>();
  for (const run of [previewFiles, previewWhole])
    for (const engine of QUICKEST_FIRST) {
      const result = await run(engine, project, openPaths);
      results.set(engine, result);
      if (result.findings.length > 0 || hasSpecs(result.checked))
        yield await shownOf(project, [...results.values()]);
    }
}

async function previewFiles(
  engine: Engine,
  project: Project,
  paths: readonly string[],
): Promise<EngineResult> {
  const previews = paths.map(async (path) => (await engine.previewFile?.(project, path)) ?? []);
  // The whole check meets the same failure, and reports it.
  const findings = await Promise.all(previews).catch(() => []);
  return { checked: {}, paths, findings: findings.flat(), unreadable: [] };
}

function previewWhole(engine: Engine, project: Project): Promise<EngineResult> {
  return runEngine(engine, project, { skipsHistory: true });
}

async function shownOf(project: Project, results: readonly EngineResult[]): Promise<Finding[]> {
  const paths = unique(
    results.flatMap(({ findings }) => findings.map(({ location }) => location.path)),
  );
  const files = paths.flatMap((path) => project.file(path) ?? []);
  const { findings } = await finishCheck(project, results, {}, files);
  // A suppression may only seem unused, until its rule has run.
  return findings.filter(({ rule }) => areaOf(rule) !== 'suppression');
}
