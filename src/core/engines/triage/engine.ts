import { uniqueBy } from '../../collections';
import type { Engine } from '../../findings/engine';
import { runRules } from '../../findings/rule';
import { triageReviewsOf, unreviewedFilesOf } from './discover';
import { findingsOf } from './review';
import { TRIAGE_RULES } from './rules';
import { unreviewedFile } from './rules/unreviewed';

export const triageEngine: Engine = {
  name: 'triage',
  counts: [{ key: 'triage', noun: 'triage report', isSpec: true }],
  rules: [...TRIAGE_RULES, unreviewedFile],
  check(project) {
    const reviews = triageReviewsOf(project);
    // Reports may share a proposal or an issue list, whose faults are then found by each.
    const findings = uniqueBy(reviews.flatMap(findingsOf), ({ location, message }) =>
      JSON.stringify([location, message]),
    );
    findings.push(
      ...runRules([unreviewedFile], unreviewedFilesOf(project), project.config()).findings,
    );
    const unreadable = reviews.flatMap(({ context }) => context.project.unreadable());
    const paths = reviews.flatMap(({ context }) => context.files.map(({ path }) => path));
    return Promise.resolve({ checked: { triage: reviews.length }, paths, findings, unreadable });
  },
};
