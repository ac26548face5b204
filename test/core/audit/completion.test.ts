import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { adrText, briefText, obpiCreated, receipt } from '../../../scripts/sandbox/records';
import { LEDGER } from '../../../scripts/sandbox/sandbox';
import {
  ADR,
  ADR_FILE,
  audit,
  BRIEF,
  BRIEF_FILE,
  check,
  completedProject,
  folderWith,
  marks,
  OBPI,
  plannedProject,
  thresholds,
  THRESHOLDS,
} from '../../support/projects';

const issues = async (project) => (await audit(project)).findings.map(({ issue }) => issue);
const SECOND = { ...BRIEF, id: 'OBPI-0.1.0-02-query' };
const SECOND_FILE = `docs/design/adr/briefs/${SECOND.id}.md`;
const NOT_COMPLETED = 'ledger proof of completion is missing';

describe('linkage', () => {
  const withRow = (project, row) =>
    project.write({ [ADR_FILE]: `${project.read(ADR_FILE)}${row}\n` });
  const parentless = briefText(SECOND).replace(/^---[^]*?---\n/, '');

  for (const [source, link] of Object.entries({
    'its parent': (project) => project.write({ [SECOND_FILE]: briefText(SECOND) }),
    'a bare parent': (project) =>
      project.write({ [SECOND_FILE]: briefText({ ...SECOND, parent: 'ADR-0.1.0' }) }),
    'a parent line in its body': (project) =>
      project.write({ [SECOND_FILE]: `**Parent ADR:** [${ADR}](../x.md)\n${parentless}` }),
    'the ledger': (project) =>
      project.write({ [SECOND_FILE]: parentless }).record(obpiCreated(SECOND)),
    'a checklist row': (project) =>
      withRow(project.write({ [SECOND_FILE]: parentless }), '- Query (`OBPI-0.1.0-02`)'),
    'a table row': (project) =>
      withRow(
        project.write({ [SECOND_FILE]: parentless }),
        '\n## OBPI Decomposition --- WBS\n\n| # | Id |\n|-|-|\n| 2 | OBPI-0.1.0-02 |',
      ),
  })) {
    it(`links a brief by ${source}`, async () => {
      assert.deepEqual((await audit(link(completedProject()))).checked_obpis, [OBPI, SECOND.id]);
    });
  }

  it("takes no claim from examples, comments, other headings or another ADR's ids", async () => {
    const rows = [
      '- [ ] After OBPI-0.2.0-01 <!-- OBPI-0.1.0-05 -->',
      '\n```\n- [ ] OBPI-0.1.0-06\n```',
      '\n## Completion Checklist\n\n- [ ] OBPI-0.1.0-07',
    ];
    assert.deepEqual(await issues(withRow(completedProject(), rows.join('\n'))), []);
  });

  it('reports a claim with no brief, on its row', async () => {
    const project = withRow(completedProject(), '- [ ] OBPI-0.1.0-02: Query');
    const report = await audit(project);
    assert.deepEqual(report.findings, [
      { id: 'OBPI-0.1.0-02', issue: 'Claimed in the ADR checklist but no OBPI file found.' },
    ]);
    assert.equal(report.exitCode, 1);
    assert.deepEqual(await marks(project), ['audit/missing-brief error: OBPI-0.1.0-02: Query']);
    project.replace(ADR_FILE, 'lane:', 'status: Draft\nlane:');
    assert.deepEqual(await marks(project), ['audit/missing-brief warning: OBPI-0.1.0-02: Query']);
  });

  it('reports a ledger entry with no brief, until it is withdrawn', async () => {
    const project = completedProject().record(obpiCreated(SECOND));
    assert.deepEqual(await issues(project), ['Linked in ledger but no OBPI file found.']);
    assert.deepEqual(
      (await check(project, LEDGER)).findings.map(({ line }) => line),
      [4],
    );
    withRow(project, '- [ ] OBPI-0.1.0-02: Query').record({
      event: 'obpi_withdrawn',
      id: SECOND.id,
    });
    assert.deepEqual(await issues(project), []);
  });

  it('leaves a withdrawn brief out of completion and coverage', async () => {
    const project = completedProject().write({ [SECOND_FILE]: briefText(SECOND) });
    const report = await audit(
      project.record(obpiCreated(SECOND), { event: 'obpi_withdrawn', id: SECOND.id }),
    );
    assert.deepEqual(
      [report.checked_obpis, report.coverage.total_reqs, report.exitCode],
      [[OBPI], 2, 0],
    );
  });

  it('does not let a copied brief pass on the receipt of its original', async () => {
    const project = completedProject().write({ [SECOND_FILE]: briefText(BRIEF) });
    const report = await audit(project);
    assert.deepEqual(
      [report.findings.map(({ file }) => file), report.coverage.total_reqs, report.exitCode],
      [[SECOND_FILE], 2, 1],
    );
    assert.deepEqual(await marks(project), [`audit/duplicate-brief error: id: ${OBPI}`]);
  });

  it("takes a note in an ADR's own folder for no ADR", async () => {
    const folder = 'docs/design/adr/ADR-0.2.0-b';
    const project = completedProject().write({
      [`${folder}/ADR-0.2.0-b.md`]: '',
      [`${folder}/audit/ADR-0.2.0-review.md`]: '',
    });
    assert.equal((await check(project)).checked.adr, 2);
  });

  it('fails an ADR that has no OBPIs, and shows no problem for it', async () => {
    const project = folderWith({
      [THRESHOLDS]: thresholds(3, 7),
      [ADR_FILE]: adrText({ id: ADR, title: 'Search' }),
    });
    assert.deepEqual((await audit(project)).findings, [
      { id: null, issue: 'No OBPI briefs are linked to this ADR.' },
    ]);
    assert.deepEqual(await marks(project), []);
  });

  it('follows chains of renames, and ends a cycle where it began', async () => {
    const renames = (...ids) =>
      ids.slice(1).map((new_id, index) => ({ event: 'artifact_renamed', id: ids[index], new_id }));
    const chained = await audit(
      completedProject().record(
        ...renames(OBPI, `${OBPI}-b`, `${OBPI}-c`),
        ...renames(ADR, 'ADR-0.1.0-find'),
      ),
    );
    assert.deepEqual([chained.adr, chained.complete_obpis], ['ADR-0.1.0-find', [`${OBPI}-c`]]);
    const cycled = await audit(
      completedProject().record(...renames(OBPI, `${OBPI}-b`, OBPI, OBPI)),
    );
    assert.deepEqual(cycled.complete_obpis, [OBPI]);
  });
});

