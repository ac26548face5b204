import assert from 'node:assert/strict';
import { adrText } from '../../../scripts/sandbox/records';
import { supersede } from '../../../src/core/service/symbols/authoring';
import { apply, rulesIn } from '../../support/authoring';
import { madr, nygard } from '../../support/plainAdrs';
import { ADR_FILE, folderWith, open, plannedProject } from '../../support/projects';

const [ONE, TWO, THREE] = ['0001-oil', '0002-grease', '0003-wax'].map(
  (name) => `doc/adr/${name}.md`,
);

describe('Supersede ADR', () => {
  for (const [name, text] of Object.entries({ Nygard: nygard, MADR: () => madr() }))
    it(`supersedes a ${name} record on both sides, by an old or a new one`, async () => {
      const sandbox = folderWith({ [ONE]: text(1), [TWO]: text(2) });
      apply(sandbox, (project) => supersede(project, ONE, { path: TWO }));
      const created = apply(sandbox, (project) =>
        supersede(project, TWO, { title: 'Wax: "hard" [sic]' }),
      );
      assert.match(
        sandbox.read(TWO),
        /superseded by \[.*\]\(0003-wax-hard-sic.md\)[^]*Supersedes \[.*\]\(0001-oil.md\)/i,
      );
      assert.match(created.text, /Supersedes \[.*\]\(0002-grease.md\)/);
      assert.deepEqual(
        (await rulesIn(sandbox)).filter((rule) => rule !== 'adr/empty-section'),
        [],
      );
    });

  it('supersedes a versioned ADR in its front matter', () => {
    const sandbox = plannedProject();
    const created = apply(sandbox, (project) => supersede(project, ADR_FILE, { title: 'Rank' }));
    assert.match(sandbox.read(ADR_FILE), /status: Superseded\nsuperseded_by: ADR-0.2.0-rank\n---/);
    assert.match(created.text, /supersedes: ADR-0.1.0-search\n---/);
  });

  const BY = 'Superseded by [2. Decision 2](0002-grease.md)';
  const inSection = (status) => nygard(1, status);
  const inHeader = (status) => nygard(1).replace('## Status\n\nAccepted', () => status);
  const inFrontMatter = (field) => madr().replace('status: accepted', () => field);
  const MADR_BY = 'superseded by [ADR-0002](0002-grease.md)';
  const HISTORY =
    '| Day | Status | By |\n| - | - | - |\n| May | Proposed | Ops |\n| June | Accepted | Ops |';
  for (const [layout, before, after] of [
    [
      inSection,
      'Accepted on 2026-03-02 by Ops and QA',
      `${BY}. Previously Accepted on 2026-03-02 by Ops and QA`,
    ],
    [inSection, '**Accepted**', `**${BY}**`],
    [inSection, '`Accepted`', BY],
    [inSection, '**Accepted** (for EU only)', `${BY}. Previously **Accepted** (for EU only)`],
    [inSection, 'Accepted\nDeciders: Ops', `${BY}\nDeciders: Ops`],
    [inSection, 'Accepted\nby Ops in May', `${BY}. Previously Accepted\nby Ops in May`],
    [inSection, 'Superseded (in May)', `${BY} (in May)`],
    [inSection, HISTORY, `${HISTORY}\n|  | ${BY} |  |`],
    [inHeader, '**Status:** Accepted · **By:** Ops', `**Status:** ${BY} · **By:** Ops`],
    [inHeader, '**Status: Accepted**', `**Status: ${BY}**`],
    [
      inHeader,
      '| Key | Value |\n| - | - |\n| Status | **Accepted** |\n| By | Ops |',
      `| Key | Value |\n| - | - |\n| Status | **${BY}** |\n| By | Ops |`,
    ],
    [
      inHeader,
      '| Status | By |\n| - | - |\n| Accepted, May | Ops |',
      `| Status | By |\n| - | - |\n| ${BY}. Previously Accepted, May | Ops |`,
    ],
    [inFrontMatter, 'status: "accepted" # by Ops', `status: ${MADR_BY} # by Ops`],
    [
      inFrontMatter,
      'status: >\n  accepted\n  by Ops',
      `status: ${MADR_BY}. Previously accepted by Ops`,
    ],
  ])
    it(`keeps all else of the status ${JSON.stringify(before)}`, async () => {
      const sandbox = folderWith({ [ONE]: layout(before), [TWO]: nygard(2) });
      apply(sandbox, (project) => supersede(project, ONE, { path: TWO }));
      assert.equal(sandbox.read(ONE), layout(after));
      assert.deepEqual(await rulesIn(sandbox), []);
      assert.throws(() => supersede(open(sandbox), ONE, { path: TWO }), /already/);
    });

  const versioned = [1, 2, 3].map((minor) => `docs/design/adr/ADR-0.${minor}.0.md`);
  for (const [name, paths, textOf] of [
    ['Nygard', [ONE, TWO, THREE], (number) => nygard(number)],
    ['MADR', [ONE, TWO, THREE], () => madr()],
    ['versioned', versioned, (minor) => adrText({ id: `ADR-0.${minor}.0`, title: 'Oil' })],
  ]) {
    const [one, two, three] = paths;
    const afterOneSuccession = () => {
      const sandbox = folderWith(
        Object.fromEntries(paths.map((path, at) => [path, textOf(at + 1)])),
      );
      assert.equal(supersede(open(sandbox), one, { path: two }).question, undefined);
      apply(sandbox, (project) => supersede(project, one, { path: two }));
      return sandbox;
    };

    it(`refuses a duplicate and a circle among ${name} records`, () => {
      const sandbox = afterOneSuccession();
      assert.throws(
        () => supersede(open(sandbox), one, { path: two }),
        /is superseded by .* already/,
      );
      assert.throws(() => supersede(open(sandbox), two, { path: one }), /circle/);
      apply(sandbox, (project) => supersede(project, two, { path: three }));
      assert.throws(() => supersede(open(sandbox), three, { path: one }), /circle/);
    });

    it(`asks before it replaces the successor of a ${name} record, on all sides`, () => {
      const sandbox = afterOneSuccession();
      const replace = (project) => supersede(project, one, { path: three });
      assert.match(replace(open(sandbox)).question, /superseded by ADR-(?:0002|0.2.0) already/);
      apply(sandbox, replace);
      assert.match(sandbox.read(one), /superseded.by.*(?:0003|0\.3\.0)/i);
      assert.doesNotMatch(sandbox.read(one), /0002|0\.2\.0|Previously/);
      assert.doesNotMatch(sandbox.read(two), /supersedes/i);
      assert.match(sandbox.read(three), /supersedes/i);
    });
  }

  it('asks too where the status has its link with no "by"', () => {
    const status = 'Superseded [3](0003-wax.md)';
    const sandbox = folderWith({ [ONE]: nygard(1, status), [TWO]: nygard(2), [THREE]: nygard(3) });
    assert.match(supersede(open(sandbox), ONE, { path: TWO }).question, /by ADR-0003 already/);
  });

  it('adds only the side that is missing', () => {
    const sandbox = folderWith({ [ONE]: nygard(1, BY), [TWO]: nygard(2) });
    const { edits, question } = supersede(open(sandbox), ONE, { path: TWO });
    assert.deepEqual([[...edits.keys()], question], [[TWO], undefined]);
  });

  it("keeps the rest of a versioned ADR's status, in its front matter or its body", () => {
    const after = (text) => {
      const sandbox = plannedProject().write({ [ADR_FILE]: text });
      apply(sandbox, (project) => supersede(project, ADR_FILE, { title: 'Rank' }));
      return sandbox.read(ADR_FILE);
    };
    assert.match(
      after('---\nstatus: Accepted by Ops\n---\n# ADR-0.1.0: A\n'),
      /^status: Superseded. Previously Accepted by Ops$/m,
    );
    assert.match(
      after('# ADR-0.1.0: A\n\n**Status:** Accepted\n'),
      /^status: Superseded$[^]*\*\*Status:\*\* Superseded$/m,
    );
  });
});
