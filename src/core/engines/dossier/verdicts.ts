/** The one producer of verdicts. Each is a line of markdown, with users' text in code spans. */

import { groupBy, unique } from '../../collections';
import { codeSpan } from '../../markdown/plainText';
import { count } from '../../text/wording';
import {
  FEWEST_SHARED_COMMITS,
  MIN_CO_CHANGE_DEGREE,
  TIER_INFO,
  type Row,
  type TierName,
} from './tiers';

/** An observation that combines two tiers. The note is markdown. */
export interface Join {
  readonly tiers: readonly [TierName, TierName];
  readonly note: string;
}

export const VERDICT = 'VERDICT: ';
export const FLAG = 'FLAG: ';
const SAMPLE_SIZE = 3;

/** Never empty, for any rows. `dark` may be a reason. Joins are only appended. */
export function verdictFor<Name extends TierName>(
  tier: Name,
  rows: readonly Row<Name>[],
  dark: boolean | string,
  joins: readonly Join[] = [],
): string {
  const heuristic = dark === false ? HEURISTICS[tier] : undefined;
  const notes = joins.map(({ tiers, note }) => ` [JOIN] ${tiers.join(' × ')}: ${note}`);
  return VERDICT + (heuristic?.(rows) ?? fallback(tier, rows, dark)) + notes.join('');
}

const HEURISTICS: { readonly [Name in TierName]?: (rows: readonly Row<Name>[]) => string } = {
  'test-posture'(rows) {
    const uncalled = rows.filter((row) => row.tc === 0 || row.test_caller_count === 0);
    if (uncalled.length === 0)
      return `all ${rows.length} objective symbol(s) carry >=1 test caller.`;
    const reached = uncalled.filter(({ indirect_tests: tests }) => tests > 0).length;
    const indirectly = reached > 0 ? ` Tests reach ${reached} of them indirectly.` : '';
    return `${FLAG}${uncalled.length}/${count(rows.length, 'objective symbol')} with ZERO test callers (${sample(uncalled.map(({ symbol }) => symbol))}): a coverage gap to close.${indirectly}`;
  },

  surprises(rows) {
    const suspects = rows.filter(({ artifact_suspected: isSuspected }) => isSuspected);
    const [top] = rows.filter((row) => !suspects.includes(row));
    const artifacts =
      suspects.length > 0 ? ` (${sample(suspects.map(({ callee }) => callee))})` : '';
    const first = top ? `, starting with ${codeSpan(top.caller)} → ${codeSpan(top.callee)}` : '';
    return `${suspects.length > 0 ? FLAG : ''}${count(rows.length, 'surprise edge')}; ${suspects.length} flagged as call-resolution artifacts${artifacts}; ${rows.length - suspects.length} genuine to trace${first}.`;
  },

  churn(rows) {
    const [top] = rows.toSorted((a, b) => b.hotspot_score - a.hotspot_score);
    if (!top) return 'no commit is traced to the objective symbols, as with new or deleted code.';
    return `the hottest is ${codeSpan(top.symbol)}, with a hotspot_score of ${top.hotspot_score} from ${count(top.commits, 'commit')}; ${count(rows.length, 'symbol')} ranked.`;
  },

  'co-change'(rows) {
    const [top] = rows.toSorted((a, b) => b.shared_commits - a.shared_commits);
    if (!top)
      return `nothing shares ${FEWEST_SHARED_COMMITS} or more commits with the target, at a degree of ${MIN_CO_CHANGE_DEGREE} or more.`;
    return `${codeSpan(top.symbol)} moves most with ${codeSpan(top.partner)}, in ${count(top.shared_commits, 'shared commit')}; ${count(rows.length, 'pair')} in all.`;
  },

  'community-span'(rows) {
    const placed = rows.filter(({ community_id: id }) => id !== null);
    const communities = [...groupBy(placed, ({ community_id: id }) => id).values()];
    const labels = sample(communities.map(([first]) => first?.label ?? ''));
    if (communities.length === 0)
      return `the objective set is in no community: trusted calls join 0 of its ${count(rows.length, 'symbol')} to production code.`;
    return communities.length > 1
      ? `${FLAG}the objective set spans ${communities.length} communities (${labels}): a cross-community contract surface.`
      : `the objective set stays within 1 community (${labels}), with ${count(placed.length, 'symbol')} in it.`;
  },
};

function fallback<Name extends TierName>(
  tier: Name,
  rows: readonly Row<Name>[],
  dark: boolean | string,
): string {
  if (dark !== false)
    return `DARK, so nothing is known here${dark === true ? '' : `: ${codeSpan(dark)}`}. That is not a clean result.`;
  const {
    noun,
    columns: [lead],
  } = TIER_INFO[tier];
  const amount = count(rows.length, ...noun);
  const leads = rows.map((row) => String(lead && row[lead]));
  if (tier === 'coverage-gaps')
    return rows.length === 0
      ? `${amount}: every input was read.`
      : `${amount}, in ${sample(leads)}.`;
  return rows.length === 0 ? `${amount}.` : `${amount}, led by ${sample(leads, 1)}.`;
}

function sample(names: readonly string[], size = SAMPLE_SIZE): string {
  const distinct = unique(names);
  const rest = distinct.length - size;
  return (
    distinct.slice(0, size).map(codeSpan).join(', ') +
    (rest > 0 && size > 1 ? ` and ${rest} more` : '')
  );
}
