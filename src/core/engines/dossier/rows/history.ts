/** The tiers that read the commits which touched the target. */

import { groupBy, sum } from '../../../collections';
import { shortSha } from '../../../history/commitGraph';
import { compareText } from '../../../text/order';
import { dayOf } from '../../../text/wording';
import { commitsTouching, type Past } from '../past';
import { rounded, type Row } from '../tiers';
import { about, historyKeys, type DossierContext } from './context';

const HALF_LIFE = 90 * 24 * 60 * 60 * 1000;
const FIX =
  /^(?:\W*\w+\W*[:\]]\s*)?(?:bug|hot)?fix(?:e[sd]|ing)?\b|\b(?:(?:bug|hot)fix|fix(?:e[sd])?)\b(?! ?(?:typos?|lint|format))/i;
/** A conventional commit's type overrides any "fix" later in its subject. */
const OTHER_TYPE = /^(?:feat|docs|style|test|chore|refactor|perf|build|ci)(?:\([^)]*\))?!?:/i;
const BOT = /\[bot\]|\bbot$|^(?:dependabot|renovate|github-actions)\b/i;

/** Age is taken from HEAD's date, so that the same commit always gives the same dossier. */
export function churnRows({ symbols }: DossierContext, past: Past): Row<'churn'>[] {
  return symbols
    .flatMap((symbol) => {
      const touches = past.touches(symbol.id);
      if (touches.length === 0) return [];
      const times = touches.map(({ commit }) => commit.time);
      const recency = sum(
        times.map((time) => 0.5 ** (Math.max(0, past.log.head.time - time) / HALF_LIFE)),
      );
      const score = Math.log2(1 + symbol.complexity) * recency;
      const row = {
        ...about(symbol),
        hotspot_score: Number(score.toPrecision(3)),
        commits: touches.length,
        lines_changed: sum(touches.map(({ lines }) => lines)),
        last_changed: dayOf(Math.max(...times)),
      };
      return { score, row };
    })
    .sort((a, b) => b.score - a.score || compareText(a.row.symbol, b.row.symbol))
    .map(({ row }) => row);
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

export function ownershipRows(context: DossierContext, past: Past): Row<'ownership'>[] {
  const commits = commitsTouching(past, historyKeys(context))
    .map(({ commit }) => commit)
    .filter(({ author }) => !BOT.test(author));
  return [...groupBy(commits, ({ author }) => author)]
    .map(([author, own]) => ({
      author,
      commits: own.length,
      share: rounded(own.length / commits.length),
      last_active: dayOf(own[0]?.time ?? 0),
    }))
    .sort((a, b) => b.commits - a.commits || compareText(a.author, b.author));
}
