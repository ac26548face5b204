import assert from 'node:assert/strict';
import { TIER_NAMES } from '../../../src/core/engines/dossier/tierInfo';
import { verdictFor } from '../../../src/core/engines/dossier/verdicts';
import { dossier, shop } from '../../support/dossiers';
import { folderWith } from '../../support/projects';

describe('verdicts', () => {
  let tiers;
  before(
    async () =>
      ({ tiers } = await dossier(
        shop().write({
          'bad.py': 'def (',
          'till/pay.py': 'from shop.prices import price\ndef pay(): price(1)\n',
        }),
        'shop/prices.py',
      )),
  );

  /** The tiers in which a producer says the same for the real rows as for none. */
  const ungrounded = (produce) =>
    TIER_NAMES.filter(
      (tier) => produce(tier, tiers[tier].rows, false) === produce(tier, [], false),
    );

  it('depend on the rows in every tier, and one that ignores them is rejected', () => {
    assert.deepEqual(ungrounded(verdictFor), []);
    assert.deepEqual(
      ungrounded((tier) => `VERDICT: ${tier} looks fine.`),
      TIER_NAMES,
    );
  });

  it('are one line that is never empty, whether dark, bare or full', () => {
    for (const tier of TIER_NAMES)
      for (const [rows, dark] of [
        [[], true],
        [[], 'no\ngit'],
        [[], false],
        [tiers[tier].rows, false],
      ]) {
        assert.match(verdictFor(tier, rows, dark), /^VERDICT: \S.*$/);
        assert.equal(verdictFor(tier, rows, dark).includes('DARK'), dark !== false);
      }
  });

  it('only ever gain a join at their end', () => {
    const joins = [{ tiers: ['test-posture', 'churn'], note: 'Both.' }];
    const plain = verdictFor('churn', tiers.churn.rows, false);
    assert.equal(
      verdictFor('churn', tiers.churn.rows, false, joins),
      `${plain} [JOIN] test-posture × churn: Both.`,
    );
  });

  it('flag test posture only on a real zero', () => {
    const verdict = (...rows) => verdictFor('test-posture', rows, false);
    assert.match(
      verdict(
        { symbol: 'a', tc: 0 },
        { symbol: 'b', test_caller_count: 0 },
        { symbol: 'c', tc: 2 },
      ),
      /FLAG: 2\/3 .*ZERO.*`a`, `b`/,
    );
    assert.match(verdict({ symbol: 'c', tc: 1 }), /^VERDICT: all 1 /);
    assert.match(verdict(), /^VERDICT: all 0 /);
  });

  it('read the artifact flag, and have no list of names', () => {
    const verdict = (callee, flag) =>
      verdictFor('surprises', [{ caller: 'a', callee, artifact_suspected: flag }], false);
    assert.match(verdict('ori_parse::outcome::and_then', false), /0 flagged.*1 genuine/);
    assert.match(
      verdict('anything', true),
      /1 flagged as call-resolution artifacts \(`anything`\); 0 genuine/,
    );
  });

  it('flag more than one community, and take no isolated symbol for one', () => {
    const verdict = (...ids) =>
      verdictFor(
        'community-span',
        ids.map((id) => ({ community_id: id, label: `l${id}` })),
        false,
      );
    assert.match(verdict(1, 2, 2), /FLAG.*2 communities/);
    assert.doesNotMatch(verdict(1, 1, null), /FLAG/);
  });

  it('flag .and_then() landing on ori_parse::outcome::and_then, from Rust source', async () => {
    const sandbox = folderWith({
      'ori_parse/Cargo.toml': '[package]\nname = "ori_parse"\n',
      'ori_parse/src/lib.rs': 'pub mod outcome;\n',
      'ori_parse/src/outcome.rs': 'pub fn and_then(next: u8) -> u8 { next }\n',
      'ori_types/src/lib.rs':
        'pub fn infer(width: Option<u8>) -> Option<u8> { width.and_then(|w| w.checked_add(1)) }\n',
    });
    const { tiers: found } = await dossier(sandbox, 'ori_parse::outcome::and_then');
    const [row] = found.surprises.rows;
    assert.deepEqual(
      [row.caller, row.artifact_suspected, found.callers.rows],
      ['ori_types/src/lib.rs#infer', true, []],
    );
    assert.match(row.reasons.join(), /standard type.*free function.*no chain of imports/);
    assert.match(
      found.surprises.verdict,
      /1 flagged as call-resolution artifacts \(`ori_parse\/src\/outcome.rs#and_then`\)/,
    );
  });
});
