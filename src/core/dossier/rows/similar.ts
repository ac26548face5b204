import type { CodeSymbol } from '../../graph/model';
import { remember } from '../../memoize';
import { compareText } from '../../text/order';
import { LEAST_SIMILARITY, rounded, type Row } from '../tiers';
import { about, isCallable, type Scene } from './scene';

const SHINGLE = 5;
const FEWEST_TOKENS = 40;

const TOKEN =
  /"""[^]*?"""|\/\*[^]*?\*\/|(?:\/\/|#\s).*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w$]+|\S/g;
const KEYWORDS = new Set(
  `and as async await break case catch continue def defer elif else except finally fn for func if in is
   lambda let loop match new not or raise range return switch throw try while with yield`.split(
    /\s+/,
  ),
);

/** Jaccard on runs of five tokens, with names and literals made alike, so that a renamed copy shows. */
export function similarRows({ project, network, symbols, ids }: Scene): Row<'similar'>[] {
  const codes = new Map<string, number>();
  const shinglesOf = ({ path, parts: [{ start, end }] }: CodeSymbol): Set<number> =>
    shingles(project.file(path)?.text.slice(start, end) ?? '', codes);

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

/** Each distinct token has a code below 64, or shares one, so five of them fit in one number. */
function shingles(text: string, codes: Map<string, number>): Set<number> {
  const found = new Set<number>();
  let [window, length] = [0, 0];
  for (const token of text.match(TOKEN) ?? []) {
    if (/^(?:"""|\/[/*]|#\s)/.test(token)) continue;
    const normal =
      token.length === 1 && /\W/.test(token)
        ? token
        : KEYWORDS.has(token)
          ? token
          : /^["'\d]/.test(token)
            ? '0'
            : 'a';
    window = (window * 64 + remember(codes, normal, () => codes.size % 64)) % 64 ** SHINGLE;
    if (++length >= SHINGLE) found.add(window);
  }
  return length < FEWEST_TOKENS ? new Set() : found;
}
