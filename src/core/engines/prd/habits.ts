/** One habit of an author, such as wrapping every paragraph, is one finding and not a flood. */

import { groupBy, sum, unique } from '../../collections';
import type { Finding, Fix } from '../../findings/finding';
import { suppresses, suppressionsIn } from '../../findings/suppressions';
import { filesOf } from '../../specs/prd/split';
import type { PrdContext } from './inputs/context';
import { MINOR } from './rules/prdRule';

interface Scored extends Finding {
  readonly cost: number;
  readonly habit?: string;
}

const MOST_KEPT_APART = 3;
const MOST_LINES_NAMED = 30;

/**
 * Folds the many notes of one habit in one file into the first, which keeps their cost, places and fixes.
 * Anything worse than a note stays apart, or a baseline that holds the first would hide a new one.
 * So does a suppressed note, because its suppression covers only its own line.
 */
export function foldHabits<Found extends Scored>(
  { project, prd }: PrdContext,
  findings: readonly Found[],
): Found[] {
  const suppressions = suppressionsIn(filesOf(prd.file), project.host);
  const groups = groupBy(findings, (finding) =>
    finding.habit === undefined ||
    finding.severity !== MINOR ||
    suppressions.some((suppression) => suppresses(suppression, finding))
      ? finding
      : `${finding.location.path} ${finding.rule} ${finding.habit}`,
  );
  return [...groups.values()].flatMap((group) => {
    const [first, ...others] = group;
    return first && group.length > MOST_KEPT_APART ? fold(first, others) : group;
  });
}

function fold<Found extends Scored>(first: Found, others: readonly Found[]): Found {
  const lines = unique(others.map(({ location }) => location.range.start.line + 1));
  const named = lines.slice(0, MOST_LINES_NAMED).join(', ');
  const where = `${lines.length > 1 ? 'lines' : 'line'} ${named}${lines.length > MOST_LINES_NAMED ? ' and later' : ''}`;
  return {
    ...first,
    message: `${first.message} There are ${others.length} more like it, on ${where}.`,
    related: others.map(({ location, message }) => ({ location, message })),
    cost: first.cost + sum(others.map(({ cost }) => cost)),
    fix: joinedFix([first, ...others]),
  };
}

function joinedFix(findings: readonly Finding[]): Fix | undefined {
  const fixes = findings.flatMap(({ fix }) => (fix && 'edits' in fix ? fix : []));
  const [first] = fixes;
  return (
    first && {
      title: `${first.title}, in all ${fixes.length} places`,
      edits: fixes.flatMap(({ edits }) => edits),
    }
  );
}
