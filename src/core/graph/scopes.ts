import { countLeading, uniqueBy } from '../collections';
import type { DefinitionMarker, GraphSyntax } from '../languages/language';
import { CONSTRUCTOR, type Chain } from '../languages/names';
import { splitOutside } from '../languages/splitOutside';
import type { SyntaxMatch } from '../project/ports';
import type { Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { oneLine } from '../text/wording';
import { pathChain, typeChain } from './chains';
import { isTypeKind, KINDS, type Binding, type Definition, type Kind, type Scope } from './facts';

type Mutable<Type> = { -readonly [Key in keyof Type]: Type[Key] };
type Draft = Mutable<Omit<Scope, 'definition'>> & { definition?: Mutable<Definition> };

interface Opening {
  readonly span: Span;
  readonly kind: Kind | undefined;
  readonly match: SyntaxMatch;
}

/** Beyond this, what stands before a name on its line is other code, as in a minified file. */
const LONGEST_HEAD = 400;
const SELF_PARAMETER = /^(?:&\s*(?:'\w+\s+)?)?(?:mut\s+)?(?:self|cls|this)\b|^[*/]$/;

/** A file's definitions and closures, each inside its parent. */
export class ScopeTree {
  readonly scopes: Draft[];
  /** The names that definitions have in the scopes around them. */
  readonly bindings: Binding[] = [];
  readonly #file: SourceFile;
  readonly #code: string;
  readonly #syntax: GraphSyntax;
  readonly #titles = new Map<string, number>();
  readonly #names = new Set<number>();

  constructor(
    file: SourceFile,
    code: string,
    syntax: GraphSyntax,
    matches: readonly SyntaxMatch[],
  ) {
    this.#file = file;
    this.#code = code;
    this.#syntax = syntax;
    this.scopes = [{ start: 0, end: code.length + 1, parent: undefined }];
    for (const opening of openingsIn(matches)) this.#open(opening);

    for (const { base, branch } of matches) {
      const scope = base && this.scopes[this.indexAt(base.start)];
      if (scope) scope.bases = [...(scope.bases ?? []), pathChain(this.#textOf(base))];
      const definition = branch && this.#definitionAround(this.indexAt(branch.start));
      if (definition) definition.complexity++;
    }
  }

  indexAt(offset: number): number {
    const last = countLeading(this.scopes, ({ start }) => start <= offset) - 1;
    return this.innermost(Math.max(last, 0), ({ end }) => offset < end) ?? 0;
  }

  /** For a statement that may itself be a definition. */
  indexAround({ start, end }: Span): number {
    return (
      this.innermost(this.indexAt(start), (scope) => scope.start < start || scope.end > end) ?? 0
    );
  }

  innermost(from: number, isWanted: (scope: Scope) => boolean): number | undefined {
    for (
      let index: number | undefined = from;
      index !== undefined;
      index = this.scopes[index]?.parent
    ) {
      const scope = this.scopes[index];
      if (scope && isWanted(scope)) return index;
    }
    return undefined;
  }

  isDefinitionName({ start }: Span): boolean {
    return this.#names.has(start);
  }

  #open({ span, kind, match }: Opening): void {
    const parent = this.indexAt(span.start);
    const owner = match.owner && pathChain(this.#textOf(match.owner));
    const scope: Draft = {
      start: span.start,
      end: span.end,
      parent,
      owner,
      ...(match.detached && { isDetached: true }),
    };
    const target = this.scopes.push(scope) - 1;
    if (!kind || !match.name) return;

    const around = this.scopes[parent];
    const isMember =
      isTypeKind(around?.definition?.kind) || (around?.owner !== undefined && !around.definition);
    const settled = kind === 'function' && isMember ? 'method' : kind;
    const definition = this.#define(
      span,
      settled,
      match.name,
      match,
      parent,
      owner ?? around?.owner,
    );
    scope.definition = definition;
    this.#names.add(match.name.start);
    if (settled === 'test' || (settled === 'method' && !isMember)) return;
    const isConstructor =
      this.#syntax.constructorName === CONSTRUCTOR && definition.name === around?.definition?.name;
    const name = isConstructor ? CONSTRUCTOR : definition.name;
    this.bindings.push({ kind: 'definition', name, scope: parent, at: span.start, target });
  }

  #define(
    span: Span,
    kind: Kind,
    nameSpan: Span,
    { params, returns }: SyntaxMatch,
    parent: number,
    owner: Chain | undefined,
  ): Mutable<Definition> {
    const written = this.#textOf(nameSpan);
    const name = kind === 'test' ? this.#distinct(oneLine(written.slice(1, -1))) : oneLine(written);
    const outer = this.#definitionAround(parent);
    const head = this.#headOf(span, nameSpan);
    const isMarked = (marker: DefinitionMarker): boolean =>
      this.#syntax.markers[marker]?.test(head) ?? false;
    const isAnonymous =
      kind === 'method' && !owner && !isTypeKind(this.scopes[parent]?.definition?.kind);
    const isLocal =
      kind === 'test' ||
      isAnonymous ||
      (outer !== undefined && !isTypeKind(outer.kind) && outer.kind !== 'namespace');
    const holder = isAnonymous ? '<anonymous>' : kind === 'method' && owner?.at(-1);
    const isContract =
      outer?.kind === 'trait' ||
      outer?.kind === 'interface' ||
      (!outer && this.scopes[parent]?.bases);
    return {
      name,
      qualifiedName: [outer?.qualifiedName, holder, name].filter(Boolean).join('.'),
      kind,
      line: this.#file.lineAt(span.start).index + 1,
      endLine: this.#file.lineAt(span.start + this.#textOf(span).trimEnd().length).index + 1,
      complexity: 1,
      isExported: !isLocal && (isMarked('exported') || Boolean(isContract)),
      isCase: kind === 'test' || isMarked('test'),
      isTestOnly: outer?.isTestOnly === true || isMarked('testOnly'),
      isImplicit: isMarked('implicit'),
      returns: returns && typeChain(this.#textOf(returns)),
      arity: params && arityOf(this.#textOf(params)),
    };
  }

  /** Tests in different groups often have one title. */
  #distinct(title: string): string {
    const seen = (this.#titles.get(title) ?? 0) + 1;
    this.#titles.set(title, seen);
    return seen > 1 ? `${title} (${seen})` : title;
  }

  /** From the annotations above a definition to the end of its name. */
  #headOf(span: Span, name: Span): string {
    let line = this.#file.lineAt(span.start);
    while (/^\s*(?:@|#\[|\/\/)/.test(this.#file.line(line.index - 1).text))
      line = this.#file.line(line.index - 1);
    return this.#code.slice(Math.max(line.start, span.start - LONGEST_HEAD), name.end).trimStart();
  }

  #definitionAround(from: number): Draft['definition'] {
    return this.scopes[this.innermost(from, ({ definition }) => definition !== undefined) ?? 0]
      ?.definition;
  }

  #textOf({ start, end }: Span): string {
    return this.#code.slice(start, end);
  }
}

/** In document order, the outer before the inner. */
function openingsIn(matches: readonly SyntaxMatch[]): Opening[] {
  const openings = matches.flatMap((match) => {
    const kind = match.name && !match.args ? KINDS.find((each) => each in match) : undefined;
    const span = kind ? match[kind] : match.scope;
    return span ? { span, kind, match } : [];
  });
  const detail = ({ match }: Opening): number => Object.keys(match).length;
  openings.sort(
    (a, b) => a.span.start - b.span.start || b.span.end - a.span.end || detail(b) - detail(a),
  );
  return uniqueBy(openings, ({ span }) => `${span.start} ${span.end}`);
}

function arityOf(list: string): Definition['arity'] {
  const parameters = splitOutside(list.slice(1, -1)).filter((each) => !SELF_PARAMETER.test(each));
  const isVariadic = (parameter: string): boolean => /^\*|\.\.\./.test(parameter);
  const least = parameters.filter(
    (each) => !isVariadic(each) && !/=(?!>)|^\w+\?/.test(each),
  ).length;
  return parameters.some(isVariadic) ? [least] : [least, parameters.length];
}
