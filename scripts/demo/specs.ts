/** The decisions and work briefs of the demo: a service that runs parcel lockers. */

import type { AdrSpec, BriefSpec } from '../sandbox/records';

export const eventLog: AdrSpec = {
  id: 'ADR-0.0.1-event-log',
  title: 'Keep an append-only log of door events',
  frontMatter: { status: 'Validated', lane: 'heavy' },
  decision: 'Every opening of a door is appended to one log. Disputes are settled from it.',
  checklist: ['[x] OBPI-0.0.1-01: Append and replay events'],
};

export const appendEvents: BriefSpec = {
  id: 'OBPI-0.0.1-01-append-events',
  parent: eventLog.id,
  title: 'Append and replay events',
  requirements: [
    'Events replay in the order in which they were appended.',
    'A replay cannot alter the log.',
  ],
  allowedPath: 'lockers/events.py',
  summary: '- Files changed: `lockers/events.py`\n- Tests added: `tests/test_events.py`',
  proof: '`python -m unittest tests.test_events` runs 2 tests: OK.',
};

export const pickupCodes: AdrSpec = {
  id: 'ADR-0.1.0-pickup-codes',
  title: 'Open lockers with one-time codes',
  frontMatter: { status: 'Completed', lane: 'heavy', depends_on: '[ADR-0.0.1]' },
  decision: 'A recipient gets a six-digit code that works once, for three days.',
  checklist: ['[x] OBPI-0.1.0-01: Issue and redeem codes', '[x] OBPI-0.1.0-02: Expire codes'],
};

export const issueCodes: BriefSpec = {
  id: 'OBPI-0.1.0-01-issue-codes',
  parent: pickupCodes.id,
  title: 'Issue and redeem codes',
  requirements: ['A code has six digits.', 'A code opens its locker only once.'],
  allowedPath: 'lockers/codes.py',
  summary: '- Files changed: `lockers/codes.py`\n- Tests added: `tests/test_codes.py`',
  proof: '`python -m unittest tests.test_codes` runs 3 tests: OK.',
};

export const expireCodes: BriefSpec = {
  id: 'OBPI-0.1.0-02-expire-codes',
  parent: pickupCodes.id,
  title: 'Expire codes',
  requirements: [
    'A code is refused 72 hours after it was issued.',
    'An expired code frees its locker for collection by the courier.',
    '[doc] The runbook says how to reissue a code.',
  ],
  allowedPath: 'lockers/codes.py',
  summary: '- Files changed: `lockers/codes.py`',
  proof: 'The suite is green.',
};

export const reminders: AdrSpec = {
  id: 'ADR-0.2.0-reminders',
  title: 'Remind recipients before a code expires',
  frontMatter: { status: 'Accepted', lane: 'lite', depends_on: '[ADR-0.0.3]' },
  decision: 'Send one reminder a day before the code of ADR-0.1.0 expires, and never at night.',
  checklist: [
    '[x] OBPI-0.2.0-01: Schedule a reminder',
    '[ ] OBPI-0.2.0-02: Keep quiet hours',
    '[ ] OBPI-0.2.0-03: Let recipients opt out',
  ],
};

export const scheduleReminder: BriefSpec = {
  id: 'OBPI-0.2.0-01-schedule-reminder',
  parent: reminders.id,
  title: 'Schedule a reminder',
  requirements: [
    'The reminder is due 24 hours before expiry.',
    'A collected parcel gets no reminder.',
  ],
  allowedPath: 'notifier/reminders.mjs',
  summary: '- Files changed: `notifier/reminders.mjs`',
  proof: 'TODO: paste the test output',
};

export const quietHours: BriefSpec = {
  id: 'OBPI-0.2.0-02-quiet-hours',
  parent: reminders.id,
  title: 'Keep quiet hours',
  requirements: [
    'No reminder is sent between 21:00 and 08:00.',
    "Quiet hours follow the locker's time zone.",
  ],
};

export const foundationsInFlight: readonly AdrSpec[] = [
  {
    id: 'ADR-0.0.2-idempotent-commands',
    title: 'Make door commands idempotent',
    frontMatter: { status: 'Draft' },
    decision: 'Each command carries a key, and a locker ignores a key that it has seen.',
  },
  {
    id: 'ADR-0.0.3-one-clock',
    title: 'Take the time from one clock',
    frontMatter: { status: 'Proposed' },
    decision: 'The service tells lockers the time. No rule reads the clock of a locker.',
  },
  {
    id: 'ADR-0.0.4-retention',
    title: 'Erase recipients after 90 days',
    frontMatter: { status: 'Draft' },
    decision: 'Events keep a token for the recipient, and the token is erased after 90 days.',
  },
];

export const pool: readonly AdrSpec[] = [
  {
    id: 'ADR-pool.offline-pickup',
    title: 'Allow pickup while a locker is offline',
    frontMatter: { status: 'Pool', depends_on: '[ADR-0.0.2, ADR-0.0.3]' },
  },
  {
    id: 'ADR-pool.reserved-slots',
    title: 'Let couriers reserve a locker for a time slot',
    frontMatter: { status: 'Pool', depends_on: '[ADR-0.0.3]' },
  },
];

export const insights: readonly object[] = [
  { type: 'defect', summary: 'A retried command opened a door twice (GHI #41). See ADR-0.0.2.' },
  { type: 'defect', summary: 'A fast locker clock expired a code early (GHI #44). See ADR-0.0.3.' },
  { type: 'discovery', summary: 'GHI #44 and GHI #52 are both clock drift, which ADR-0.0.3 ends.' },
  { type: 'improvement', summary: 'Support asked how long we keep phone numbers: ADR-0.0.4.' },
];
