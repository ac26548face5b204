import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Language, Parser, Query } from '@vscode/tree-sitter-wasm';
import { lazy, remember } from '../core/memoize';
import type { Grammar, Syntax, SyntaxMatch } from '../core/project/ports';

type Matcher = (text: string) => SyntaxMatch[];

/** Tree-sitter over the `.wasm` files in a folder. Each grammar loads when it is first needed. */
export function treeSitter(wasmFolder: string): Syntax {
  const start = lazy(() => Parser.init({ locateFile: (name) => join(wasmFolder, name) }));
  const matchers = new Map<string, Promise<Matcher>>();

  async function compile(grammar: Grammar, source: string): Promise<Matcher> {
    await start();
    const language = await Language.load(
      readFileSync(join(wasmFolder, `tree-sitter-${grammar}.wasm`)),
    );
    const parser = new Parser().setLanguage(language);
    const query = new Query(language, source);
    return (text) => match(parser, query, text);
  }

  return {
    async match(grammar, query, text) {
      const matcher = await remember(matchers, grammar + query, () => compile(grammar, query));
      return matcher(text);
    },
  };
}

function match(parser: Parser, query: Query, text: string): SyntaxMatch[] {
  const tree = parser.parse(text);
  if (!tree) return [];
  try {
    return query
      .matches(tree.rootNode)
      .map(({ captures }) =>
        Object.fromEntries(
          captures.map(({ name, node }) => [name, { start: node.startIndex, end: node.endIndex }]),
        ),
      );
  } finally {
    // Trees live in WebAssembly memory, which the garbage collector does not see.
    tree.delete();
  }
}
