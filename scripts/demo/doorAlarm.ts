/** The demo's Spec Kit feature: its spec, its tasks, and the work behind them. */

export const FEATURE = 'specs/001-door-alarm';

export const spec = `# Feature Specification: Door alarm

**Feature Branch**: \`001-door-alarm\`
**Status**: Draft

## User Scenarios & Testing

### User Story 1 - Hear of an open door (Priority: P1)

As a caretaker, I want to be paged when a door is left open, so that no parcel is stolen.

**Independent Test**: Leave one door open for two minutes, and watch the pager.

**Acceptance Scenarios**:

1. **Given** an open door, **When** 120 seconds pass, **Then** the caretaker is paged.
2. **Given** a door that was shut after 30 seconds, **When** 120 seconds pass, **Then** nobody is paged.

### Edge Cases

- A door that is opened again starts a new count.

## Requirements

### Functional Requirements

- **FR-001**: The system MUST report each door that has been open for 120 seconds.
- **FR-002**: The system MUST page the caretaker once for each reported door.
- **FR-003**: The system MUST let the caretaker mute a door for 1 hour.

## Success Criteria

### Measurable Outcomes

- **SC-001**: 95% of open doors are shut within 10 minutes.
`;

export const tasks = `# Tasks: Door alarm

## Phase 1: Notice an open door

- [ ] T001 [US1] Create \`DoorWatch\` in alarms/watch.py
- [ ] T002 [US1] Implement \`overdue_doors()\` in alarms/watch.py (FR-001)
- [ ] T003 [US1] Write tests for overdue doors in tests/test_watch.py

## Phase 2: Page the caretaker

- [ ] T004 [US1] Implement \`page_caretaker()\` in alarms/pager.py (FR-002)
- [ ] T005 [US1] Write tests for paging in tests/test_pager.py
- [ ] T006 [US1] Verify on site that the pager rings

## Phase 3: Polish

- [ ] T007 Implement \`mute_door()\` in alarms/watch.py (FR-003)
`;

export const watch = `class DoorWatch:
    def __init__(self):
        self._opened = {}

    def door_opened(self, door, second):
        self._opened[door] = second

    def door_shut(self, door):
        self._opened.pop(door, None)

    def overdue_doors(self, second):
        return [door for door, since in self._opened.items() if second - since >= 120]
`;

export const watchTests = `import unittest

from alarms.watch import DoorWatch


class DoorWatchTest(unittest.TestCase):
    # @covers 001-door-alarm/FR-001
    def test_door_is_overdue_after_two_minutes(self):
        watch = DoorWatch()
        watch.door_opened("A1", 0)
        self.assertEqual(watch.overdue_doors(119), [])
        self.assertEqual(watch.overdue_doors(120), ["A1"])

    def test_shut_door_is_never_overdue(self):
        watch = DoorWatch()
        watch.door_opened("A1", 0)
        watch.door_shut("A1")
        self.assertEqual(watch.overdue_doors(120), [])
`;

export const pager = `def page_caretaker(doors, send):
    for door in doors:
        send(f"Door {door} is open")
`;

export const pagerTests = `import unittest


class PagerTest(unittest.TestCase):
    def test_caretaker_is_paged(self):
        self.assertTrue(True)
`;
