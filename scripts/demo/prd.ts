/** The demo's PRD as it was published. It is sound, so the tests start from it too. */
export const returnsPrd = `# Parcel returns — Specification

## Document Information

- **Author(s)**: Lockers team
- **Created**: 2026-03-20
- **Last Updated**: 2026-04-01
- **Status: published**
- **Reviewers**: Support lead
- **Version: 1.0.0**

## Problem Statement

Returning a parcel means queueing at a counter during office hours. 31% of recipients give up and keep things that they do not want.[^pilot]

## Goals & Success Metrics

| Metric | Baseline | Target | Measurement window |
| --- | --- | --- | --- |
| Returns that are abandoned | 31% | 10% | 90 days after launch |

## Users & Personas

| Persona | JTBD |
| --- | --- |
| Recipient | When a purchase does not fit, I want to drop it off at any hour, so I can get my refund. |

## Solution Summary

A recipient asks for a return code and leaves the parcel in any free locker. The courier collects it on the next round.

## Functional Requirements

### FR-01 — Issue a return code (P0, event-driven)

When a recipient requests a return, the service shall issue a six-digit return code.

#### Acceptance Criteria

- **AC-01.1** — Given a delivered parcel, when its recipient requests a return, then a code arrives within 10 seconds.

### FR-02 — Accept a parcel (P0, event-driven)

When a valid return code is entered, the locker shall open its smallest free door.

#### Acceptance Criteria

- **AC-02.1** — Given a code from FR-01, when it is entered, then one door opens.

### FR-03 — Confirm the drop-off (P1, event-driven)

When the door closes, the service shall send the recipient a receipt.

#### Acceptance Criteria

- **AC-03.1** — Given an open door, when it closes, then a receipt arrives within 60 seconds.

## Risks & Mitigations

| ID | Risk | Mitigation |
| --- | --- | --- |
| R-01 | Returns fill the doors that deliveries need. | Limit FR-02 to a third of the doors. |

## Open Questions

- **OQ-01**: Should a return code expire as a pickup code does?

## Out of Scope

- Refunds, which stay with the seller.

## References

[^pilot]: Pilot survey — https://example.com/lockers/pilot-survey
`;

/** Replacements that make a hasty second draft of it. */
export const hastyRedraft: readonly (readonly [string, string])[] = [
  ['Status: published', 'Status: draft'],
  ['Version: 1.0.0**', 'Version: 1.0.1-draft**\n- **Updates**: v1.0.0'],
  ['on the next round.', 'on the next round. The fee is [TBD — pricing].'],
  ['smallest free door.', 'smallest free door. [Changed in v1.1]'],
  [
    '## Risks',
    `### FR-04 — Reserve a door

When a recipient wants to plan ahead, a door shall be reserved in Redis.

#### Acceptance Criteria

- Given a reservation, when the recipient arrives, then it works smoothly.

## Risks`,
  ],
];
