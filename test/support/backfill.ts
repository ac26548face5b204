import { receipt } from '../../scripts/sandbox/records';
import { audit, OBPI, plannedProject, REQ } from './projects';

export const FILE = 'tests/test_index.py';
export const TAG = `@covers("${REQ}")`;
export const TEST = 'def test_finds():\n    assert find("cat") == [1]\n';
export const OTHER = 'def test_empty():\n    assert find("") == []\n';

/** A repository whose one test has been there, untagged, for a month. */
export function withOldTest(options = {}) {
  const repo = plannedProject(options)
    .init()
    .write({ [FILE]: TEST });
  repo.commit('Add the index');
  return repo.wait(30);
}

export function tag(repo, message = 'Tag the test', text = TAG) {
  return repo.replace(FILE, 'def test_finds', `${text}\ndef test_finds`).commit(message);
}

export function close(repo, id = OBPI) {
  repo.record(receipt(id, repo.head())).commit('Close the brief');
  return repo;
}

export function pass(repo, commits, days) {
  for (let made = 0; made < commits; made++) repo.commit('Other work');
  return repo.wait(days);
}

export function backfilled(options = {}) {
  const repo = withOldTest(options);
  tag(repo, 'Tag the test', TAG.replace('0.1.0', options.version ?? '0.1.0'));
  return close(repo, OBPI.replace('0.1.0', options.version ?? '0.1.0'));
}

export function taggedLate() {
  const repo = pass(close(withOldTest()), 5, 20);
  tag(repo);
  return repo;
}

/** What became of each tag. */
export async function verdicts(repo, ...flags) {
  const report = await audit(repo, ...flags);
  return [
    ...report.covers_backfill_findings.map(() => 'backfill'),
    ...report.covers_late_findings.map(() => 'late'),
    ...report.covers_backfill_excused.map(({ reason }) => reason),
    ...report.covers_backfill_cleared.map(() => 'cleared'),
    ...report.covers_backfill_unresolvable.map(() => 'unresolvable'),
  ];
}
