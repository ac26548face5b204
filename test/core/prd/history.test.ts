import assert from 'node:assert/strict';
import { prdReviewsOf } from '../../../src/core/engines/prd/discover';
import { prdEngine } from '../../../src/core/engines/prd/engine';
import { PRD_RULES } from '../../../src/core/engines/prd/rules';
import { runRules } from '../../../src/core/findings/rule';
import { Project } from '../../../src/core/project/project';
import { PRD_CASES } from '../../rules/cases/prd';
import { PRD_UPDATE_CASES } from '../../rules/cases/prdUpdates';
import { afterSteps } from '../../rules/harness';
import {
  edited,
  projectWithPrd,
  PUBLISHED,
  REDRAFT,
  review,
  withoutRequirement,
} from '../../support/prds';
import { open } from '../../support/projects';

const HISTORY_RULES = PRD_RULES.filter(({ uses }) => uses?.includes('history')).map(({ id }) => id);

/** A draft with a changelog, a deleted published id and a dangling reference. */
function sandboxWithout(disabled) {
  const rules = Object.fromEntries(disabled.map((id) => [id, 'off']));
  const text = edited(REDRAFT, withoutRequirement('FR-02'), [/$/, '\nSee FR-77.\n']);
  return projectWithPrd(text, {
    history: [PUBLISHED],
    files: { 'specwarden.json': JSON.stringify({ rules }), 'docs/CHANGELOG.md': '# Changelog\n' },
  });
}

/** The engine turns a failure of git into "not checked", so the calls are counted too. */
async function checkWithBrokenGit(sandbox) {
  let calls = 0;
  const repository = () => {
    calls++;
    throw new Error('git was started');
  };
  const { findings } = await prdEngine.check(new Project({ ...open(sandbox).host, repository }));
  return { calls, rules: findings.map(({ rule }) => rule) };
}

/** A copy of the context that calls `onRead` when anything that comes from git is read. */
function watchHistory(context, onRead) {
  const watch = (object, keys) =>
    new Proxy(object, {
      get(target, key) {
        if (keys.includes(key)) onRead();
        return target[key];
      },
    });
  const changelog = watch(context.changelog, ['priorText']);
  return watch({ ...context, changelog }, [
    'update',
    'prior',
    'published',
    'releases',
    'drafts',
    'wasDrafted',
    'historyObstacle',
  ]);
}

describe("the PRD engine's use of history", () => {
  it('starts no git when every rule that uses history is off, and still runs the others', async () => {
    const { calls, rules } = await checkWithBrokenGit(sandboxWithout(HISTORY_RULES));
    assert.equal(calls, 0);
    assert.ok(rules.includes('prd/dangling-reference'));
  });

  it('starts git when one such rule is on', async () => {
    const { calls } = await checkWithBrokenGit(sandboxWithout(HISTORY_RULES.slice(1)));
    assert.equal(calls, 1);
  });

  it('still gives the scorecard its history after a check without it', async () => {
    const project = open(sandboxWithout(HISTORY_RULES));
    await prdEngine.check(project);
    const [{ context, scores }] = await prdReviewsOf(project);
    assert.deepEqual([context.update, scores.D6 !== null], ['inferred', true]);
  });

  it('is declared by exactly the rules that read it', async () => {
    const readers = new Set();
    for (const ruleCase of Object.values({ ...PRD_CASES, ...PRD_UPDATE_CASES }).flat()) {
      const { project, file, fails = [] } = ruleCase;
      const { context } = await review(afterSteps(project(ruleCase), file, fails));
      for (const rule of PRD_RULES)
        runRules(
          [rule],
          watchHistory(context, () => readers.add(rule.id)),
          context.project.config(),
        );
    }
    assert.deepEqual([...readers].sort(), HISTORY_RULES.toSorted());
  });
});
