import assert from 'node:assert/strict';
import { auditProject } from '../../../src/core/engines/audit';
import { audit, check, cli, completedProject, open, REQ } from '../../support/projects';

const TAG = `@covers("${REQ}")`;
const SOUND = 'def test_finds(self):\n    assert find("cat") == [1]\n';
const inClass = (header, text) => `class ${header}:\n${text.replace(/^/gm, '    ')}`;

/** Whether the REQ is covered, and what the rules on tags say. */
async function outcomeOf(files) {
  const project = completedProject().write(files);
  const { findings } = await check(project);
  const { coverage } = await audit(project);
  const isCovered = !findings.some(
    ({ rule, message }) => rule === 'audit/uncovered-req' && message.includes(REQ),
  );
  assert.equal(coverage.covered_reqs, Number(isCovered));
  const said = findings.filter(({ rule }) => /hollow|weak|unread-tag/.test(rule));
  return [
    isCovered ? 'covered' : 'uncovered',
    ...said.map(({ rule, message }) => `${rule} ${message}`),
  ].join('\n');
}

describe('a tag covers its REQ', () => {
  for (const [name, files] of Object.entries({
    'on a test beside the code': { 'search/test_index.py': `${TAG}\n${SOUND}` },
    'on a class with one sound test': {
      'tests/test_a.py': `${TAG}\n${inClass('TestA', `def test_a(self): pass\n${SOUND}`)}`,
    },
    'on a class that inherits its tests': {
      'tests/contract.py': inClass('Contract', SOUND),
      'tests/test_a.py': `from contract import Contract\n${TAG}\nclass TestA(Contract): pass`,
    },
    'on a feature with a scenario': {
      'features/a.feature': `@${REQ}\nFeature: A\n  Scenario: B\n    Then C`,
    },
    'beside prose about tags': {
      'tests/test_a.py': `# The @covers decorator takes REQ-X.Y.Z-NN-MM.\n${TAG}\n${SOUND}`,
      'src/tags.py': '"""For example @covers REQ-9.9.9-01-01."""',
    },
  }))
    it(name, async () => assert.equal(await outcomeOf(files), 'covered'));

  it('on a weak test, with a note', async () => {
    const outcome = await outcomeOf({ 'tests/test_a.py': `${TAG}\ndef test_a(): find("cat")` });
    assert.match(outcome, /^covered\naudit\/weak-test .* only that nothing throws/);
  });

  it('no longer once its helper in another file stops asserting', async () => {
    const sandbox = completedProject().write({
      'tests/helpers.py': 'def finds(): assert find("cat")',
      'tests/test_a.py': `from helpers import finds\n${TAG}\ndef test_a(): finds()`,
    });
    const tagsIn = async (project) =>
      (await auditProject(project)).requirementNamed(REQ)?.requirement.tags.length;
    const project = open(sandbox);
    assert.equal(await tagsIn(project), 1);
    sandbox.write({ 'tests/helpers.py': 'def finds(): pass' });
    assert.equal(await tagsIn(project.after({ edited: ['tests/helpers.py'] })), 0);
  });
});

describe('a tag covers nothing, and is reported', () => {
  for (const [path, text, words] of [
    ['tests/__init__.py', `# @covers ${REQ}`, 'on a file that holds no test'],
    ['tests/test_a.py', `${TAG}\ndef helper(): assert f()\n${SOUND}`, 'no runner collects'],
    ['tests/test_a.py', `${TAG}\ndef test_a(): assert True\n${SOUND}`, 'The test cannot fail'],
    ['tests/test_a.py', `${TAG}\ndef test_a(:\n  ???`, 'syntax error on line'],
    [
      'tests/a.test.js',
      `// @covers ${REQ}\nit.todo('a');\nit('b', () => assert(f()));`,
      'does not run',
    ],
    [
      'tests/a.test.js',
      `// @covers ${REQ}\ndescribe('a', () => { it('b', () => {}); it.todo('c') });`,
      'best test in its group',
    ],
    ['features/a.feature', `@${REQ}\nFeature: A`, 'holds no test'],
    ['features/a.feature', '@REQ-0.1-01\nFeature: A', '"REQ-0.1-01" is not an id'],
    ['tests/test_a.py', `# @covers REQ-0.1.0-01\n${SOUND}`, '"REQ-0.1.0-01" is not an id'],
    ['tests/test_a.py', `@covers(FINDS)\n${SOUND}`, '"FINDS" is not an id'],
    ['checks/index.py', `${TAG}\n${SOUND}`, "outside the project's tests"],
    [
      'src/lib.rs',
      `/// @covers ${REQ}\nfn find() {}\n#[test] fn a() {}`,
      "outside the project's tests",
    ],
    ['tests/index_spec.rb', `# @covers ${REQ}\nit('a') {}`, 'tests in .rb files cannot be read'],
  ])
    it(`with "${words}" in ${path}`, async () => {
      const [state, ...said] = (await outcomeOf({ [path]: text })).split('\n');
      assert.deepEqual([state, said.length], ['uncovered', 1]);
      assert.ok(said[0].includes(words), said[0]);
    });

  it('until its folder is listed, or the finding is suppressed, as the advice says', async () => {
    const stray = { 'checks/index.py': `${TAG}\n${SOUND}` };
    assert.equal(
      await outcomeOf({ ...stray, 'specwarden.json': '{"paths":{"tests":["checks"]}}' }),
      'covered',
    );
    const suppressed = `# specwarden-disable-next-line audit/unread-tag -- an example\n${TAG}\n${SOUND}`;
    assert.equal(await outcomeOf({ 'checks/index.py': suppressed }), 'uncovered');
  });

  it('and is left out of the HTML report', async () => {
    const project = completedProject().write({
      'tests/test_a.py': `${TAG}\ndef test_hollow(): pass\n${TAG}\n${SOUND}`,
    });
    const { stdout } = await cli(project, 'report', '--out', '-');
    assert.match(stdout, /test_finds/);
    assert.doesNotMatch(stdout, /test_hollow/);
  });
});
