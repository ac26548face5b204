import assert from 'node:assert/strict';
import { briefText } from '../../../scripts/sandbox/records';
import { findEvidenceGaps } from '../../../src/core/specs/gzkit/documents/evidence';
import { hasContent } from '../../../src/core/specs/gzkit/documents/placeholder';
import { readRequirements } from '../../../src/core/specs/gzkit/documents/requirements';
import { SourceFile } from '../../../src/core/text/sourceFile';
import {
  audit,
  BRIEF,
  BRIEF_FILE,
  check,
  completedProject,
  marks,
  REQ,
} from '../../support/projects';

const markdown = (text) => new SourceFile('brief.md', text);

describe('evidence', () => {
  it('is prose, a filled label or real output', () => {
    for (const text of [
      'Todo items now sync.',
      '- Files: `a.py`',
      '```\n3 passed\n```',
      '修正しました',
      'https://example.com/run/1',
    ]) {
      assert.equal(hasContent(text), true, text);
    }
  });

  it('is not a comment, a note to self or an empty label', () => {
    const placeholders = [
      '',
      '-',
      '...',
      'TBD',
      '_n/a_',
      '(none)',
      '[TBD]',
      'todo',
      'TODO: write up',
      '<!-- a\nb -->',
      '- Files:\n- **Tests:** tbd',
      '```text\n# Paste test output here\n```',
    ];
    for (const text of placeholders) assert.equal(hasContent(text), false, text);
  });

  const SUMMARY = '### Implementation Summary\n\nBuilt it.\n';
  for (const [name, text, expected] of [
    [
      'both sections, in another case',
      '## IMPLEMENTATION SUMMARY:\nBuilt it.\n## key proof\n### Run\n    ok',
      [],
    ],
    [
      'proof under an older heading',
      `${SUMMARY}## Verification Commands (Concrete)\n\n\`make test\``,
      [],
    ],
    ['proof nested in the summary', `${SUMMARY}- Validation commands run:\n  - \`make test\``, []],
    [
      'an empty list of commands',
      `${SUMMARY}- Validation commands run:\n- Date: today`,
      ['Key Proof'],
    ],
    [
      'only the footer below the heading',
      `${SUMMARY}### Key Proof\n\n---\n\nSigned off.`,
      ['Key Proof'],
    ],
    [
      'headings that are only examples',
      `\`\`\`\n${SUMMARY}\`\`\``,
      ['Implementation Summary', 'Key Proof'],
    ],
  ]) {
    it(`lacks [${expected}] with ${name}`, () => {
      assert.deepEqual(
        findEvidenceGaps(markdown(text)).map(({ section }) => section),
        expected,
      );
    });
  }

  it('fails the audit of a completed OBPI, and is marked on the heading', async () => {
    const project = completedProject().write({
      [BRIEF_FILE]: briefText({ ...BRIEF, proof: undefined }),
    });
    const report = await audit(project);
    assert.deepEqual(
      [report.findings[0].issue, report.complete_obpis, report.exitCode],
      ["brief's Key Proof is empty", [], 1],
    );
    assert.deepEqual(await marks(project), ['audit/missing-evidence error: Key Proof']);
  });
});

