import { groupBy } from '../../../collections';
import { formatTable } from '../../../text/table';
import { count, joinParagraphs } from '../../../text/wording';
import { DIMENSION_INFO } from '../dimensions';
import { DIMENSIONS } from '../rules/prdRule';
import type { ScoreReport } from './report';

/** Rounded down, so that a score below the threshold never reads as the threshold. */
export function formatScore(score: number | null): string {
  return score === null ? 'n/a' : (Math.floor(score * 100 + 1e-6) / 100).toFixed(2);
}

/** Every dimension, every finding, and what was not checked, as text. */
export function formatScorecard(report: ScoreReport): string {
  const {
    file,
    template,
    mode,
    prior,
    spec_kind: kind,
    scores,
    findings,
    not_checked: notChecked,
    ids,
  } = report;
  const facts = [
    `${template} template`,
    kind && `${kind} spec`,
    mode === 'update' ? `an update${prior ? ` of ${prior}` : ''}` : 'a first version',
  ];
  const kinds = [...groupBy(ids, (id) => id.replace(/[-\s\d].*/, ''))].map(
    ([name, { length }]) => `${length} ${name}`,
  );
  const rows = DIMENSIONS.map((dimension) => {
    const found = findings.filter((finding) => finding.dimension === dimension).length;
    const skipped = notChecked.filter((each) => each.dimension === dimension).length;
    const notes = [found > 0 && count(found, 'finding'), skipped > 0 && `${skipped} not checked`];
    return [
      dimension,
      DIMENSION_INFO[dimension].name,
      formatScore(scores[dimension]),
      notes.filter(Boolean).join(', '),
    ];
  });

  return joinParagraphs([
    [
      `${report.verdict.toUpperCase()} ${formatScore(scores.weighted)} (threshold ${formatScore(report.threshold)}): ${file}`,
      facts.filter(Boolean).join(', '),
      `Requirements read: ${report.requirements_read}`,
      `Ids read: ${kinds.join(', ') || 'none'}`,
    ],
    [formatTable(rows)],
    findings.flatMap(({ file: part, line, column, severity, dimension, issue, fix, rule }) => [
      `${part}:${line}:${column}: ${severity} ${dimension}: ${issue} [${rule}]`,
      `    Fix: ${fix}`,
    ]),
    [
      'Not checked, and so not counted as passed:',
      ...notChecked.map(
        ({ dimension, check, needs }) => `  ${dimension}: ${check} Needs ${needs}.`,
      ),
    ],
  ]);
}
