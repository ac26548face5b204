import { capitalize, dayOf } from '../../../text/wording';

/** A new report. What only its author can say is left to write, and the gates point at it. */
export function newTriageReport(modes: readonly string[], now: number): string {
  const [first = '', ...others] = modes.map(capitalize);
  return `# Triage Report — ${dayOf(now)}

## Discovery Mode

<!-- Say of each mode that it was used, or why it was skipped. -->

${[`- ${first}: used`, ...others.map((mode) => `- ${mode}: skipped —`)].join('\n')}

Query: \`is:open is:issue assignee:@me\`

## Triaged Issues

<!-- Priority: P0 to P3. Effort: 1, 2, 3, 5, 8, 13 or 21. A P0 needs its reason in Notes. -->

| # | Title | Type | Priority | Effort | Notes |
|---|---|---|---|---|---|

## Duplicates Detected

None.

## Sprint Proposal

<!-- "Specwarden: Propose Sprint" writes sprint-proposal.md from the table above. -->

See sprint-proposal.md.
`;
}
