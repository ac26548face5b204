/** The one producer of verdicts: a finding in fixed words, for programs, and then its judgement. */

import { codeSpan } from '../../markdown/plainText';
import { count } from '../../text/wording';
import { communitiesIn, isUncalled, judge } from './judgements';
import { TIER_INFO } from './tierInfo';
import { NOT_APPLICABLE, type Row, type TierName } from './tiers';
import { sample } from './wording';

/** An observation that combines two tiers. The note is markdown. */
export interface Join {
  readonly tiers: readonly [TierName, TierName];
  readonly note: string;
}

const FLAG = 'FLAG: ';

/** One line of markdown, never empty, for any rows. `dark` may be a reason. Joins are only appended. */
export function verdictFor<Name extends TierName>(
  tier: Name,
  rows: readonly Row<Name>[],
  dark: boolean | string,
  joins: readonly Join[] = [],
): string {
  const finding =
    dark === false
      ? (HEURISTICS[tier]?.(rows) ?? `${count(rows.length, ...TIER_INFO[tier].noun)}.`)
      : `DARK${dark === NOT_APPLICABLE ? ', as it does not apply' : ', which is not a clean result'}.`;
  const notes = joins.map(({ tiers, note }) => ` [JOIN] ${tiers.join(' × ')}: ${note}`);
  return `VERDICT: ${finding} ${judge(tier, rows, dark).text}${notes.join('')}`;
}

const HEURISTICS: {
  readonly [Name in TierName]?: (rows: readonly Row<Name>[]) => string | undefined;
} = {
  'test-posture'(rows) {
    const uncalled = rows.filter(isUncalled).map(({ symbol }) => symbol);
    return uncalled.length === 0
      ? `all ${rows.length} objective symbol(s) carry >=1 test caller.`
      : `${FLAG}${uncalled.length}/${count(rows.length, 'objective symbol')} with ZERO test callers (${sample(uncalled)}): a coverage gap to close.`;
  },

  surprises(rows) {
    const suspects = rows.filter((row) => row.artifact_suspected).map(({ callee }) => callee);
    const [flag, names] = suspects.length > 0 ? [FLAG, ` (${sample(suspects)})`] : ['', ''];
    return `${flag}${count(rows.length, 'surprise edge')}; ${suspects.length} flagged as call-resolution artifacts${names}; ${rows.length - suspects.length} genuine to trace.`;
  },

  churn(rows) {
    const [top] = rows.toSorted((a, b) => b.hotspot_score - a.hotspot_score);
    return (
      top && `the hottest is ${codeSpan(top.symbol)}, with a hotspot_score of ${top.hotspot_score}.`
    );
  },

  'co-change'(rows) {
    const [top] = rows.toSorted((a, b) => b.shared_commits - a.shared_commits);
    return (
      top &&
      `${codeSpan(top.symbol)} moves most with ${codeSpan(top.partner)}, in ${count(top.shared_commits, 'shared commit')}.`
    );
  },

  'community-span'(rows) {
    const { length } = communitiesIn(rows);
    if (length === 0) return 'the objective set is in no community.';
    return length > 1
      ? `${FLAG}the objective set spans ${length} communities: a cross-community contract surface.`
      : 'the objective set stays within 1 community.';
  },
};
