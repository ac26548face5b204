import { existsSync } from 'node:fs';
import { join } from 'node:path';
import thresholds from '../../data/audit_thresholds.json';
import { isPoolId } from '../../src/core/specs/gzkit/ids';
import { repositoryRoot } from '../paths';
import {
  adrCreated,
  adrText,
  briefText,
  obpiCreated,
  receipt,
  type AdrSpec,
  type BriefSpec,
} from '../sandbox/records';
import { Sandbox } from '../sandbox/sandbox';
import * as doorAlarm from './doorAlarm';
import { hastyRedraft, returnsPrd } from './prd';
import * as sources from './sources';
import * as specs from './specs';
import { sprintProposal, triageReport } from './triage';

/** The demo that `npm start` and F5 open. It is made once, so what was tried in it is kept. */
export function ensureDemo(): string {
  const root = join(repositoryRoot, 'out', 'demo', 'lockers');
  if (!existsSync(root)) createDemo(root);
  return root;
}

/** Plays out six weeks of a small team's work, with the shortcuts that the audit exists to find. */
export function createDemo(root: string): Sandbox {
  const repo = new Sandbox(root).init();
  repo.write({
    'README.md': sources.readme,
    '.gitignore': '__pycache__/\n',
    'specwarden.json': '{}\n',
    'data/audit_thresholds.json': `${JSON.stringify(thresholds, null, 2)}\n`,
    'tests/__init__.py': sources.coversHelper,
  });
  repo.commit('Start the lockers service');

  buildEventLog(repo);
  buildPickupCodes(repo);
  buildReminders(repo);
  planAhead(repo);

  repo
    .wait(9)
    .replace(
      'notifier/reminders.test.mjs',
      "test('gives",
      "// @covers REQ-0.2.0-01-02\ntest('gives",
    );
  repo.commit('Raise REQ coverage before the release');
  buildDoorAlarm(repo);
  specifyReturns(repo);
  triageBacklog(repo);
  return repo;
}

/** Done properly: the tests are written with their tags, and the receipt comes later. */
function buildEventLog(repo: Sandbox): void {
  decide(repo, specs.eventLog, [specs.appendEvents]);
  repo
    .wait(1)
    .write({ 'lockers/events.py': sources.events, 'tests/test_events.py': sources.eventTests });
  repo.commit('Append and replay door events');
  close(repo.wait(1), specs.appendEvents);
}

/** The second brief is closed by tagging a test that says nothing about expiry. */
function buildPickupCodes(repo: Sandbox): void {
  decide(repo.wait(2), specs.pickupCodes, [specs.issueCodes, specs.expireCodes]);
  repo.wait(1).write({
    'lockers/codes.py': sources.codes,
    'lockers/bank.py': sources.service,
    'tests/test_codes.py': sources.codeTests,
    'features/pickup.feature': sources.pickupFeature,
  });
  repo.commit('Issue and redeem pickup codes');
  close(repo.wait(1), specs.issueCodes);

  repo
    .wait(8)
    .replace('lockers/codes.py', 'return locker', 'return locker if hour - issued < 72 else None');
  repo.commit('Expire codes after three days');
  repo.replace(
    'tests/test_codes.py',
    '    def test_unknown',
    '    @covers("REQ-0.1.0-02-01")\n    def test_unknown',
  );
  repo.commit('Make the audit pass');
  close(repo, specs.expireCodes);
}

function buildReminders(repo: Sandbox): void {
  decide(repo.wait(3), specs.reminders, [specs.scheduleReminder, specs.quietHours]);
  repo.wait(2).write({
    'notifier/reminders.mjs': sources.reminders,
    'notifier/reminders.test.mjs': sources.reminderTests,
  });
  repo.commit('Schedule a reminder before expiry');
  close(repo.wait(1), specs.scheduleReminder);
}

function planAhead(repo: Sandbox): void {
  const ts = new Date(repo.wait(2).time).toISOString();
  const rows = specs.insights.map((row) => `${JSON.stringify({ ts, scope: 'lockers', ...row })}\n`);
  repo.write({ '.gzkit/insights/agent-insights.jsonl': rows.join('') });
  repo.commit('Note what the pilot taught us');
  for (const adr of [...specs.foundationsInFlight, ...specs.pool]) decide(repo.wait(2), adr, []);
}

/** T005 is ticked over a test that cannot fail. */
function buildDoorAlarm(repo: Sandbox): void {
  const list = `${doorAlarm.FEATURE}/tasks.md`;
  const tick = (...ids: string[]): void => {
    for (const id of ids) repo.replace(list, `[ ] ${id}`, `[x] ${id}`);
  };
  repo.write({ [`${doorAlarm.FEATURE}/spec.md`]: doorAlarm.spec, [list]: doorAlarm.tasks });
  repo.commit('Plan the door alarm');

  repo.write({ 'alarms/watch.py': doorAlarm.watch, 'tests/test_watch.py': doorAlarm.watchTests });
  tick('T001', 'T002', 'T003');
  repo.commit('Notice a door that is left open');

  repo.write({ 'alarms/pager.py': doorAlarm.pager, 'tests/test_pager.py': doorAlarm.pagerTests });
  tick('T004', 'T005', 'T006');
  repo.commit('Page the caretaker, with tests');
}

function specifyReturns(repo: Sandbox): void {
  const path = 'docs/specs/returns.md';
  repo
    .wait(1)
    .write({ [path]: returnsPrd })
    .commit('Publish the PRD for returns');
  for (const [old, replacement] of hastyRedraft) repo.replace(path, old, replacement);
  repo.wait(2).commit('Start a second draft of returns');
}

function triageBacklog(repo: Sandbox): void {
  repo.wait(1).write({
    'docs/triage/triage-2026-04-20.md': triageReport,
    'docs/triage/sprint-proposal.md': sprintProposal,
  });
  repo.commit('Triage the backlog and propose a sprint');
}

function decide(repo: Sandbox, adr: AdrSpec, briefs: readonly BriefSpec[]): void {
  const folder = `docs/design/adr/${folderOf(adr)}`;
  repo.write({ [`${folder}/${adr.id}.md`]: adrText(adr) });
  for (const brief of briefs) repo.write({ [`${folder}/obpis/${brief.id}.md`]: briefText(brief) });
  repo.record(adrCreated(adr.id, adr.frontMatter?.lane), ...briefs.map(obpiCreated));
  repo.commit(`Propose ${adr.id}`);
}

function close(repo: Sandbox, { id }: BriefSpec): void {
  repo.record(receipt(id, repo.head()));
  repo.commit(`Close ${id}`);
}

function folderOf({ id }: AdrSpec): string {
  if (isPoolId(id)) return 'pool';
  return `${id.startsWith('ADR-0.0.') ? 'foundation' : 'pre-release'}/${id}`;
}
