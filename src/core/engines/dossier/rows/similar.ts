import type { CodeSymbol } from '../../../graph/model';
import { remember } from '../../../memoize';
import { compareText } from '../../../text/order';
import { MIN_SIMILARITY, rounded, type Row } from '../tiers';
import { about, isCallable, type DossierContext } from './context';

const SHINGLE_SIZE = 5;
const SHINGLE_MASK = 64 ** SHINGLE_SIZE - 1;
const MIN_TOKENS = 40;

const TOKEN =
  /"""[^]*?"""|\/\*[^]*?(?:\*\/|$)|(?:\/\/|#\s).*|"(?:\\.|[^"\\\n]){0,500}"|'(?:\\.|[^'\\\n]){0,500}'|[\w$]+|\S/g;
const KEYWORDS = new Set(
  `and as async await break case catch continue def defer elif else except finally fn for func if in is
   lambda let loop match new not or raise range return switch throw try while with yield`.split(
    /\s+/,
  ),
);

/** Cached for a refresh or an overlay of the same target, because it reads every function. */
export function similarRows(context: DossierContext): Row<'similar'>[] {
  const { project, network, symbols } = context;
  const files = network.graph.paths.flatMap((path) => project.file(path) ?? []);
  const asked = JSON.stringify([symbols, project.config().paths]);
  return project.host.cache.remember(['similar', asked, ...files], () => compare(context));
}

/** Jaccard similarity of token shingles. Names and literals are normalised to find renamed copies. */
function compare({ project, network, symbols, ids }: DossierContext): Row<'similar'>[] {
  const codeOf = tokenCoder();
  const shinglesOf = ({ path, parts: [{ start, end }] }: CodeSymbol): Set<number> =>
    shingles(project.file(path)?.text.slice(start, end) ?? '', codeOf);

  const targets = symbols
    .filter((symbol) => isCallable(symbol) && network.symbol(symbol.id))
    .map((symbol) => ({ symbol, shingles: shinglesOf(symbol), shared: 0 }));
  const byShingle = new Map<number, typeof targets>();
  for (const entry of targets)
    for (const shingle of entry.shingles) remember(byShingle, shingle, () => []).push(entry);
  if (byShingle.size === 0) return [];

  const rows: Row<'similar'>[] = [];
  for (const other of network.graph.symbols.filter(
    (symbol) => isCallable(symbol) && !symbol.test,
  )) {
    const otherShingles = shinglesOf(other);
    const overlapping: typeof targets = [];
    for (const shingle of otherShingles)
      for (const entry of byShingle.get(shingle) ?? [])
        if (entry.shared++ === 0) overlapping.push(entry);
    for (const entry of overlapping) {
      const { symbol, shared } = entry;
      entry.shared = 0;
      const similarity = shared / (entry.shingles.size + otherShingles.size - shared);
      const isRepeat = ids.has(other.id) && compareText(other.id, symbol.id) <= 0;
      const isNested = other.parent === symbol.id || symbol.parent === other.id;
      if (similarity >= MIN_SIMILARITY && !isRepeat && !isNested)
        rows.push({ ...about(symbol), other: other.id, similarity: rounded(similarity) });
    }
  }
  return rows.sort((a, b) => b.similarity - a.similarity || compareText(a.symbol, b.symbol));
}

/** Gives each kind of token a code below 64, so that five fit in one number. Null for a comment. */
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
    window = ((window << 6) | code) & SHINGLE_MASK;
    if (++length >= SHINGLE_SIZE) found.add(window);
  }
  return length < MIN_TOKENS ? new Set() : found;
}
