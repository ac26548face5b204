export const triageReport = `# Triage Report — 2026-04-20

## Discovery Mode

- User-assigned: used
- Artifact-driven: skipped — nothing was merged since the last triage

Query: \`is:open is:issue\`

## Triaged Issues

| # | Title | Type | Priority | Effort | Notes |
|---|---|---|---|---|---|
| 31 | Door stays unlocked after a pickup | bug | P0 | 2 | P0: the latch never closes — any parcel can be taken |
| 32 | Send pickup reminder by text message | feature | P1 | 5 | Half of the pilot has no email |
| 33 | Print return labels at the locker | feature | P1 | 5 | Needed for returns |
| 34 | Send pickup reminder text message | feature | P2 | 2 | Asked for by support |
| 35 | Rebuild the courier app | tech-debt | P2 | 13 | Split before planning |

## Duplicates Detected

None.

## Sprint Proposal (capacity: 5 team-days)

See sprint-proposal.md.
`;

export const sprintProposal = `# Sprint Proposal — 2026-04-20

Capacity: 5 team-days (effective: 3.5)

| # | Title | Priority | Effort | Days | Justification |
|---|---|---|---|---|---|
| 31 | Door stays unlocked after a pickup | P0 | 2 | 0.5 | Parcels are at risk |
| 32 | Send pickup reminder by text message | P1 | 5 | 1.5 | The sprint's goal |
| 34 | Send pickup reminder text message | P2 | 2 | 0.5 | A quick win |

Total effort: 2 days
Status: within capacity
`;
