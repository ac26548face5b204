import { execFileSync } from 'node:child_process';
import { returnsPrd } from '../../scripts/demo/prd';
import { sprintProposal, triageReport } from '../../scripts/demo/triage';
import {
  adrCreated,
  adrText,
  briefText,
  obpiCreated,
  receipt,
} from '../../scripts/sandbox/records';
import { LEDGER, Sandbox } from '../../scripts/sandbox/sandbox';

/** For each unit of size. Ten of them are 10,000 documents, 15,000 tags, 35,000 rows and 8,000 commits. */
const ADRS = 100;
const BRIEFS_EACH = 5;
const TAGS_EACH = 3;
const NOTES_EACH = 4;
const ROWS_EACH = 35;

const START = Date.parse('2024-01-01T00:00:00Z');
const HOUR = 3_600_000;
const WORDS =
  'a parcel waits in its locker until the recipient enters a code and the courier learns of each door that opens'.split(
    ' ',
  );

/** About 1 KB for each section, with the lists, tables and code that real records have. */
function padding(seed, sections) {
  const words = (from, length) =>
    Array.from({ length }, (_, at) => WORDS[(seed + from + at * at) % WORDS.length]).join(' ');
  const section = (index) =>
    [
      `## Notes ${index + 1}`,
      `${words(index, 70)}.`,
      [1, 2, 3, 4].map((item) => `- **${words(item, 2)}**: ${words(index + item, 12)}`).join('\n'),
      `| Step | Result |\n| --- | --- |\n| ${words(5, 6)} | ${words(6, 9)} |\n| ${words(7, 6)} | ${words(8, 9)} |`,
      `\`\`\`sh\nlockers check --door ${seed}\n\`\`\``,
    ].join('\n\n');
  return `\n${Array.from({ length: sections }, (_, index) => section(index)).join('\n\n')}\n`;
}

function testsText(requirements, isTagged) {
  const tests = requirements.map((id, index) => {
    const steps = Array.from(
      { length: 14 },
      (_, step) =>
        `        self.assertEqual(bank.open(${step}, code="${id.slice(4)}"), {"door": ${index}})\n`,
    );
    return `${isTagged(index) ? `    @covers("${id}")\n` : ''}    def test_door_${index}(self):\n        bank = Bank()\n${steps.join('')}`;
  });
  return `class DoorTest(TestCase):\n${tests.join('\n')}`;
}

export const adrPath = (number) =>
  `docs/design/adr/ADR-0.${number}.0-doors/ADR-0.${number}.0-doors.md`;
export const briefPath = (number, item) =>
  `docs/design/adr/ADR-0.${number}.0-doors/obpis/OBPI-0.${number}.0-0${item}-work.md`;
export const testPath = (number) => `tests/group${Math.floor(number / 50)}/test_doors_${number}.py`;

/** The eight commits of one ADR: planned, tested brief by brief, and tagged late for one test in seven. */
function commitsOf(number) {
  const id = `ADR-0.${number}.0-doors`;
  const items = Array.from({ length: BRIEFS_EACH }, (_, index) => index + 1);
  const requirements = items.flatMap((item) =>
    Array.from({ length: TAGS_EACH }, (_, index) => `REQ-0.${number}.0-0${item}-0${index + 1}`),
  );
  const briefs = items.map((item) => ({
    id: `OBPI-0.${number}.0-0${item}-work`,
    parent: id,
    title: `Work ${item}`,
    requirements: Array.from(
      { length: TAGS_EACH + 1 },
      (_, index) => `Door ${index} opens for its code.`,
    ),
    summary: 'Opened the doors.',
    proof: '`lockers check` passes.',
  }));
  const checklist = items.map((item) => `[x] OBPI-0.${number}.0-0${item}: Work ${item}`);
  const notes = Array.from({ length: NOTES_EACH }, (_, index) => [
    `docs/notes/${number}/note-${'abcd'[index]}.md`,
    `# Note\n${padding(number + index, 8)}`,
  ]);
  return {
    id,
    briefs,
    commits: [
      Object.fromEntries([
        [adrPath(number), adrText({ id, title: 'Doors', checklist }) + padding(number, 10)],
        ...briefs.map((brief, index) => [
          briefPath(number, index + 1),
          briefText(brief) + padding(number + index, 5),
        ]),
      ]),
      ...items.map((item) => ({
        [testPath(number)]: testsText(
          requirements.slice(0, item * TAGS_EACH),
          (index) => index % 7 !== 6,
        ),
      })),
      Object.fromEntries(notes),
      { [testPath(number)]: testsText(requirements, () => true) },
    ],
  };
}

function importCommits(sandbox, commits, first) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = commits.map((files, index) =>
    [
      `commit refs/heads/main\ncommitter Demo team <team@example.com> ${(START + (first + index) * HOUR) / 1000} +0000\n${data('Work')}`,
      index === 0 && first > 0 ? 'from refs/heads/main^0\n' : '',
      ...Object.entries(files).map(([path, text]) => `M 644 inline ${path}\n${data(text)}`),
    ].join(''),
  );
  execFileSync('git', ['fast-import', '--quiet'], { cwd: sandbox.root, input: stream.join('') });
}

/** A project of gzkit's shape, and about `size` times its size. */
export function createLargeProject(root, size) {
  const sandbox = new Sandbox(root).init();
  const adrs = Array.from({ length: ADRS * size }, (_, index) => commitsOf(index + 1));
  const commits = adrs.flatMap((adr) => adr.commits);
  importCommits(sandbox, commits, 0);

  const ids = sandbox.git('rev-list', '--reverse', 'main').split('\n');
  const rows = adrs.flatMap(({ id, briefs, commits: own }, index) => {
    const closed = (index + 1) * own.length - 2;
    const events = [
      adrCreated(id),
      ...briefs.map(obpiCreated),
      ...briefs.map((brief) => receipt(brief.id, ids[closed].slice(0, 8))),
    ];
    const edits = Array(ROWS_EACH - events.length).fill({
      event: 'artifact_edited',
      id,
      path: adrPath(index + 1),
      note: WORDS.join(' ').repeat(3),
    });
    const ts = new Date(START + closed * HOUR).toISOString();
    return [...events, ...edits].map(
      (row) => `${JSON.stringify({ schema: 'gzkit.ledger.v1', ts, ...row })}\n`,
    );
  });
  const rest = {
    [LEDGER]: rows.join(''),
    'specwarden.json': '{}',
    'data/audit_thresholds.json':
      '{"max_covers_backfill_commits": 3, "max_covers_backfill_days": 7}',
    'docs/specs/returns.md': returnsPrd,
    'docs/triage/triage-2026-04-20.md': triageReport,
    'docs/triage/sprint-proposal.md': sprintProposal,
  };
  importCommits(sandbox, [rest], commits.length);
  sandbox.git('reset', '--hard', '--quiet');
  return sandbox;
}