describe('completion', () => {
  it('comes from the ledger, whatever the brief says of itself', async () => {
    const project = plannedProject().replace(BRIEF_FILE, 'parent:', 'status: Completed\nparent:');
    const report = await audit(
      project.replace(BRIEF_FILE, '## Acc', '**Brief Status:** Done\n\n## Acc'),
    );
    assert.deepEqual(report.findings, [
      {
        id: OBPI,
        file: BRIEF_FILE,
        issue: NOT_COMPLETED,
        frontmatter_status: 'completed',
        brief_status: 'done',
      },
    ]);
    assert.deepEqual([report.passed, report.exitCode], [false, 1]);
  });

  it('is no problem while it is pending, unless the row is ticked', async () => {
    const project = plannedProject().write({
      [BRIEF_FILE]: briefText({ ...BRIEF, summary: undefined, proof: undefined }),
    });
    assert.deepEqual((await check(project)).findings, []);
    assert.deepEqual(await marks(project.replace(ADR_FILE, '[ ]', '[X]')), [
      'audit/ticked-but-open warning: OBPI-0.1.0-01: Index',
    ]);
  });

  it('is undone by a repudiation, until a new receipt', async () => {
    const project = completedProject().record({
      event: 'obpi_completion_repudiated',
      id: OBPI,
      reason: 'faked',
    });
    assert.deepEqual(await issues(project), [
      `${NOT_COMPLETED}; completion was repudiated (faked)`,
    ]);
    assert.deepEqual(await issues(project.record(receipt(OBPI))), []);
  });

  it('is undone by a signed correction, until that is reversed', async () => {
    const project = completedProject();
    const correction = {
      event: 'ledger_event_corrected',
      id: 'fix',
      subject_event: 'obpi_receipt_emitted',
      subject_id: OBPI,
      subject_ts: '2026-03-02T10:00:00+00:00',
      disposition: 'void',
      cause: 'agent-error',
      attestor: 'release team',
      reason: 'wrong brief',
    };
    assert.deepEqual(await issues(project.record({ ...correction, attestor: ' ' })), []);
    assert.deepEqual(await issues(project.record(correction)), [NOT_COMPLETED]);
    assert.deepEqual(
      await issues(project.record({ ...correction, disposition: 'reinstated' })),
      [],
    );
  });

  it('is read from a nested payload, and from a receipt under the bare id', async () => {
    const { event, id, ...extra } = receipt('OBPI-0.1.0-01');
    assert.deepEqual(await issues(plannedProject().record({ event, id, extra })), []);
  });

  const evidence = receipt(OBPI).evidence;
  const attestation = {
    human_attestation: true,
    attestation_text: 'Seen.',
    attestation_date: '2026-03-02',
  };
  for (const [fields, expected] of [
    [{ obpi_completion: undefined }, NOT_COMPLETED],
    [
      { obpi_completion: undefined, receipt_event: 'validated' },
      `${NOT_COMPLETED}; validated receipt exists without completed proof state`,
    ],
    [
      { evidence: { ...evidence, value_narrative: 'TBD' } },
      'completed receipt evidence is missing value narrative',
    ],
    [
      { evidence: { ...evidence, key_proof: '<!-- paste -->' } },
      'completed receipt evidence is missing key proof',
    ],
    [
      {
        evidence: {
          value_narrative: 'Works.',
          req_proof_inputs: [{ name: 'a', source: 'b', kind: 'command' }],
        },
      },
      undefined,
    ],
    [{ obpi_completion: 'attested_completed' }, 'required human attestation evidence is missing'],
    [
      { obpi_completion: 'attested_completed', evidence: { ...evidence, ...attestation } },
      undefined,
    ],
  ]) {
    it(`gives ${expected ?? 'no issue'} for ${JSON.stringify(fields).slice(0, 70)}`, async () => {
      assert.deepEqual(
        await issues(plannedProject().record({ ...receipt(OBPI), ...fields })),
        expected ? [expected] : [],
      );
    });
  }

  it('marks the brief when its receipt lacks evidence', async () => {
    const project = plannedProject().record({ ...receipt(OBPI), evidence: undefined });
    assert.deepEqual(await marks(project), [
      'audit/receipt-evidence error: OBPI-0.1.0-01: Build the index',
    ]);
  });
});

