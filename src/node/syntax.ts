import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Language, Parser, Query } from '@vscode/tree-sitter-wasm';
import { lazy, remember } from '../core/memoize';
import { TooSlowToParse, type Syntax, type SyntaxMatch } from '../core/project/ports';

type Matcher = (text: string) => SyntaxMatch[];

/** Recovering from a long run of errors takes quadratic time. Sound code needs a twentieth of this. */
const [BASE_BUDGET_MS, CHARACTERS_PER_MS] = [2000, 100];

/** Tree-sitter over the `.wasm` files in a folder. Each grammar loads when it is first needed. */
export function treeSitter(wasmFolder: string): Syntax {
  const start = lazy(() => Parser.init({ locateFile: (name) => join(wasmFolder, name) }));
  const matchers = new Map<string, Promise<Matcher>>();

  async function compile(grammar: string, source: string): Promise<Matcher> {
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
  const isOverdue = deadlineIn(BASE_BUDGET_MS + text.length / CHARACTERS_PER_MS);
  const tree = parser.parse(text, null, { progressCallback: isOverdue });
  try {
    const matches = tree ? query.matches(tree.rootNode, { progressCallback: isOverdue }) : [];
    if (isOverdue()) {
      // Or else the next parse would take up where this one stopped.
      parser.reset();
      throw new TooSlowToParse();
    }
    return matches.map(({ captures }) =>
      Object.fromEntries(
        captures.map(({ name, node }) => [name, { start: node.startIndex, end: node.endIndex }]),
      ),
    );
  } finally {
    // Trees live in WebAssembly memory, which the garbage collector does not see.
    tree?.delete();
  }
}

/** The clock is cheap to read but keeps running while a laptop sleeps, so CPU time is checked too. */
function deadlineIn(milliseconds: number): () => boolean {
  const [end, usage] = [Date.now() + milliseconds, process.cpuUsage()];
  return () => Date.now() > end && process.cpuUsage(usage).user / 1000 > milliseconds;
}
