import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Language, Parser, Query, type QueryMatch } from '@vscode/tree-sitter-wasm';
import { lazy, remember } from '../core/memoize';
import { TooSlowToParse, type Syntax, type SyntaxMatch } from '../core/project/ports';
import { sharingParses } from './sharedParses';

/** Recovering from a long run of errors takes quadratic time. Sound code needs a twentieth of this. */
const [BASE_BUDGET_MS, CHARACTERS_PER_MS] = [2000, 100];
const USUAL_PARSE_MS = 100;

/** Tree-sitter over the `.wasm` files in a folder. Each grammar loads when it is first needed. */
export function treeSitter(wasmFolder: string): Syntax {
  const start = lazy(() => Parser.init({ locateFile: (name) => join(wasmFolder, name) }));
  const grammars = new Map<string, Promise<{ language: Language; parser: Parser }>>();
  const compiled = new Map<string, Query>();

  async function load(grammar: string): Promise<{ language: Language; parser: Parser }> {
    await start();
    const language = await Language.load(
      readFileSync(join(wasmFolder, `tree-sitter-${grammar}.wasm`)),
    );
    return { language, parser: new Parser().setLanguage(language) };
  }

  return sharingParses(async (grammar, sources, text) => {
    const { language, parser } = await remember(grammars, grammar, () => load(grammar));
    const queries = sources.map((source) =>
      remember(compiled, grammar + source, () => new Query(language, source)),
    );
    return match(parser, queries, text);
  });
}

function match(parser: Parser, queries: readonly Query[], text: string): SyntaxMatch[][] {
  const isOverdue = deadlineIn(BASE_BUDGET_MS + text.length / CHARACTERS_PER_MS);
  const tree = parser.parse(text, null, { progressCallback: isOverdue });
  try {
    const byQuery = queries.map((query) =>
      tree ? query.matches(tree.rootNode, { progressCallback: isOverdue }) : [],
    );
    if (isOverdue()) {
      // Or else the next parse would take up where this one stopped.
      parser.reset();
      throw new TooSlowToParse();
    }
    return byQuery.map((matches) => matches.map(spansOf));
  } finally {
    // Trees live in WebAssembly memory, which the garbage collector does not see.
    tree?.delete();
  }
}

function spansOf({ captures }: QueryMatch): SyntaxMatch {
  return Object.fromEntries(
    captures.map(({ name, node }) => [name, { start: node.startIndex, end: node.endIndex }]),
  );
}

/** In processor time, since the clock keeps running while a laptop sleeps. */
function deadlineIn(milliseconds: number): () => boolean {
  const start = Date.now();
  let usage: NodeJS.CpuUsage | undefined;
  return () => {
    const elapsed = Date.now() - start;
    // Processor time is slow to read, and most parses are over long before it matters.
    if (elapsed > USUAL_PARSE_MS) usage ??= process.cpuUsage();
    return elapsed > milliseconds && process.cpuUsage(usage).user / 1000 > milliseconds;
  };
}
