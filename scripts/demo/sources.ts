/** The demo's code and tests, as each was first committed. */

export const readme = `# Lockers

A small service that runs parcel lockers, and a tour of Specwarden. Things to look at:

- specs/001-door-alarm/tasks.md: six ticked tasks, and one of them is untrue. Hover over each.
- tests/test_codes.py: a tag that was added just to close its brief. Hover over it.
- notifier/reminders.test.mjs: a late tag, and one that names an unknown REQ.
- docs/design/adr/pre-release/ADR-0.2.0-reminders: a missing brief, and an empty Key Proof.
- docs/specs/returns.md: a hasty second draft of a published PRD. Try its quick fixes.
- The shield in the Activity Bar: which foundation comes next, and the audit of every ADR.

Then type a tag onto an old test, or commit, and watch it all follow.
`;

export const coversHelper = `def covers(requirement):
    """Says which REQ a test proves."""
    return lambda test: test
`;

export const events = `class EventLog:
    def __init__(self):
        self._events = []

    def append(self, event):
        self._events.append(event)

    def replay(self):
        return list(self._events)
`;

export const eventTests = `import unittest

from lockers.events import EventLog
from tests import covers


class EventLogTest(unittest.TestCase):
    @covers("REQ-0.0.1-01-01")
    def test_replays_in_order(self):
        log = EventLog()
        log.append("opened")
        log.append("closed")
        self.assertEqual(log.replay(), ["opened", "closed"])

    @covers("REQ-0.0.1-01-02")
    def test_replay_is_a_copy(self):
        log = EventLog()
        log.append("opened")
        log.replay().clear()
        self.assertEqual(log.replay(), ["opened"])
`;

export const codes = `import secrets


class Codes:
    def __init__(self):
        self._issued = {}

    def issue(self, locker, hour=0):
        code = f"{secrets.randbelow(1_000_000):06}"
        self._issued[code] = (locker, hour)
        return code

    def redeem(self, code, hour=0):
        locker, issued = self._issued.pop(code, (None, hour))
        return locker
`;

export const service = `from lockers.codes import Codes
from lockers.events import EventLog


class Bank:
    def __init__(self):
        self.codes = Codes()
        self.log = EventLog()

    def deposit(self, locker, hour):
        self.log.append(("deposit", locker))
        return self.codes.issue(locker, hour)

    def collect(self, code, hour):
        locker = self.codes.redeem(code, hour)
        self.log.append(("collect", locker))
        return locker
`;

export const codeTests = `import unittest

from lockers.codes import Codes
from tests import covers


class CodesTest(unittest.TestCase):
    @covers("REQ-0.1.0-01-01")
    def test_code_has_six_digits(self):
        self.assertRegex(Codes().issue("A1"), r"^[0-9]{6}$")

    @covers("REQ-0.1.0-01-02")
    def test_code_works_once(self):
        codes = Codes()
        code = codes.issue("A1")
        self.assertEqual(codes.redeem(code), "A1")
        self.assertIsNone(codes.redeem(code))

    def test_unknown_code_is_refused(self):
        self.assertIsNone(Codes().redeem("000000"))
`;

export const pickupFeature = `Feature: Picking up a parcel

  @REQ-0.1.0-01-02
  Scenario: A code is used twice
    Given a parcel in locker A1
    When its code is entered twice
    Then the door opens once
`;

export const reminders = `export function reminderHour({ expiresAt, isCollected }) {
  return isCollected ? undefined : expiresAt - 24;
}
`;

export const reminderTests = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { reminderHour } from './reminders.mjs';

// @covers REQ-0.2.0-01-01
test('is due a day before expiry', () => {
  assert.equal(reminderHour({ expiresAt: 72 }), 48);
});

test('gives a number', () => {
  assert.equal(typeof reminderHour({ expiresAt: 72 }), 'number');
});

// @covers REQ-0.2.0-01-07
test('may be overdue already', () => {
  assert.equal(reminderHour({ expiresAt: 10 }), -14);
});
`;
