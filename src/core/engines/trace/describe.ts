/** The words that the editor and the report share. */

import { unique } from '../../collections';
import { summarizeRuns } from '../../evidence/results/taggedResults';
import type { Project } from '../../project/project';
import type { Tag } from '../../tests/projectTags';
import { likelyTestLanguages } from '../../tests/testLanguages';
import { count } from '../../text/wording';
import type { TracedRequirement, Tracing } from './tracing';

/** "3 of 12 requirements traced to tests". */
export function describeTracing(requirements: readonly TracedRequirement[]): string {
  const traced = requirements.filter(({ tags }) => tags.length > 0).length;
  return `${traced} of ${count(requirements.length, 'requirement')} traced to tests`;
}

/** Few tests cite anything, so one that nothing cites is "untraced" and may well be tested. */
export function describeRequirement(tracing: Tracing, traced: TracedRequirement): string[] {
  const { tags, hollowTags, tasks } = traced;
  const tests = unique(tags.flatMap((tag) => tag.tests));
  const outdated = tags.filter(tracing.isOutdated).length;
  const facts = [
    tasks.length > 0 && count(tasks.length, 'task'),
    tags.length > 0 && count(Math.max(tests.length, 1), 'test'),
    tags.length > 0 && summarizeRuns(tags, tracing.results).outcome,
    outdated > 0 && `${outdated} written for an older wording`,
    hollowTags.length > 0 && `${count(hollowTags.length, 'citation')} without a real test`,
  ].filter((fact) => fact !== false);
  return facts.length > 0 ? facts : ['untraced'];
}

export function describeCitingTest(tracing: Tracing, tag: Tag): string[] {
  const { outcome, detail } = summarizeRuns([tag], tracing.results);
  const facts = [
    outcome,
    detail,
    tracing.isOutdated(tag) && 'written for an older wording',
    tracing.flaws.get(tag)?.why,
  ];
  return facts.filter((fact) => typeof fact === 'string');
}

/** The tag to paste into a test, in each style of comment that the project's tests have. */
export function tagTextsFor(project: Project, name: string): string[] {
  const comments = unique(likelyTestLanguages(project).map(({ lineComment }) => lineComment));
  return comments.map((comment) => `${comment} @covers ${name}`);
}
