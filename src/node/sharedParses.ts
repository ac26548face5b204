import { remember } from '../core/memoize';
import type { Syntax, SyntaxMatch } from '../core/project/ports';
import type { TreeSitter } from './syntax';

interface Parse {
  readonly queries: string[];
  readonly matches: Promise<SyntaxMatch[][]>;
}

/** Queries of one text that are asked for together share one parse, which is most of their cost. */
export function sharingParses(matchAll: TreeSitter['matchAll']): Syntax {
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
