import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { reviewPrd } from '../../../src/core/engines/prd/review';
import { SourceFile } from '../../../src/core/text/sourceFile';
import {
  addRequirement,
  DRAFT,
  editAudit,
  edited,
  frontMatter,
  PRD,
  projectWithPrd,
  PUBLISHED,
  REDRAFT,
  REPUBLISHED,
  score,
  withoutRequirement,
  withoutSection,
} from '../../support/prds';
import { check, cli, folderWith, open } from '../../support/projects';
import { BMAD_4, BMAD_6, FREE_FORM, GZKIT, KIRO, SPEC_KIT } from './otherTemplates';
import { WITH_EXPERIENCE } from '../../rules/cases/prd';

const scored = ({ scores }) =>
  Object.keys(scores).filter((key) => scores[key] !== null && key !== 'weighted');
const summary = ({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`);
const scoreOf = (...edits) => score(projectWithPrd(edited(DRAFT, ...edits)));

describe('a PRD score', () => {
  it('is a pass with no findings for a sound draft, with null for what does not apply', async () => {
    const report = await score(projectWithPrd(DRAFT));
    assert.deepEqual(report.scores, {
      D1: 1,
      D2: 1,
      D3: 1,
      D4: 1,
      D5: null,
      D6: null,
      D7: null,
      D8: null,
      D9: 1,
      D10: null,
      D11: null,
      weighted: 1,
    });
    assert.deepEqual(
      [
        report.template,
        report.mode,
        report.spec_kind,
        report.verdict,
        report.findings,
        report.exitCode,
      ],
      ['spec-author', 'creation', 'product', 'pass', [], 0],
    );
    assert.ok(
      report.not_checked.some(
        ({ dimension, check }) => dimension === 'D4' && /fabricated/.test(check),
      ),
    );
  });

  it('is the same when FRs are written as paragraphs, after a heading or not', async () => {
    const inline = (id) => [
      new RegExp(`### (${id}) .*\\((P\\d).*\\n\\n`),
      '**$1** *(event-driven, $2)* — ',
    ];
    assert.deepEqual((await scoreOf(inline('FR-01'), inline('FR-03'))).findings, []);
  });

  it('scores D11 only with a UX section, and D9 only outside technical specs', async () => {
    const report = await score(projectWithPrd(WITH_EXPERIENCE), '--spec-kind', 'technical');
    assert.deepEqual([scored(report), report.findings], [['D1', 'D2', 'D3', 'D4', 'D11'], []]);
  });

  it("deducts the rubric's amounts from D11", async () => {
    const text = edited(
      WITH_EXPERIENCE,
      ['after work |', 'after work |\n| Courier | Drives |'],
      [/\| Step[^]*door \|/, 'They walk.'],
      ['it is refused', 'it beeps'],
    );
    assert.equal((await score(projectWithPrd(text))).scores.D11, 0.3);
  });

  it('counts D1 as a ratio, with half for a TBD that has its question, and takes the plain mean', async () => {
    const { scores, verdict, exitCode } = await scoreOf(withoutSection('Out of Scope'), [
      /A recipient asks.*/,
      '[TBD — see OQ-01]',
    ]);
    assert.deepEqual(
      [scores.D1, scores.weighted, verdict, exitCode],
      [0.833333, 0.966667, 'block', 3],
    );
  });

  it('sorts findings by severity, and is revise for a major one', async () => {
    const report = await scoreOf(
      ['queueing at', 'queueing\nat'],
      ['a receipt.', 'a receipt from Redis.'],
    );
    assert.deepEqual(
      [summary(report), report.verdict],
      [['major prd/technology-in-requirement', 'minor prd/hard-wrap'], 'revise'],
    );
  });

  it('has a threshold that the command line or the configuration can raise', async () => {
    const project = projectWithPrd(edited(DRAFT, ['(P1, ', '(']));
    assert.deepEqual(
      [(await score(project)).verdict, (await score(project, '--threshold', '1')).verdict],
      ['pass', 'revise'],
    );
    assert.equal(
      (await score(project.write({ 'specwarden.json': '{"prd": {"threshold": 0.995}}' }))).verdict,
      'revise',
    );
  });

  it('follows the severities that a project sets', async () => {
    const rules = { 'prd/hard-wrap': 'off', 'prd/missing-priority': 'error' };
    const project = projectWithPrd(edited(DRAFT, ['(P1, ', '('], ['queueing at', 'queueing\nat']), {
      files: { 'specwarden.json': JSON.stringify({ rules }) },
    });
    assert.deepEqual(summary(await score(project)), ['blocker prd/missing-priority']);
  });

  it('escalates one finding when three upper sections stray', async () => {
    const strays = [
      ['office hours.', 'office hours. We will add lockers.'],
      ['next round.', 'next round. The goal is speed.'],
      ['launch |', 'launch |\n\nOwner: depot'],
    ];
    const severities = async (...edits) =>
      (await scoreOf(...edits)).findings.map(({ severity }) => severity);
    assert.deepEqual(await severities(...strays.slice(1)), ['major', 'major']);
    assert.deepEqual(await severities(...strays), ['blocker', 'major', 'major']);
  });

  it('takes a declaration from the flag, then the file, then state.json, then the configuration', async () => {
    const project = projectWithPrd(DRAFT, {
      files: {
        'specwarden.json':
          '{"prd": {"specKind": "product", "files": {"docs": {"specKind": "mixed"}}}}',
      },
    });
    const kinds = [(await score(project)).spec_kind];
    kinds.push(
      (await score(project.write({ 's.json': '{"spec_kind": "technical"}' }), '--state', 's.json'))
        .spec_kind,
    );
    kinds.push(
      (
        await score(
          project.replace(PRD, '- **Reviewers', '- **Spec kind**: Product\n- **Reviewers'),
          '--state',
          's.json',
        )
      ).spec_kind,
    );
    kinds.push((await score(project, '--spec-kind', 'mixed')).spec_kind);
    assert.deepEqual(kinds, ['mixed', 'technical', 'product', 'mixed']);
  });
});