describe('a damaged ledger', () => {
  for (const [line, cause] of [
    ['{"event": "obpi_withdrawn", "id"', 'not valid JSON'],
    ['<<<<<<< HEAD', 'not valid JSON'],
    ['[]', 'not a JSON object'],
    ['{"id": "x"}', 'has no "event"'],
    ['{"event": "artifact_renamed", "id": "x", "ts": "2026-03-02"}', '"new_id" is missing'],
    [
      '{"event": "obpi_withdrawn", "id": "x", "ts": "Monday"}',
      '"ts" is not valid: expected an ISO 8601 time',
    ],
  ]) {
    it(`names the line ${line}, checks the rest, and does not exit 0`, async () => {
      const project = plannedProject();
      project.write({ [LEDGER]: `${project.read(LEDGER)}\n${line}\n` }).record(receipt(OBPI));
      const report = await audit(project);
      assert.deepEqual([report.complete_obpis, report.passed, report.exitCode], [[OBPI], false, 1]);
      assert.ok(
        report.stderr.startsWith(`${LEDGER}:4: `) && report.stderr.includes(cause),
        report.stderr,
      );
      assert.deepEqual(await marks(project), [`audit/malformed-ledger-row error: ${line}`]);
      assert.equal((await check(project)).exitCode, 1);
    });
  }

  it('is not what blank lines, unknown events, CRLF or UTF-16 make', async () => {
    const project = completedProject().record({ event: 'gate_checked', ts: 7 });
    const text = `\uFEFF${project.read(LEDGER).replaceAll('\n', '\r\n \r\n')}`;
    for (const encoding of ['utf8', 'utf16le']) {
      assert.equal(
        (await audit(project.write({ [LEDGER]: Buffer.from(text, encoding) }))).exitCode,
        0,
      );
    }
  });

  it('is named when it cannot be read at all', async () => {
    const project = completedProject();
    rmSync(join(project.root, LEDGER));
    const { stderr, exitCode } = await audit(project.write({ [`${LEDGER}/oops`]: '' }));
    assert.deepEqual(
      [stderr, exitCode],
      [`${LEDGER}:1: This file cannot be read: it is a folder.\n`, 1],
    );
  });
});

describe('a ledger that another tool wrote', () => {
  for (const receiptId of ['OBPI-0.1.0-01', OBPI])
    it(`may create an OBPI without its slug, and close it as ${receiptId}`, async () => {
      const project = plannedProject()
        .write({ [LEDGER]: '' })
        .record(obpiCreated({ id: 'OBPI-0.1.0-01', parent: ADR }), receipt(receiptId));
      const { findings, exitCode } = await audit(project);
      assert.deepEqual([findings, exitCode], [[], 0]);
    });

  it('is told once that it must not be an array', async () => {
    const { findings } = await check(
      plannedProject().write({ [LEDGER]: JSON.stringify([receipt(OBPI)], null, 2) }),
    );
    assert.deepEqual(
      findings.filter(({ file }) => file === LEDGER).map(({ message }) => message),
      ['This ledger is one JSON array. It must have one object on each line instead.'],
    );
  });
});
