/** The tiers about the target's place in the graph as a whole. */

import { compareText } from '../../../text/order';
import { rounded, type Row } from '../tiers';
import { about, type DossierContext } from './context';
import { HUB_PERCENTILE, percentiles, ranks } from './ranks';

export function communityRows({ network, symbols }: DossierContext): Row<'community-span'>[] {
  return symbols
    .map((symbol) => {
      const { id = null, label = null, size = null } = network.communities().get(symbol.id) ?? {};
      return { ...about(symbol), community_id: id, label, size };
    })
    .sort(
      (a, b) =>
        (a.community_id ?? Number.MAX_VALUE) - (b.community_id ?? Number.MAX_VALUE) ||
        compareText(a.symbol, b.symbol),
    );
}

export function centralityRows({ network, symbols }: DossierContext): Row<'centrality'>[] {
  const [degrees, pageRanks] = [network.degrees(), network.ranks()];
  const [percentileOf, rankOf] = [percentiles(pageRanks.values()), ranks(pageRanks.values())];
  return symbols
    .flatMap((symbol) => {
      const [rank, degree] = [pageRanks.get(symbol.id), degrees.get(symbol.id)];
      if (rank === undefined || !degree) return [];
      return {
        ...about(symbol),
        fan_in: degree.callers,
        fan_out: degree.callees,
        pagerank: rounded(rank, 6),
        ...rankOf(rank),
        percentile: percentileOf(rank),
        hub: percentileOf(rank) >= HUB_PERCENTILE,
      };
    })
    .sort((a, b) => b.pagerank - a.pagerank || compareText(a.symbol, b.symbol));
}
