/** The tiers that read the commits which touched the target. */

import { sum } from '../../../collections';
import type { CodeSymbol } from '../../../graph/model';
import { shortSha } from '../../../history/commitGraph';
import { compareText } from '../../../text/order';
import { dayOf } from '../../../text/wording';
import { commitsTouching, type Past } from '../past';
import type { Row } from '../tiers';
import { about, historyKeys, type DossierContext } from './context';
import { ranks } from './ranks';

const HALF_LIFE = 90 * 24 * 60 * 60 * 1000;
const FIX =
  /^(?:\W*\w+\W*[:\]]\s*)?(?:bug|hot)?fix(?:e[sd]|ing)?\b|\b(?:(?:bug|hot)fix|fix(?:e[sd])?)\b(?! ?(?:typos?|lint|format))/i;
/** A conventional commit's type overrides any "fix" later in its subject. */
const OTHER_TYPE = /^(?:feat|docs|style|test|chore|refactor|perf|build|ci)(?:\([^)]*\))?!?:/i;

/** Age is taken from HEAD's date, so that the same commit always gives the same dossier. */
export function churnRows({ network, symbols, ids }: DossierContext, past: Past): Row<'churn'>[] {
  const scoreOf = ({ id, complexity }: CodeSymbol): number => {
    const ages = past.touches(id).map(({ commit }) => past.log.head.time - commit.time);
    return (
      Math.log2(1 + complexity) * sum(ages.map((age) => 0.5 ** (Math.max(0, age) / HALF_LIFE)))
    );
  };
  const rankOf = ranks(
    network.graph.symbols
      .filter(({ id, kind, test }) => kind !== 'module' && (!test || ids.has(id)))
      .map(scoreOf),
  );
  return symbols
    .flatMap((symbol) => {
      const touches = past.touches(symbol.id);
      if (touches.length === 0) return [];
      const score = scoreOf(symbol);
      return {
        ...about(symbol),
        hotspot_score: Number(score.toPrecision(3)),
        ...rankOf(score),
        commits: touches.length,
        lines_changed: sum(touches.map(({ lines }) => lines)),
        last_changed: dayOf(Math.max(...touches.map(({ commit }) => commit.time))),
      };
    })
    .sort((a, b) => a.rank - b.rank || compareText(a.symbol, b.symbol));
}

export function fixRows(context: DossierContext, past: Past): Row<'fix-history'>[] {
  return commitsTouching(past, historyKeys(context)).flatMap(({ commit, key }) => {
    const { subject } = commit;
    const kind = /^revert\b/i.test(subject)
      ? 'revert'
      : FIX.test(subject) && !OTHER_TYPE.test(subject)
        ? 'fix'
        : undefined;
    const symbol = context.network.symbol(key);
    const place = symbol ? about(symbol) : { symbol: key, path: key, line: 1 };
    return kind
      ? { ...place, commit: shortSha(commit), date: dayOf(commit.time), subject, kind }
      : [];
  });
}
