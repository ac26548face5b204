export const SPEC_KIT = `# Feature Specification: Returns

**Feature Branch**: \`004-returns\`
**Status**: Draft

## User Scenarios & Testing *(mandatory)*

### User Story 1 - Return a parcel (Priority: P1)

**Acceptance Scenarios**:

1. **Given** a code, **When** it is entered, **Then** a door opens

## Requirements *(mandatory)*

- **FR-001**: System MUST issue a code.
- **FR-002**: System MUST open a door for a valid code.

## Success Criteria *(mandatory)*

- **SC-001**: A return takes under a minute.
`;

export const KIRO = `# Requirements Document

## Introduction

Recipients return parcels through lockers.

## Requirements

### Requirement 1

**User Story:** As a recipient, I want a code, so that I can return a parcel.

#### Acceptance Criteria

1. WHEN a return is requested THEN the system SHALL issue a code

### Requirement 2

#### Acceptance Criteria

1. WHEN a code is entered THEN the locker SHALL open a door
`;

export const GZKIT = `---
id: PRD-LOCKERS-1.0.0
semver: 1.0.0
---

# Lockers

${['Problem Statement', 'North Star', 'Invariants', 'Gate Mapping', 'Attestation Block'].map((name) => `## ${name}\n\nText.\n`).join('\n')}
## 6. Functional Requirements

### FR-005a: Issue codes

\`lockers issue\` SHALL:

- Print a code
`;

export const BMAD_4 = `# Lockers Product Requirements Document (PRD)

## Goals and Background Context

### Change Log

| Date | Version |
| - | - |
| 2026-03-01 | 1.0 |

## Requirements

FR1: The service will issue codes.
FR2: The locker will open doors.

## Epic 1: Returns

### Story 1.1: Codes

**Acceptance Criteria:**
1. A code arrives.
`;

export const BMAD_6 = `---
stepsCompleted: [1, 2]
---

# Lockers

${['Executive Summary', 'Success Criteria', 'Non-Functional Requirements'].map((name) => `## ${name}\n\nText.\n`).join('\n')}
## Functional Requirements

- **FR1:** Recipient can request a code
`;

export const FREE_FORM = `# PRD: Returns

## Problem

Queues.

## Goals

Fewer of them.

## Features

- A recipient can leave a parcel in a locker.
`;

export const OPENSPEC = `# returns Specification

## Purpose

Recipients return parcels through lockers.

## Requirements

### Requirement: Codes

The service SHALL issue a code.

#### Scenario: A return is requested

- **WHEN** a recipient requests a return
- **THEN** a code is sent

### Requirement: Doors

The locker MUST open a door for a valid code.

#### Scenario: The code is valid

- **WHEN** the code is entered
- **THEN** a door opens
`;
