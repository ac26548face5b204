import { concat, unique, uniqueBy } from '../collections';
import { baselineOf } from '../findings/baseline';
import type { EngineResult } from '../findings/engine';
import type { Finding } from '../findings/finding';
import { modelReviewsOf } from '../findings/modelReviews';
import { suppressionsIn } from '../findings/suppressions';
import { lineCommentOf } from '../languages';
import { reusingFilter } from '../memoize';
import { isMarkdown } from '../project/documents';
import type { Project } from '../project/project';
import { mayHoldTests } from '../tests/projectTags';
import type { SourceFile } from '../text/sourceFile';
import type { CheckInputs } from './inputRules';
import { RULES } from './rules';

const filterInSources = reusingFilter<Finding>();

function sourcesWithFindings(project: Project, results: readonly EngineResult[]): SourceFile[] {
  const findings = filterInSources(
    project.host,
    concat(results.map(({ findings }) => findings)),
    ({ location }) => lineCommentOf(location.path) !== undefined,
  );
  const paths = unique(findings.map(({ location }) => location.path));
  return paths.map((path) => project.file(path)).filter((file) => file !== undefined);
}

/** Reads the files that belong to no engine, and gathers all that could not be read. */
export function readInputs(
  whole: Project,
  results: readonly EngineResult[],
  usesBaseline: boolean,
  onlyFiles?: readonly SourceFile[],
): CheckInputs {
  // A part of its own, so that a file which only a hover has opened cannot add a finding.
  const project = whole.part(`check inputs, baseline ${usesBaseline}`);
  const hasCheckedTests = results.some(({ checked: { tests = 0 } }) => tests > 0);
  const commentedFiles =
    onlyFiles ??
    concat([
      project.files(isMarkdown),
      hasCheckedTests ? project.files(mayHoldTests(project.config().paths)) : [],
      sourcesWithFindings(project, results),
    ]);
  const inputs = {
    project: whole,
    ruleIds: RULES.map(({ id }) => id),
    suppressions: suppressionsIn(commentedFiles, project.host),
    baseline: usesBaseline ? baselineOf(project) : undefined,
    modelReviewProblems: modelReviewsOf(project).problems,
  };
  const unreadable = [...project.unreadable(), ...results.flatMap((each) => each.unreadable)];
  return { ...inputs, unreadable: uniqueBy(unreadable, ({ location }) => location.path) };
}