describe('templates', () => {
  for (const [name, text, dimensions, ids] of [
    ['spec-kit', SPEC_KIT, ['D1', 'D3', 'D4'], ['FR-001', 'FR-002', 'SC-001']],
    ['kiro', KIRO, ['D1', 'D3', 'D4'], ['Requirement 1', 'Requirement 2']],
    ['gzkit', GZKIT, ['D1', 'D3', 'D4'], ['FR-005a']],
    ['bmad', BMAD_4, ['D1', 'D3', 'D4'], ['FR1', 'FR2']],
    ['bmad', BMAD_6, ['D1', 'D3', 'D4'], ['FR1']],
    ['free-form', FREE_FORM, ['D4'], []],
  ]) {
    it(`hold a ${name} PRD with ${ids.length} ids to its own`, async () => {
      const project = projectWithPrd(text);
      const report = await score(project);
      assert.deepEqual(
        [report.template, scored(report), report.ids, report.findings],
        [name, dimensions, ids, []],
      );
      assert.equal((await check(project)).checked.prd, 1);
    });
  }

  it('do not ask a bug-fix spec for the sections of a feature', async () => {
    const report = await score(
      projectWithPrd(
        '# Feature Specification: Fix\n\n**Feature Branch**: a\n\n## Root Cause\n\nA typo.\n\n## Fix\n\n- Spell it right.\n',
      ),
    );
    assert.deepEqual([report.template, report.findings], ['spec-kit', []]);
  });

  it('do not ask an early Spec Kit spec for success criteria', async () => {
    const early = edited(
      SPEC_KIT,
      [/User Story 1.*/, 'Primary User Story'],
      [/## Success[^]*/, ''],
    );
    const report = await score(projectWithPrd(early));
    assert.deepEqual([report.template, report.findings], ['spec-kit', []]);
  });

  it("can be a team's own", async () => {
    const template = {
      name: 'pitch',
      recognise: [{ title: 'Pitch: *' }],
      sections: [{ name: 'Appetite', required: true }],
    };
    const files = {
      'specwarden.json': '{"prd": {"templates": ["pitch.json"]}}',
      'pitch.json': JSON.stringify(template),
    };
    const project = projectWithPrd('# Pitch: Returns\n\nSoon.\n', { files });
    assert.deepEqual(
      [(await score(project)).template, (await check(project)).findings.map(({ rule }) => rule)],
      ['pitch', ['prd/missing-section']],
    );
  });

  it('leave English-only checks unchecked in another language', async () => {
    for (const sentence of [
      'コードが入力されたとき、ロッカーは扉を開けること',
      'Quand le code est saisi, le casier ouvre une porte pour le colis et la referme',
    ]) {
      const report = await score(
        projectWithPrd(
          KIRO.replace(/^(?:1\. |\*\*User Story:\*\* |(?=Recip)).*/gm, `1. ${sentence}`),
        ),
      );
      assert.deepEqual(report.findings, []);
      assert.ok(report.not_checked.some(({ needs }) => needs === 'English text'));
    }
  });

  it('are not looked for in blank forms, in other markdown, or where a file opts out', async () => {
    const project = folderWith({
      '.specify/templates/spec-template.md': SPEC_KIT,
      'docs/commands/prd.md': '# tool prd\n\n## Usage\n\n## Options\n',
      'docs/guide.md': `# Guide\n\n\`\`\`\`\n${DRAFT}\n\`\`\`\`\n`,
      'docs/about-prd.md': '# PRD Guide\n\n## Goals\n\n## Scope\n',
      'plans/OBPI-0.1.0-02-print-prd.md': '# Print a PRD\n\n## Objective\n\n## Requirements\n',
      'docs/old.md': edited(DRAFT, frontMatter('specwarden_template: none')),
    });
    assert.equal((await check(project)).checked.prd, 0);
  });
});

describe('update mode', () => {
  it('is inferred from a published version in git, with D10 not checked, and survives a commit', async () => {
    const project = projectWithPrd(edited(REDRAFT, withoutRequirement('FR-03')), {
      history: [DRAFT, PUBLISHED, REDRAFT],
    });
    const report = await score(project);
    assert.deepEqual(
      [report.mode, scored(report), summary(report)],
      [
        'update',
        ['D1', 'D2', 'D3', 'D4', 'D6', 'D7', 'D8', 'D9'],
        ['blocker prd/unqueued-deletion'],
      ],
    );
    assert.ok(
      report.not_checked.some(
        ({ dimension, needs }) => dimension === 'D10' && needs === 'an edit audit',
      ),
    );
    project.commit('Drop the receipt');
    assert.deepEqual(await score(project), report);
  });

  it('is not inferred from drafts, in which ids may close up', async () => {
    const closedUp = edited(DRAFT, withoutRequirement('FR-02'), [/-03/g, '-02']);
    assert.equal((await score(projectWithPrd(closedUp, { history: [DRAFT] }))).mode, 'creation');
    const declared = await score(
      projectWithPrd(closedUp, { files: { 'old.md': DRAFT } }),
      '--prior',
      'old.md',
    );
    assert.deepEqual(
      [declared.scores.D6, declared.scores.D10, summary(declared)],
      [1, 0, ['blocker prd/missing-edit-audit']],
    );
  });

  it('is declared by --base, which must be a revision', async () => {
    const project = projectWithPrd(REDRAFT, { history: [PUBLISHED, REDRAFT] });
    assert.equal((await score(project, '--base', 'HEAD~1')).prior, `HEAD~1:${PRD}`);
    const { stderr, exitCode } = await cli(project, 'prd', 'score', PRD, '--base=--help');
    assert.deepEqual(
      [stderr, exitCode],
      ['--help: there is no such revision in this repository.\n', 1],
    );
  });

  it('has the same prior whatever blank lines and trailing spaces are added', async () => {
    const history = [PUBLISHED, REDRAFT];
    const clean = await score(projectWithPrd(REDRAFT, { history }));
    for (const text of [`${REDRAFT}\n`, REDRAFT.trimEnd(), REDRAFT.replace('\n', ' \n')])
      assert.equal((await score(projectWithPrd(text, { history }))).prior, clean.prior);
  });

  it('says so when --base lacks the file, or the file is no PRD', async () => {
    const project = projectWithPrd(DRAFT, { history: [{ 'notes.md': '# Notes\n' }] });
    const noteOn = async (...args) => (await cli(project, 'prd', 'score', ...args)).stderr;
    assert.match(await noteOn(PRD, '--base', 'HEAD'), /^HEAD has no docs\/returns\.md/);
    assert.match(await noteOn('notes.md'), /^notes\.md does not look like a PRD/);
    assert.equal(await noteOn(PRD), '');
    project.write({ 'OBPI-0.1.0-01-new-prd.md': '# Brief\n\n## Goals\n\n## Scope\n' });
    assert.match(await noteOn('OBPI-0.1.0-01-new-prd.md'), /does not look like a PRD/);
  });

  it("is not scored while the latest session's state.json is cut short", async () => {
    const files = { '.spec-author/sessions/a/state.json': '{"outp' };
    const project = projectWithPrd(DRAFT, { files });
    assert.match((await cli(project, 'prd', 'score', PRD)).stderr, /sessions\/a\/state\.json:1/);
    project.write({ '.spec-author/sessions/b/state.json': '{"output_path": "other.md"}' });
    assert.equal((await score(project)).verdict, 'pass');
  });

  it('compares under --base the changelog that state.json names', async () => {
    const changelog = { 'NEWS.md': '## Unreleased\n## 1.0.0\n## Billing 1.0.1\n' };
    const files = { 'state.json': '{"changelog_path": "NEWS.md"}' };
    const project = projectWithPrd(REDRAFT, { history: [PUBLISHED, changelog], files });
    const flagged = async () =>
      summary(await score(project, '--base', 'HEAD', '--state', 'state.json')).filter((each) =>
        each.includes('changelog'),
      );
    assert.deepEqual(await flagged(), []);
    project.write({ 'NEWS.md': '## 1.0.1\n## 1.0.0\n' });
    assert.deepEqual(await flagged(), ['blocker prd/changelog-in-draft']);
  });

  it('is not scored without an edit audit that is there but cannot be read', async () => {
    const files = { 'docs/returns.edit-audit.json': '' };
    const project = projectWithPrd(REDRAFT, { history: [PUBLISHED], files });
    truncateSync(join(project.root, Object.keys(files)[0]), 200_000_000);
    const { stderr, exitCode } = await cli(project, 'prd', 'score', PRD);
    assert.match(stderr, /returns\.edit-audit\.json.*cannot be read/);
    assert.equal(exitCode, 1);
  });

  it('accepts a deletion that state.json queues, and its stub at publication', async () => {
    const state = {
      output_path: PRD,
      pending_published_id_deletions: [{ id: 'FR-03', successor: null }],
    };
    const files = { '.spec-author/sessions/a/state.json': JSON.stringify(state) };
    assert.deepEqual(
      summary(
        await score(
          projectWithPrd(edited(REDRAFT, withoutRequirement('FR-03')), {
            history: [PUBLISHED],
            files,
          }),
        ),
      ),
      [],
    );

    const stubbed = edited(REPUBLISHED, [
      withoutRequirement('FR-03')[0],
      '### FR-03 [Deprecated in v1.1]\n\nNo longer needed.\n\n',
    ]);
    const report = await score(
      projectWithPrd(stubbed, {
        history: [PUBLISHED],
        files: { ...files, 'docs/CHANGELOG.md': '## v1.1 — today\n### Deprecated\n- FR-03' },
      }),
    );
    assert.deepEqual([report.scores.D5, report.findings], [1, []]);
  });

  it('asks only for a line of counts at a first publication', async () => {
    const project = projectWithPrd(PUBLISHED, { history: [DRAFT] });
    assert.equal((await score(project)).scores.D5, 0);
    assert.equal(
      (await score(project.write({ 'docs/CHANGELOG.md': '## [1.0.0]\n### Added\n- 3 FRs' }))).scores
        .D5,
      1,
    );
  });

  it('holds a PRD with no lifecycle to the ids of its prior', async () => {
    const text = edited(
      SPEC_KIT,
      ['FR-002', 'FR-003'],
      ['a code.', 'a code.\n- **FR-002**: System MUST beep.'],
    );
    const report = await score(
      projectWithPrd(text, { files: { 'old.md': SPEC_KIT, ...editAudit() } }),
      '--prior',
      'old.md',
    );
    assert.deepEqual(
      report.findings.filter(({ dimension }) => dimension === 'D6').map(({ issue }) => issue),
      ['FR-003 was FR-002 in old.md.'],
    );
  });
});

describe('edit minimalism', () => {
  const LOWER = ['a receipt.', 'a photo.'];
  const UPPER = ['next round', 'same day'];
  const minimalism = async (edits, ...entries) => {
    const project = projectWithPrd(edited(REDRAFT, ...edits), {
      files: { 'old.md': PUBLISHED, ...editAudit(...entries) },
    });
    const { scores, findings } = await score(project, '--prior', 'old.md');
    return { score: scores.D10, findings: findings.filter(({ dimension }) => dimension === 'D10') };
  };
  const swapped = [/(### FR-02[^]*?)(### FR-03[^]*?)(?=## Risks)/, '$2$1'];

  for (const [name, edits, entries, expected, severities] of [
    ['additions and version fields', [addRequirement('FR-04')], [], 1, []],
    ['a listed edit', [LOWER], [{ locator: 'FR-03' }], 1, []],
    [
      'a listed sentence of an upper section',
      [UPPER],
      [{ locator: '§Solution Summary ¶1 sentence 2' }],
      1,
      [],
    ],
    [
      'a listed deletion of a whole FR',
      [withoutRequirement('FR-03')],
      [{ locator: 'FR-03', kind: 'delete' }],
      1,
      [],
    ],
    ['an unlisted deletion of a whole FR', [withoutRequirement('FR-03')], [], 0.8, ['major']],
    [
      'a listed deletion of an FR that others follow',
      [withoutRequirement('FR-01')],
      [{ locator: 'FR-01', kind: 'delete' }],
      1,
      [],
    ],
    [
      'a listed deletion of a table with its last row',
      [[/\| ID \| Risk[^]*doors\. \|/, 'None.']],
      [{ locator: 'R-01', kind: 'delete' }],
      1,
      [],
    ],
    ['an unlisted edit', [LOWER], [], 0.8, ['major']],
    [
      'an edit listed by its section only',
      [LOWER],
      [{ locator: '§Functional Requirements' }],
      0.8,
      ['major'],
    ],
    [
      'an edit with no justification',
      [LOWER],
      [{ locator: 'FR-03', justification: '' }],
      0.8,
      ['major'],
    ],
    [
      'punctuation',
      [['closes, the', 'closes the']],
      [{ locator: 'FR-03', reason: 'correctness' }],
      0.7,
      ['major'],
    ],
    ['a synonym', [['that deliveries need', 'that deliveries require']], [], 0.7, ['major']],
    ['an unrequested reordering', [swapped], [], 0.7, ['major']],
    ['an unlisted edit in an upper section', [UPPER], [], 0.6, ['major']],
    [
      'an unrequested edit in an upper section',
      [UPPER],
      [{ locator: 'Solution Summary sentence 2', reason: 'correctness' }],
      0.6,
      ['major'],
    ],
    ['two upper edits', [UPPER, ['office hours', 'the day']], [], 0.2, ['blocker', 'major']],
    [
      'three stylistic edits',
      [
        ['closes, the', 'closes the'],
        ['Refunds,', 'refunds,'],
        ['entered, the locker', 'entered,  the locker'],
      ],
      [],
      0.1,
      ['blocker', 'major', 'major'],
    ],
  ]) {
    it(`is ${expected} for ${name}`, async () => {
      const { score, findings } = await minimalism(edits, ...entries);
      assert.deepEqual([score, findings.map(({ severity }) => severity)], [expected, severities]);
    });
  }

  it('words its fix as the rubric does', async () => {
    const line = PUBLISHED.split('\n').findIndex((text) => text.endsWith(LOWER[0])) + 1;
    assert.equal(
      (await minimalism([LOWER])).findings[0].fix,
      `revert the sentence to the prior wording at old.md:${line}`,
    );
  });
});

describe('bad input', () => {
  for (const [flag, text, message] of [
    ['--state', '{\n"spec_kind": "sales"}', /^in\.json:2: "spec_kind" is not valid/],
    [
      '--edit-audit',
      '{"edits": [\n{"locator": "FR-01", "kind": "modify", "reason": "whim"}]}',
      /^in\.json:2: "edits\.0\.reason" is not valid/,
    ],
    ['--edit-audit', '{}', /^in\.json:1: "edits" is missing/],
    ['--section-decisions', '[{', /^in\.json:1: This is not valid JSON/],
  ]) {
    it(`to ${flag} is named with its field: ${text.replace('\n', ' ')}`, async () => {
      const { stdout, stderr, exitCode } = await cli(
        projectWithPrd(DRAFT, { files: { 'in.json': text } }),
        'prd',
        'score',
        PRD,
        flag,
        'in.json',
      );
      assert.deepEqual([stdout, exitCode], ['', 1]);
      assert.match(stderr, message);
    });
  }

  it('in a declaration is a finding, and the rest is still checked', async () => {
    const { findings, exitCode } = await check(
      projectWithPrd(edited(DRAFT, frontMatter('axes: [mood]'), ['(P1, ', '('])),
    );
    assert.deepEqual(
      [findings.map(({ rule }) => rule), findings[0].line, exitCode],
      [['prd/invalid-input', 'prd/missing-priority'], 2, 1],
    );
  });

  it('is no pass when it is empty', async () => {
    assert.deepEqual(summary(await score(projectWithPrd(''))), ['major prd/unwritten']);
  });

  for (const [name, text] of Object.entries({
    WITH_EXPERIENCE,
    REPUBLISHED,
    SPEC_KIT,
    KIRO,
    GZKIT,
    BMAD_4,
    BMAD_6,
    FREE_FORM,
  })) {
    it(`never comes from typing ${name}, at any prefix`, async () => {
      const project = open(
        folderWith({ ...editAudit(), 'docs/CHANGELOG.md': '## 1.1.0\n### Added\n- FR-01' }),
      );
      const prior = { file: new SourceFile(PRD, text), name: 'prior' };
      for (let length = 0; length <= text.length; length++) {
        const file = new SourceFile(PRD, text.slice(0, length));
        for (const { rule, message, location } of (await reviewPrd(project, file, { prior }))
          .findings) {
          assert.notEqual(rule, 'internal/check-failed', `${length}: ${message}`);
          assert.ok(
            location.range.end.line < file.lines().length && location.range.start.character >= 0,
            `${length}: ${rule}`,
          );
        }
      }
    }).timeout(120_000);
  }
});
