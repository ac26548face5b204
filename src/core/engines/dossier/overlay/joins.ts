/** Observations that combine two tiers. Only the overlay uses them: no verdict depends on one. */

import { unique } from '../../../collections';
import { codeSpan } from '../../../markdown/plainText';
import { count } from '../../../text/wording';
import type { TierName, Tiers } from '../tiers';
import type { Join } from '../verdicts';

const HOTTEST = 5;

export function deriveJoins(tiers: Tiers): Join[] {
  const uncalled = new Set(
    tiers['test-posture'].rows.filter(({ tc }) => tc === 0).map(({ symbol }) => symbol),
  );
  const hot = tiers.churn.rows.slice(0, HOTTEST).map(({ symbol }) => symbol);
  const communities = unique(
    tiers['community-span'].rows.flatMap(({ community_id: id }) => id ?? []),
  );
  const fixed = new Set(tiers['fix-history'].rows.map(({ symbol }) => symbol));

  return [
    ...join(
      'test-posture',
      'churn',
      hot.filter((symbol) => uncalled.has(symbol)),
      'among the most changed parts of the target, with no test caller',
    ),
    ...join(
      'surprises',
      'community-span',
      communities.length > 1
        ? tiers.surprises.rows.filter((row) => !row.artifact_suspected).map(({ callee }) => callee)
        : [],
      `called across a boundary, in a target that spans ${communities.length} communities`,
    ),
    ...join(
      'centrality',
      'test-posture',
      tiers.centrality.rows
        .filter(({ hub, symbol }) => hub && uncalled.has(symbol))
        .map(({ symbol }) => symbol),
      'a hub, with no test caller',
    ),
    ...join(
      'co-change',
      'callers',
      tiers['co-change'].rows.filter((row) => !row.has_edge).map(({ partner }) => partner),
      'changed with the target, though no call joins them',
    ),
    ...join(
      'churn',
      'fix-history',
      hot.filter((symbol) => fixed.has(symbol)),
      'among the most changed parts of the target, and fixed before',
    ),
    ...join(
      'governance',
      'churn',
      tiers.governance.rows.filter(({ stale }) => stale).map(({ doc_id: id }) => id),
      'older than the code that it governs',
    ),
  ];
}

function join(
  first: TierName,
  second: TierName,
  found: readonly string[],
  finding: string,
): Join[] {
  const [lead, ...rest] = unique(found);
  if (lead === undefined) return [];
  const others = rest.length > 0 ? `, like ${count(rest.length, 'other')}` : '';
  return [{ tiers: [first, second], note: `${codeSpan(lead)} is ${finding}${others}.` }];
}
