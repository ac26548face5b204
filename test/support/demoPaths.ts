const ADRS = 'docs/design/adr';

export const CODE_TESTS = 'tests/test_codes.py';
export const REMINDER_TESTS = 'notifier/reminders.test.mjs';
export const CLOCK_ADR = `${ADRS}/foundation/ADR-0.0.3-one-clock/ADR-0.0.3-one-clock.md`;
export const CODES_ADR = `${ADRS}/pre-release/ADR-0.1.0-pickup-codes/ADR-0.1.0-pickup-codes.md`;
export const EXPIRY_BRIEF = `${ADRS}/pre-release/ADR-0.1.0-pickup-codes/obpis/OBPI-0.1.0-02-expire-codes.md`;
export const INSIGHTS = '.gzkit/insights/agent-insights.jsonl';
export const RETURNS_PRD = 'docs/specs/returns.md';
export const TRIAGE_REPORT = 'docs/triage/triage-2026-04-20.md';
export const SPRINT_PROPOSAL = 'docs/triage/sprint-proposal.md';
export const CODES_SOURCE = 'lockers/codes.py';
export const ALARM_TASKS = 'specs/001-door-alarm/tasks.md';
