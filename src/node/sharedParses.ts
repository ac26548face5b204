import { remember } from '../core/memoize';
import type { Syntax, SyntaxMatch } from '../core/project/ports';

/** Parses a text once, and gives the matches of each query. */
type MatchAll = (
  grammar: string,
  queries: readonly string[],
  text: string,
) => Promise<SyntaxMatch[][]>;

interface Parse {
  readonly queries: string[];
  readonly matches: Promise<SyntaxMatch[][]>;
}

/** Queries of one text that are asked for together share one parse, which is most of their cost. */
export function sharingParses(matchAll: MatchAll): Syntax {
  const pendingByGrammar = new Map<string, Map<string, Parse>>();
  return {
    async match(grammar, query, text) {
      const pending = remember(pendingByGrammar, grammar, () => new Map<string, Parse>());
      const parse = remember(pending, text, (): Parse => {
        const queries: string[] = [];
        const matches = Promise.resolve().then(() => {
          pending.delete(text);
          return matchAll(grammar, queries, text);
        });
        return { queries, matches };
      });
      const index = parse.queries.push(query) - 1;
      return (await parse.matches)[index] ?? [];
    },
  };
}
