import type { CodeSymbol } from '../../../graph/model';
import { remember } from '../../../memoize';
import { compareText } from '../../../text/order';
import { LEAST_SIMILARITY, rounded, type Row } from '../tiers';
import { about, isCallable, type DossierContext } from './context';

const SHINGLE = 5;
const WINDOW = 64 ** SHINGLE - 1;
const FEWEST_TOKENS = 40;

const TOKEN =
  /"""[^]*?"""|\/\*[^]*?(?:\*\/|$)|(?:\/\/|#\s).*|"(?:\\.|[^"\\\n]){0,500}"|'(?:\\.|[^'\\\n]){0,500}'|[\w$]+|\S/g;
const KEYWORDS = new Set(
  `and as async await break case catch continue def defer elif else except finally fn for func if in is
   lambda let loop match new not or raise range return switch throw try while with yield`.split(
    /\s+/,
  ),
);

/** This reads every function, and is kept for a refresh or an overlay of the same target. */
export function similarRows(context: DossierContext): Promise<Row<'similar'>[]> {
  const { project, network, symbols } = context;
  const files = network.graph.paths.flatMap((path) => project.file(path) ?? []);
  const asked = JSON.stringify([symbols, project.config().paths]);
  return project.host.cache.remember(['similar', asked, ...files], () => compare(context));
}

/** Jaccard on runs of five tokens, with names and literals made alike, so that a renamed copy shows. */
function compare({ project, network, symbols, ids }: DossierContext): Row<'similar'>[] {
  const codeOf = tokenCoder();
  const shinglesOf = ({ path, parts: [{ start, end }] }: CodeSymbol): Set<number> =>
    shingles(project.file(path)?.text.slice(start, end) ?? '', codeOf);

  const own = symbols
    .filter((symbol) => isCallable(symbol) && network.symbol(symbol.id))
    .map((symbol) => ({ symbol, shingles: shinglesOf(symbol), shared: 0 }));
  const holders = new Map<number, typeof own>();
  for (const entry of own)
    for (const shingle of entry.shingles) remember(holders, shingle, () => []).push(entry);
  if (holders.size === 0) return [];

  const rows: Row<'similar'>[] = [];
  for (const other of network.graph.symbols.filter(
    (symbol) => isCallable(symbol) && !symbol.test,
  )) {
    const theirs = shinglesOf(other);
    const touched: typeof own = [];
    for (const shingle of theirs)
      for (const entry of holders.get(shingle) ?? []) if (entry.shared++ === 0) touched.push(entry);
    for (const entry of touched) {
      const { symbol, shared } = entry;
      entry.shared = 0;
      const similarity = shared / (entry.shingles.size + theirs.size - shared);
      const isRepeat = ids.has(other.id) && compareText(other.id, symbol.id) <= 0;
      const isNested = other.parent === symbol.id || symbol.parent === other.id;
      if (similarity >= LEAST_SIMILARITY && !isRepeat && !isNested)
        rows.push({ ...about(symbol), other: other.id, similarity: rounded(similarity) });
    }
  }
  return rows.sort((a, b) => b.similarity - a.similarity || compareText(a.symbol, b.symbol));
}

/** Gives each kind of token a code below 64, so that five fit in one number. A comment has none. */
function tokenCoder(): (token: string) => number | null {
  const kinds = new Map<string, number>();
  const known = new Map<string, number | null>();
  return (token) => {
    const code = known.get(token);
    if (code !== undefined) return code;
    const isOwnKind = KEYWORDS.has(token) || /^\W$/.test(token);
    const kind = isOwnKind ? token : /^["'\d]/.test(token) ? 'literal' : 'name';
    const isComment = /^(?:"""|\/[/*]|#\s)/.test(token);
    return remember(known, token, () =>
      isComment ? null : remember(kinds, kind, () => kinds.size % 64),
    );
  };
}

function shingles(text: string, codeOf: (token: string) => number | null): Set<number> {
  const found = new Set<number>();
  let [window, length] = [0, 0];
  for (const token of text.match(TOKEN) ?? []) {
    const code = codeOf(token);
    if (code === null) continue;
    window = ((window << 6) | code) & WINDOW;
    if (++length >= SHINGLE) found.add(window);
  }
  return length < FEWEST_TOKENS ? new Set() : found;
}
