/** Turns the matches of a language's query into the facts of a file. */

import { groupBy, only, uniqueBy } from '../collections';
import { languageOf } from '../languages';
import type { GraphSyntax } from '../languages/language';
import { EXPORT, type Chain } from '../languages/names';
import { splitOutside } from '../languages/splitOutside';
import { wholeOf } from '../markdown/prose';
import { remember } from '../memoize';
import { codeFacts } from '../project/facts';
import { TooSlowToParse, type CodeReader, type SyntaxMatch } from '../project/ports';
import type { Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { ChainReader } from './chains';
import { OBJECT, UNKNOWN, type Binding, type Call, type Expression, type FileFacts } from './facts';
import { mentionsIn } from './mentions';
import { derivedMatches } from './objects';
import { ScopeTree } from './scopes';
import { variablesOf, type Reading } from './variables';
import { Wrappers, type CallSite } from './wrappers';

const MAX_COUNTED_ARGUMENTS_LENGTH = 200;

export const graphReader: CodeReader<FileFacts> = {
  kind: 'graph facts',
  async read(file, syntax) {
    const language = languageOf(file.path);
    if (!language) throw new Error(`${file.path} is in no known language`);
    const query = `${language.graph.query}\n[(ERROR) (MISSING)] @error`;
    const matches = await syntax
      .match(language.grammar, query, file.text)
      .catch((error: unknown) => {
        // Other failures are not caused by the file's content, so they must not be cached.
        if (!(error instanceof TooSlowToParse)) throw error;
        return [{ error: wholeOf(file) }];
      });
    return extract(file, language.graph, matches);
  },
};

export const graphFactsOf = codeFacts(graphReader);

function extract(file: SourceFile, syntax: GraphSyntax, found: readonly SyntaxMatch[]): FileFacts {
  const spans = spansByCapture(found);
  const captured = (name: string): Span[] => spans.get(name) ?? [];
  // Blank the `?` of `a?.b`, so that it reads as `a.b`.
  const optionalMarks = captured('optional').map(({ start }) => ({ start, end: start + 1 }));
  const code = blankSpans(file.text, [...captured('ignored'), ...optionalMarks]);
  const textOf = ({ start, end }: Span): string => code.slice(start, end);
  const sites = callSitesIn(code, found);
  const wrappers = new Wrappers(code, syntax.wrappers, found, sites);
  const matches = [...found, ...derivedMatches(code, found, wrappers)];
  const tree = new ScopeTree(file, code, syntax, matches);
  const chains = new ChainReader(code, sites);
  const valueOf = (expression: Span): Chain => {
    const inner = wrappers.unwrap(expression);
    const literal = tree.literalAt(inner);
    return literal === undefined ? chains.value(inner) : [`${OBJECT}${literal}`];
  };
  const reading = { code, matches, tree, wrappers, valueOf };
  const expression = (chain: Chain, at: number): Expression => ({
    chain,
    scope: tree.indexAt(at),
    at,
    line: file.lineAt(at).index + 1,
  });

  const calls = sites.map(({ name, list }): Call => {
    const chain = chains.callee(name);
    const isCounted =
      (chain.length > 1 || syntax.hasImplicitThis) &&
      list.end - list.start < MAX_COUNTED_ARGUMENTS_LENGTH;
    const argumentCount = isCounted ? countArguments(textOf(list)) : undefined;
    return Object.assign(expression(chain, name.start), { argumentCount });
  });
  for (const { start } of captured('computed'))
    calls.push({ ...expression([UNKNOWN], start), argumentCount: undefined });

  for (const [scope, all] of groupBy(captured('result'), (result) => tree.returnerOf(result))) {
    const results = all.filter((result) => !/^(?:null|undefined)$/.test(textOf(result)));
    const result = only(uniqueBy(results, (each) => valueOf(each).join()));
    const chain = result ? valueOf(result) : [UNKNOWN];
    if (scope && result && chain[0] !== UNKNOWN) scope.result = expression(chain, result.start);
  }

  const bindings = [...variablesOf(reading), ...tree.bindings, ...importsOf(reading, syntax)];
  const [declared] = captured('package');
  const [error] = captured('error');
  return {
    scopes: tree.scopes,
    bindings,
    calls,
    mentions: mentionsIn(reading, bindings, syntax).map((span) =>
      // In Java `::` leads to a method, where in Rust it leads into a module.
      expression(
        syntax.hasImplicitThis ? textOf(span).split(/\.|::/) : chains.callee(span),
        span.start,
      ),
    ),
    publicNames: syntax.readPublicNames?.(code),
    package: declared && textOf(declared),
    firstErrorLine: error && file.lineAt(error.start).index + 1,
  };
}

function spansByCapture(matches: readonly SyntaxMatch[]): Map<string, Span[]> {
  const spans = new Map<string, Span[]>();
  for (const match of matches)
    for (const name in match) {
      const span = match[name];
      if (span) remember(spans, name, () => []).push(span);
    }
  return spans;
}

function callSitesIn(code: string, matches: readonly SyntaxMatch[]): CallSite[] {
  const sites: CallSite[] = [];
  for (const { name, args, tokens } of matches) {
    // In a macro, `f(x)` is a call, but `f![x]`, `f, (x)` and `fn f(x)` are not.
    const isCallLike =
      name &&
      tokens?.start === name.end &&
      code[name.end] === '(' &&
      !code.endsWith('fn ', name.start);
    const list = args ?? (isCallLike ? tokens : undefined);
    if (name && list) sites.push({ name, list });
  }
  return sites;
}

function importsOf({ code, matches, tree }: Reading, syntax: GraphSyntax): Binding[] {
  const relevant = matches.filter((match) => match.import ?? match.exports);
  return relevant.flatMap(({ import: statement, literal, exports }): Binding[] => {
    if (statement)
      return syntax.readImports(code.slice(statement.start, statement.end)).map((each) => ({
        ...each,
        kind: 'import',
        scope: tree.indexAround(statement),
        at: statement.end,
      }));
    // The functions that are written inside `module.exports = { ... }`.
    const index = literal && exports && tree.literalAt(literal);
    return index === undefined
      ? []
      : tree.bindings
          .filter(({ scope }) => scope === index)
          .map((binding) => ({ ...binding, name: EXPORT + binding.name, scope: 0 }));
  });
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
