import assert from 'node:assert/strict';
import { PRD_RULES } from '../../../src/core/engines/prd/rules';
import { applyEdits, DRAFT, edited, PRD, projectWithPrd, review } from '../../support/prds';
import { RULE_CASES } from './ruleCases';

async function findingsOf(id, project) {
  const { findings, context } = await review(project);
  assert.deepEqual(
    findings.filter(({ rule }) => rule === 'internal/check-failed'),
    [],
  );
  const { file } = context.prd;
  const offsetOf = ({ line, character }) => file.line(line).start + character;
  return findings
    .filter(({ rule }) => rule === id)
    .map(({ location: { range }, fix }) => ({
      marked: file.text.slice(offsetOf(range.start), offsetOf(range.end)),
      fix,
    }));
}

describe('the PRD rules', () => {
  it('each have cases', () => {
    assert.deepEqual(
      Object.keys(RULE_CASES)
        .map((name) => `prd/${name}`)
        .sort(),
      PRD_RULES.filter(({ question }) => !question)
        .map(({ id }) => id)
        .sort(),
    );
  });

  for (const [name, cases] of Object.entries(RULE_CASES)) {
    const id = `prd/${name}`;
    for (const {
      base = DRAFT,
      history,
      files,
      failingFiles,
      passingFiles,
      fails = [],
      passes = [],
      marks,
    } of cases) {
      it(`${name} marks ${marks}, and no longer once it is fixed`, async () => {
        const passing = projectWithPrd(edited(base, ...passes), {
          history,
          files: { ...files, ...passingFiles },
        });
        assert.deepEqual(await findingsOf(id, passing), []);

        const text = edited(base, ...fails).replaceAll('\n', '\r\n');
        const failing = projectWithPrd(text, { history, files: { ...files, ...failingFiles } });
        const [found, ...others] = await findingsOf(id, failing);
        assert.deepEqual([found && 'one', ...others], ['one']);
        if (typeof marks === 'string') assert.equal(found.marked, marks);
        else assert.match(found.marked, marks);
        if (!found.fix) return;

        const worstBefore = (await review(failing)).findings.filter(
          ({ severity }) => severity === 'error',
        ).length;
        const fixed = applyEdits(text, found.fix.edits);
        assert.doesNotMatch(fixed, /(?<!\r)\n/);
        assert.deepEqual(await findingsOf(id, failing.write({ [PRD]: fixed })), [], fixed);
        assert.ok(
          (await review(failing)).findings.filter(({ severity }) => severity === 'error').length <=
            worstBefore,
          fixed,
        );
      });
    }
  }
});
