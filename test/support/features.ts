/** One small feature in each format that has task lists. */

import { folderWith } from './projects';

export const KIT_SPEC = 'specs/001-doors/spec.md';
export const KIT_TASKS = 'specs/001-doors/tasks.md';
export const KIRO_SPEC = '.kiro/specs/pickup-codes/requirements.md';
export const KIRO_TASKS = '.kiro/specs/pickup-codes/tasks.md';
export const LIVING_SPEC = 'openspec/specs/alerts/spec.md';
export const STORY = '_bmad-output/implementation-artifacts/3-4-returns.md';
export const TESTS = 'tests/test_lockers.py';

const kitSpec = (name, ...requirements) => `# Feature Specification: ${name}

**Feature Branch**: \`${name}\`

## User Scenarios & Testing

### User Story 1 - Use a locker (Priority: P1)

## Requirements

### Functional Requirements

${requirements.map((text, index) => `- **FR-00${index + 1}**: ${text}`).join('\n')}
`;

const openSpec = (section, title) => `## ${section}

### Requirement: ${title}

The system SHALL raise an alert.

#### Scenario: It happens

- **WHEN** it happens
- **THEN** an alert is raised
`;

export const FEATURES = {
  [KIT_SPEC]: kitSpec('001-doors', 'A door MUST open.', 'A door MUST shut itself.'),
  [KIT_TASKS]: '# Tasks\n\n- [x] T001 Open the door (FR-001)\n- [ ] T002 Shut it (FR-002)\n',
  'specs/002-lights/spec.md': kitSpec('002-lights', 'A light MUST come on.'),
  [KIRO_SPEC]: `# Requirements Document

## Requirements

### Requirement 1

**User Story:** As a customer, I want a code, so that I can collect a parcel.

#### Acceptance Criteria

1. WHEN a parcel arrives THEN the system SHALL issue a code
2. WHEN a code is used THEN the system SHALL retire it
3. WHEN three days pass THEN the system SHALL expire the code
`,
  [KIRO_TASKS]: `# Implementation Plan

- [x] 1. Issue codes
  - _Requirements: 1.1_
- [x] 2. Retire codes
  - _Requirements: 1.2_
`,
  [LIVING_SPEC]: `# alerts\n\n## Purpose\n\nAlerts.\n\n${openSpec('Requirements', 'Door left open')}`,
  'openspec/changes/add-power/specs/alerts/spec.md': openSpec('ADDED Requirements', 'Power cut'),
  [STORY]: `# Story 3.4: Returns

Status: done

## Acceptance Criteria

1. A return gets a label.
2. A return frees its locker.

## Tasks / Subtasks

- [x] Print the label (AC: 1)
`,
};

/** A Python test under a comment. */
export const testUnder = (comment, name = 'door', body = 'assert door().open() == "ok"') =>
  `# ${comment}\ndef test_${name}():\n    ${body}\n`;

export function featuresWith(files = {}) {
  return folderWith({ ...FEATURES, ...files });
}

export function committedFeatures(files = {}) {
  const repo = featuresWith(files).init();
  repo.commit('Specify the features');
  return repo;
}