describe('REQs', () => {
  const read = (body, heading = 'Acceptance Criteria') =>
    readRequirements(markdown(`# Brief\n\n## ${heading}\n${body}`), 'OBPI-0.1.0-01');
  const summarize = ({ requirements }) =>
    requirements.map(({ id, kind, text }) => `${id.slice(-2)} ${kind} ${text}`.trim());

  it('are read in every form that briefs use', () => {
    const body = `
- [ ] REQ-0.1.0-01-01: plain, and
  wrapped
  * [X] **REQ-0.1.0-01-02:** bold
- REQ-0.1.0-01-03 — no checkbox
- [x] REQ-0.1.0-01-04 **[support]**: kind
- [x] REQ-0.1.0-01-05: [doc] manual
1. [ ] \`req-0.1.0-01-06\` [STRUCTURAL-FENCE]: numbered
- [ ] REQ-0.1.0-01-01: said twice

| Id | Text |
|-|-|
| REQ-0.1.0-01-07 | in a table |`;
    assert.deepEqual(summarize(read(body)), [
      '01 behavior plain, and wrapped',
      '02 behavior bold',
      '03 behavior no checkbox',
      '04 support kind',
      '05 doc manual',
      '06 structural-fence numbered',
      '07 behavior in a table',
    ]);
  });

  it('are not defined by examples, comments or prose, or once struck through', () => {
    const row = `- [ ] ${REQ}: text`;
    const body = `\`\`\`\n${row}\n\`\`\`\n<!--\n${row}\n-->\n\n${REQ} was dropped.\n\n- ~~${REQ}: old~~`;
    assert.deepEqual(read(body), { requirements: [], repeats: [], unreadable: [] });
  });

  it('are read from looser forms, if the id is the brief’s own and has no other', () => {
    const body = `
- REQ-0.1.0-01-01 no colon
- [x] id last (REQ-0.1.0-01-02)
- ✅ REQ‑0.1.0‑01‑03: non‑breaking
- REQ-0.1.0-01-03 is the hard one
- [x] as for another brief (REQ-0.1.0-02-01)

REQ-0.1.0-01-04: one line
REQ-0.1.0-01-05: and the next`;
    const found = read(body);
    assert.deepEqual(summarize(found), [
      '01 behavior no colon',
      '02 behavior id last',
      '03 behavior non‑breaking',
      '04 behavior one line',
      '05 behavior and the next',
    ]);
    assert.deepEqual([found.repeats, found.unreadable], [[], []]);
  });

  for (const line of [
    '- [ ] REQ-02: no version',
    '- [ ] Meets REQ-0.1.0-01-02 in full',
    '- [ ] REQ-0.1.0-01-05 to REQ-0.1.0-01-02',
    '\n## Notes\n- [ ] REQ-0.1.0-01-02: in another section',
  ])
    it(`are reported, not dropped, as ${line.trim().replace('\n', ' ')}`, () => {
      const { requirements, unreadable } = read(`- [ ] ${REQ}: text\n${line}`);
      assert.deepEqual([requirements.length, unreadable.length], [1, 1]);
    });

  it('cannot be deleted or garbled to get past a gate that demands their tests', async () => {
    for (const [to, rule] of [
      ['', 'audit/deleted-req'],
      ['- [x] REQ-02: It ignores case.', 'audit/unreadable-req'],
    ]) {
      const project = completedProject()
        .write({
          'specwarden.json': '{"rules": {"audit/uncovered-req": "error"}}',
          'features/a.feature': `@${REQ}\nFeature: A\nScenario: B\nThen C`,
        })
        .init();
      project.commit('Complete');
      project.replace(BRIEF_FILE, '- [x] REQ-0.1.0-01-02: It ignores case.', to);
      const report = await audit(project);
      assert.deepEqual([report.coverage.uncovered_reqs, report.passed], [0, false]);
      assert.ok((await marks(project)).some((mark) => mark.startsWith(`${rule} error`)));
    }
  });

  it('may be a range under REQ Coverage', () => {
    const found = read('- REQ-0.1.0-01-08 through REQ-0.1.0-01-10 (one each)', 'REQ Coverage');
    assert.deepEqual(summarize(found), ['08 behavior', '09 behavior', '10 behavior']);
  });

  it('are reported when they cannot be read', async () => {
    const project = completedProject().replace(BRIEF_FILE, `${REQ}:`, 'REQ-0.1-01-01:');
    assert.deepEqual(await marks(project), [
      'audit/unreadable-req warning: [x] REQ-0.1-01-01: It finds a word.',
    ]);
  });
});

describe('coverage', () => {
  const withRequirements = (requirements, covered) =>
    completedProject().write({
      [BRIEF_FILE]: briefText({ ...BRIEF, requirements }),
      'features/a.feature': `${covered.map((number) => `@REQ-0.1.0-01-${number}`).join(' ')}\nFeature: A\nScenario: B\nThen C`,
    });

  it('is advisory, leaves out [doc] REQs, and lists apart those that owe no test', async () => {
    const project = withRequirements(['a', 'b', '[SUPPORT] c', '[doc] d'], ['01']);
    const report = await audit(project);
    const tally = { total_reqs: 3, covered_reqs: 1, uncovered_reqs: 2, coverage_percent: 33.3 };
    const uncovered = ['02', '03'].map((number) => ({
      req_id: `REQ-0.1.0-01-${number}`,
      severity: 'advisory',
    }));
    assert.deepEqual(report.coverage, {
      ...tally,
      by_obpi: [{ obpi: 'OBPI-0.1.0-01', ...tally }],
      uncovered,
    });
    assert.deepEqual(
      [report.coverage_advisory_behavior, report.coverage_advisory_exempt].map(
        ([{ kind }]) => kind,
      ),
      ['BEHAVIOR', 'SUPPORT'],
    );
    assert.equal(report.exitCode, 0);
    assert.deepEqual(
      (await check(project)).findings.map(({ rule, severity, line }) => [rule, severity, line]),
      [['audit/uncovered-req', 'info', 11]],
    );
  });

  it('blocks when the project raises the rule', async () => {
    const project = withRequirements(['a', '[SUPPORT] b'], []).write({
      'specwarden.json': '{"rules": {"audit/uncovered-req": "error"}}',
    });
    const report = await audit(project);
    assert.deepEqual(
      [report.coverage_blocking.map(({ id }) => id), report.passed, report.exitCode],
      [[REQ], false, 1],
    );
  });

  it('rounds a tie to the even tenth', async () => {
    const percent = async (covered) =>
      (await audit(withRequirements(Array(16).fill('a'), covered))).coverage.coverage_percent;
    assert.deepEqual([await percent(['01']), await percent(['01', '02', '03'])], [6.2, 18.8]);
  });

  it('reports a tag for an unknown REQ, unless the tag is what its test exercises', async () => {
    const text =
      '@covers("REQ-0.1.0-01-09")\ndef test():\n    @covers("REQ-9.9.9-01-01")\n    def inner(): pass\n';
    const found = await marks(completedProject().write({ 'tests/a.py': text }));
    assert.deepEqual(
      found.filter((mark) => mark.includes('unknown')),
      ['audit/unknown-req warning: @covers("REQ-0.1.0-01-09")'],
    );
  });
});
