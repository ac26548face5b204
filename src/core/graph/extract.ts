/** Turns the matches of a language's query into the facts of a file. */

import { languageOf } from '../languages';
import type { GraphSyntax } from '../languages/language';
import type { Chain } from '../languages/names';
import { splitOutside } from '../languages/splitOutside';
import { wholeOf } from '../markdown/prose';
import { fileFacts } from '../project/facts';
import { TooSlowToParse, type SyntaxMatch } from '../project/ports';
import type { Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { ChainReader, typeChain } from './chains';
import {
  isTypeKind,
  SELF,
  UNKNOWN,
  UNWRAP,
  type Binding,
  type Call,
  type FileFacts,
} from './facts';
import { ScopeTree } from './scopes';

const NAME = /^(?:mut\s+|ref\s+)*([\p{L}_$#][\p{L}\p{N}_$]*)$/u;
const FIELD = /^(?:self|this)\.(#?[\p{L}\p{N}_$]+)$/u;
/** In a pattern, a bound name: not a key, path, constructor or default value. */
const NAME_IN_PATTERN =
  /(?<![\p{L}\p{N}_$]|[=:]:?\s?(?<!: )|(?<!\.)\.)[\p{Ll}_$][\p{L}\p{N}_$]*(?![\p{L}\p{N}_$]|\s*[:({.[])/gu;
const MAX_COUNTED_ARGUMENTS_LENGTH = 200;

export const graphFactsOf = fileFacts('graph facts', async (file, host): Promise<FileFacts> => {
  const language = languageOf(file.path);
  if (!language) throw new Error(`${file.path} is in no known language`);
  const query = `${language.graph.query}\n[(ERROR) (MISSING)] @error`;
  const matches = await host.syntax
    .match(language.grammar, query, file.text)
    .catch((error: unknown) => {
      // Other failures are not caused by the file's content, so they must not be cached.
      if (!(error instanceof TooSlowToParse)) throw error;
      return [{ error: wholeOf(file) }];
    });
  return extract(file.copy(), language.graph, matches);
});

function extract(
  file: SourceFile,
  syntax: GraphSyntax,
  matches: readonly SyntaxMatch[],
): FileFacts {
  const captured = (name: string): Span[] => matches.flatMap((match) => match[name] ?? []);
  // Blank the `?` of `a?.b`, so that it reads as `a.b`.
  const optionalMarks = captured('optional').map(({ start }) => ({ start, end: start + 1 }));
  const code = blankSpans(file.text, [...captured('ignored'), ...optionalMarks]);
  const textOf = ({ start, end }: Span): string => code.slice(start, end);
  const tree = new ScopeTree(file, code, syntax, matches);

  const sites = matches.flatMap(({ name, args, tokens }) => {
    // In a macro, `f(x)` is a call, but `f![x]`, `f, (x)` and `fn f(x)` are not.
    const isCallLike =
      name &&
      tokens?.start === name.end &&
      code[name.end] === '(' &&
      !code.endsWith('fn ', name.start);
    const list = args ?? (isCallLike ? tokens : undefined);
    return name && list ? { name, list } : [];
  });
  const chains = new ChainReader(code, new Map(sites.map(({ name, list }) => [list.end, name])));
  const calls = sites.map(({ name, list }): Call => {
    const chain = chains.callee(name);
    const isCounted =
      (chain.length > 1 || syntax.hasImplicitThis) &&
      list.end - list.start < MAX_COUNTED_ARGUMENTS_LENGTH;
    return {
      chain,
      scope: tree.indexAt(name.start),
      at: name.start,
      line: file.lineAt(name.start).index + 1,
      argumentCount: isCounted ? countArguments(textOf(list)) : undefined,
    };
  });

  const imports = captured('import').flatMap((span) =>
    syntax.readImports(textOf(span)).map((each): Binding => ({
      ...each,
      kind: 'import',
      scope: tree.indexAround(span),
      at: span.end,
    })),
  );
  const [declared] = captured('package');
  const [error] = captured('error');
  return {
    scopes: tree.scopes,
    bindings: [...variableBindings(matches, code, chains, tree), ...tree.bindings, ...imports],
    calls,
    package: declared && textOf(declared),
    firstErrorLine: error && file.lineAt(error.start).index + 1,
  };
}

function blankSpans(text: string, spans: readonly Span[]): string {
  let code = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start))
    if (start >= code.length) code += text.slice(code.length, start) + ' '.repeat(end - start);
  return code + text.slice(code.length);
}

/** A spread, or a closure's parameter list, makes the count unknown. */
function countArguments(list: string): number | undefined {
  if (list === '()') return 0;
  return /\.\.\.|[(,]\s*(?:move\s+)?[*|]|\blambda\b/.test(list)
    ? undefined
    : splitOutside(list.slice(1, -1)).length;
}

function variableBindings(
  matches: readonly SyntaxMatch[],
  code: string,
  chains: ChainReader,
  tree: ScopeTree,
): Binding[] {
  const textOf = ({ start, end }: Span): string => code.slice(start, end);
  const chainOf = ({ type, value, each, receiver }: SyntaxMatch): Chain => {
    const declared = type ? typeChain(textOf(type)) : [UNKNOWN];
    if (receiver) return [SELF];
    if (declared[0] !== UNKNOWN) return declared;
    return each ? [...chains.value(each), UNWRAP] : value ? chains.value(value) : declared;
  };

  // Several query patterns may match one name. Prefer the match that gives its type.
  const found = new Map<string, Binding & { kind: 'variable' }>();
  const add = (
    name: string,
    start: number,
    binding: { scope: number; from: number; at: number; chain: Chain },
  ): void => {
    const key = `${start} ${binding.scope}`;
    const existing = found.get(key)?.chain[0] ?? UNKNOWN;
    if (existing === UNKNOWN || binding.chain[0] === SELF)
      found.set(key, { ...binding, name, kind: 'variable' });
  };

  for (const match of matches) {
    const target = match.bind ?? match.field ?? match.receiver;
    if (!target || tree.isDefinitionName(target)) continue;
    const text = textOf(target);
    const from = tree.indexAt(target.start);
    // A comprehension uses its variable before the clause that binds it.
    const at = match.scope?.start ?? Math.max(target.end, (match.value ?? match.each)?.end ?? 0);
    const field = match.field ? text : FIELD.exec(text)?.[1];
    const name = field ?? NAME.exec(text)?.[1];
    const scope =
      field === undefined
        ? from
        : tree.innermost(from, ({ definition }) => isTypeKind(definition?.kind));
    if (scope === undefined) continue;
    if (name !== undefined) add(name, target.start, { scope, from, at, chain: chainOf(match) });
    else if (!/^[\w$]+[.[]/.test(text))
      for (const { 0: each, index } of text.matchAll(NAME_IN_PATTERN))
        add(each, target.start + index, { scope, from, at, chain: [UNKNOWN] });
  }
  return [...found.values()];
}
