import assert from 'node:assert/strict';
import { describeRequirement, tracingOf } from '../../../src/core/engines/trace';
import { checkProject } from '../../../src/core/service/check';
import { complete } from '../../../src/core/service/symbols/completion';
import { rename } from '../../../src/core/service/symbols/rename';
import { symbolsOf } from '../../../src/core/service/symbols/symbols';
import { featuresOf } from '../../../src/core/specs/formats';
import { formatLocation } from '../../../src/core/text/position';
import {
  committedFeatures,
  featuresWith,
  KIRO_SPEC,
  KIRO_TASKS,
  KIT_SPEC,
  KIT_TASKS,
  LIVING_SPEC,
  STORY,
  TESTS,
  testUnder,
} from '../../support/features';
import { applyEdits } from '../../support/prds';
import { open } from '../../support/projects';

async function namesCitedBy(text, path = TESTS) {
  const { meanings } = await tracingOf(open(featuresWith({ [path]: text })));
  return [...meanings.values()].map(({ name }) => name);
}

async function traceFindings(sandbox) {
  const { findings } = await checkProject(open(sandbox));
  return findings.filter(({ rule }) => /^(?:trace|internal)\//.test(rule));
}

describe('tracing the requirements of features', () => {
  const CITATIONS = {
    '@covers 001-doors/FR-001, 002-lights/FR-001': ['001-doors/FR-001', '002-lights/FR-001'],
    '@covers 002/FR-001': ['002-lights/FR-001'],
    '@covers pickup-codes/1.2.': ['pickup-codes/1.2'],
    '@covers alerts/door-left-open and alerts/power-cut': [
      'alerts/door-left-open',
      'alerts/power-cut',
    ],
    '@covers REQ-0.1.0-01-01, 3.4/AC2': ['3-4-returns/AC2'],
    'Feature: 002-lights (FR-001)': ['002-lights/FR-001'],
    'FR-002, which only one feature has': ['001-doors/FR-002'],
    'specs/001-doors, User Story 1': ['001-doors/US1'],
    '**Feature: pickup-codes, Property 2**\n# **Validates: Requirements 1.1-1.2**': [
      'pickup-codes/1.1',
      'pickup-codes/1.2',
    ],
    'Story 3.4 AC#1': ['3-4-returns/AC1'],
    'FR-001, which two features have': [],
    'Feature: other-thing, Requirements: 1.1': [],
    'Story 3.40 AC1': [],
    '@covers 3/AC1': [],
    'TODO: FR-002': [],
    'alerts/power-cut is only a path here': [],
  };
  for (const [comment, names] of Object.entries(CITATIONS))
    it(`reads ${JSON.stringify(comment)}`, async () => {
      assert.deepEqual(await namesCitedBy(testUnder(comment)), names);
    });

  it("reads a decorator and a test's title, but no other string", async () => {
    const decorated = '@covers("alerts/power-cut")\ndef test_a():\n    assert f() == "FR-002"\n';
    assert.deepEqual(await namesCitedBy(decorated), ['alerts/power-cut']);
    const titled = "it('expires (Requirement 1.3)', () => { expect(f()).toBe('AC1'); });\n";
    assert.deepEqual(await namesCitedBy(titled, 'a.test.js'), ['pickup-codes/1.3']);
  });

  it("takes a feature's name from the header, and not from a distant comment", async () => {
    const [gap, test] = ['\n'.repeat(40), testUnder('FR-001')];
    assert.deepEqual(await namesCitedBy(`# Feature: 001-doors${gap}${test}`), ['001-doors/FR-001']);
    assert.deepEqual(await namesCitedBy(`${gap}# Feature: 001-doors${gap}${test}`), []);
  });

  it('calls what nothing cites untraced, finds no fault in it, and counts no hollow test', async () => {
    const hollow = testUnder('Requirement 1.2', 'b', 'assert True');
    const sandbox = featuresWith({ [TESTS]: `${testUnder('Requirement 1.1')}\n${hollow}` });
    const project = open(sandbox);
    const tracing = await tracingOf(project);
    const kiro = featuresOf(project).find(({ format }) => format === 'kiro');
    assert.deepEqual(
      tracing.requirementsOf(kiro).map((each) => describeRequirement(tracing, each).join(', ')),
      ['1 task, 1 test, not run', '1 task, 1 citation without a real test', 'untraced'],
    );
    assert.deepEqual(await traceFindings(sandbox), []);
  });
});

describe('the requirements of features as symbols', () => {
  const TAGS = ['001-doors/FR-001', '002-lights/FR-001', 'pickup-codes/1.2', '3-4-returns/AC1'];
  const text = [...TAGS, 'alerts/door-left-open']
    .map((name, index) => testUnder(`@covers ${name}`, String(index)))
    .join('');
  const symbolOnLine = async (project, line) => {
    const symbols = await symbolsOf(project);
    return { symbols, ...symbols.at(project.file(TESTS), { line, character: 12 }) };
  };

  it('leads from a tag to its definition, and to the tasks and tests that cite it', async () => {
    const project = open(featuresWith({ [TESTS]: text }));
    const placesFrom = async (line) => {
      const { symbols, symbol } = await symbolOnLine(project, line);
      const uses = (await symbols.usesOf(symbol)).map((use) => use.file.locate(use));
      return [...new Set([symbol.location, ...uses].map(formatLocation))];
    };
    assert.deepEqual(await placesFrom(0), [`${KIT_SPEC}:13`, `${KIT_TASKS}:3`, `${TESTS}:1`]);
    assert.deepEqual(await placesFrom(6), [`${KIRO_SPEC}:12`, `${KIRO_TASKS}:6`, `${TESTS}:7`]);
    assert.deepEqual(await placesFrom(9), [`${STORY}:7`, `${STORY}:12`, `${TESTS}:10`]);
    assert.deepEqual(await placesFrom(12), [`${LIVING_SPEC}:9`, `${TESTS}:13`]);
  });

  it("renames a Spec Kit requirement in its tags, and not in another feature's", async () => {
    const { symbols, symbol } = await symbolOnLine(open(featuresWith({ [TESTS]: text })), 0);
    const edits = await rename(symbols, symbol, 'FR-009');
    assert.equal(applyEdits(text, edits.get(TESTS)), text.replace('doors/FR-001', 'doors/FR-009'));
  });

  for (const typed of ['# @covers ', '# @covers alerts/po', '@covers("3.4/AC1", "pick'])
    it(`completes ${typed}, with what has no test first`, async () => {
      const project = open(featuresWith({ [TESTS]: `${typed}\n${testUnder('FR-002')}` }));
      const position = { line: 0, character: typed.length };
      const { range, symbols } = await complete(project, project.file(TESTS), position);
      assert.equal(typed.slice(range.start.character), /[\w/]*$/.exec(typed)[0]);
      const ids = symbols.map(({ id }) => id);
      assert.ok(ids.indexOf('alerts/power-cut') >= 0);
      if (typed.startsWith('#')) assert.equal(ids.at(-1), '001-doors/FR-002');
    });
});

describe("a Kiro criterion's move", () => {
  const INSERTION = ['1. WHEN', '1. IF the bank is full THEN it SHALL say so\n1. WHEN'];
  const placesOf = async (repo) =>
    (await traceFindings(repo)).map(({ rule, location }) => `${rule} ${formatLocation(location)}`);
  const shifted = (...places) => places.map((place) => `trace/shifted-citation ${place}`);

  it('is noticed in tasks and tests before it is committed, and each fix mends one line', async () => {
    const repo = committedFeatures({ [TESTS]: testUnder('Validates: Requirements 1.2, 1.3') });
    repo.replace(KIRO_SPEC, ...INSERTION);
    assert.deepEqual(
      await placesOf(repo),
      shifted(`${KIRO_TASKS}:4`, `${KIRO_TASKS}:6`, `${TESTS}:1`, `${TESTS}:1`),
    );
    for (let left = 3; left > 0; left--) {
      const [{ location, fix }] = await traceFindings(repo);
      repo.write({ [location.path]: applyEdits(repo.read(location.path), fix.edits) });
    }
    assert.match(repo.read(KIRO_TASKS), /1\.2_\n.*\n.*1\.3_/);
    assert.match(repo.read(TESTS), /Requirements 1\.3, 1\.4/);
    assert.deepEqual(await placesOf(repo), []);
    repo.wait(1).commit('Add a criterion');
    assert.deepEqual(await placesOf(repo), []);
  });

  it('spares a citation that was written after it, although an older line reads the same', async () => {
    const repo = committedFeatures().replace(KIRO_SPEC, ...INSERTION);
    repo.wait(1).commit('Add a criterion');
    repo.write({
      [KIRO_TASKS]: `${repo.read(KIRO_TASKS)}- [ ] 3. Say so\n  - _Requirements: 1.1_\n`,
    });
    repo.replace(KIRO_TASKS, '[x] 2', '[ ] 2').wait(1).commit('Plan it');
    assert.deepEqual(await placesOf(repo), shifted(`${KIRO_TASKS}:4`, `${KIRO_TASKS}:6`));
  });

  it('is noticed when the cited criterion is taken out', async () => {
    const repo = committedFeatures();
    repo.replace(KIRO_SPEC, '2. WHEN a code is used THEN the system SHALL retire it\n3.', '2.');
    const [{ message, fix }, ...others] = await traceFindings(repo);
    assert.match(message, /^The criterion that 1\.2 meant is gone/);
    assert.deepEqual([fix, others], [undefined, []]);
  });

  it('is forgotten once it is undone', async () => {
    const repo = committedFeatures().replace(KIRO_SPEC, ...INSERTION);
    repo.wait(1).commit('Add a criterion');
    repo.replace(KIRO_SPEC, ...INSERTION.toReversed());
    assert.deepEqual(await placesOf(repo), []);
  });
});
