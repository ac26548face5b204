import { countLeading, uniqueBy } from '../collections';
import type { DefinitionMarker, GraphSyntax } from '../languages/language';
import { CONSTRUCTOR, type Chain } from '../languages/names';
import { splitOutside } from '../languages/splitOutside';
import type { SyntaxMatch } from '../project/ports';
import type { Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { oneLine } from '../text/wording';
import { pathChain, typeChain } from './chains';
import {
  holdsMembers,
  isCallableKind,
  isTypeKind,
  KINDS,
  type Binding,
  type Definition,
  type Kind,
  type Scope,
} from './facts';

type Mutable<Type> = { -readonly [Key in keyof Type]: Type[Key] };
type DraftScope = Mutable<Omit<Scope, 'definition'>> & { definition?: Mutable<Definition> };

interface ScopeMatch {
  readonly span: Span;
  readonly kind: Kind | undefined;
  readonly match: SyntaxMatch;
}

/** Text further than this before a definition is other code, as in a minified file. */
const MAX_HEADER_LENGTH = 400;
const SELF_PARAMETER = /^(?:&\s*(?:'\w+\s+)?)?(?:mut\s+)?(?:self|cls|this)\b|^[*/]$/;

/** A file's definitions and closures, each inside its parent. */
export class ScopeTree {
  readonly scopes: DraftScope[];
  /** Each definition's name, bound in its parent scope. */
  readonly bindings: Binding[] = [];
  readonly #file: SourceFile;
  readonly #code: string;
  readonly #syntax: GraphSyntax;
  readonly #titleCounts = new Map<string, number>();
  readonly #nameOffsets = new Set<number>();
  /** The scopes of object literals, by their starts. */
  readonly #literals = new Map<number, number>();
  /** The keys that lead to a literal from the definition around it. */
  readonly #labels = new Map<number, string>();
  readonly #blocks = new Set<Scope>();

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
    for (const scopeMatch of scopeMatchesIn(matches)) this.#open(scopeMatch);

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

  /** The scope that strictly contains a span, which may itself be a definition. */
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
    return this.#nameOffsets.has(start);
  }

  /** Undefined for a literal that nothing holds, such as an argument. */
  literalAt({ start, end }: Span): number | undefined {
    const index = this.#literals.get(start);
    return this.scopes[index ?? -1]?.end === end ? index : undefined;
  }

  /** The definition that returns an expression. Undefined if a mere closure does. */
  returnerOf(result: Span): DraftScope | undefined {
    const index = this.innermost(this.indexAround(result), (each) => !this.#blocks.has(each));
    const scope = this.scopes[index ?? 0];
    const parent = this.scopes[scope?.parent ?? -1];
    // In `const f = () => x`, the definition and its closure are two scopes.
    const found = !scope?.definition && parent?.end === scope?.end ? parent : scope;
    return isCallableKind(found?.definition?.kind) ? found : undefined;
  }

  #openLiteral({ start, end }: Span, match: SyntaxMatch): void {
    if (match.returned && !this.returnerOf(match.returned)) return;
    const parent = this.indexAt(start);
    const literal = match.store ? 'store' : 'object';
    const index = this.scopes.push({ start, end, parent, literal }) - 1;
    this.#literals.set(start, index);
    const own = match.label && this.#textOf(match.label).replace(/^this\./, '');
    this.#labels.set(index, [this.#labels.get(parent), own].filter(Boolean).join('.'));
    const holder = this.innermost(parent, ({ definition }) => definition !== undefined);
    const object = match.contents && this.scopes[holder ?? -1];
    if (object) object.contents = index;
  }

  #open({ span, kind, match }: ScopeMatch): void {
    if (match.within && this.literalAt(match.within) === undefined) return;
    if (match.literal) {
      this.#openLiteral(span, match);
      return;
    }
    const parent = this.indexAt(span.start);
    const owner = match.owner && pathChain(this.#textOf(match.owner));
    const scope: DraftScope = {
      start: span.start,
      end: span.end,
      parent,
      owner,
      ...(match.detached && { isDetached: true }),
      ...(match.arrow && { keepsThis: true }),
    };
    const target = this.scopes.push(scope) - 1;
    if (match.block) this.#blocks.add(scope);
    if (!kind || !match.name) return;

    const around = this.scopes[parent];
    const isMember = around !== undefined && holdsMembers(around);
    const actualKind = kind === 'function' && isMember ? 'method' : kind;
    const definition = this.#define(
      span,
      actualKind,
      match.name,
      match,
      parent,
      owner ?? around?.owner,
    );
    scope.definition = definition;
    this.#nameOffsets.add(match.name.start);
    if (actualKind === 'test' || (actualKind === 'method' && !isMember)) return;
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
    const name =
      kind === 'test' ? this.#uniqueTitle(oneLine(written.slice(1, -1))) : oneLine(written);
    const outer = this.#definitionAround(parent);
    const header = this.#headerOf(span, nameSpan);
    const isMarked = (marker: DefinitionMarker): boolean =>
      this.#syntax.markers[marker]?.test(header) ?? false;
    const around = this.scopes[parent];
    const isAnonymous = kind === 'method' && !owner && !(around && holdsMembers(around));
    const isLocal =
      kind === 'test' ||
      isAnonymous ||
      (outer !== undefined && !isTypeKind(outer.kind) && outer.kind !== 'namespace');
    const ownerName = isAnonymous
      ? '<anonymous>'
      : kind === 'method' && (owner?.at(-1) ?? this.#labels.get(parent));
    const isInterfaceMember =
      outer?.kind === 'trait' || outer?.kind === 'interface' || (!outer && around?.bases);
    return {
      name,
      qualifiedName: [outer?.qualifiedName, ownerName, name].filter(Boolean).join('.'),
      kind,
      line: this.#file.lineAt(span.start).index + 1,
      endLine: this.#file.lineAt(span.start + this.#textOf(span).trimEnd().length).index + 1,
      complexity: 1,
      isExported: !isLocal && (isMarked('exported') || Boolean(isInterfaceMember)),
      isCase: kind === 'test' || isMarked('test'),
      isTestOnly: outer?.isTestOnly === true || isMarked('testOnly'),
      isImplicit: isMarked('implicit'),
      returns: returns && typeChain(this.#textOf(returns)),
      arity: params && arityOf(this.#textOf(params)),
      signature:
        kind === 'method' && params
          ? this.#syntax.signatureOf?.(this.#textOf(params), returns ? this.#textOf(returns) : '')
          : undefined,
    };
  }

  /** Numbers repeated titles: tests in different groups often share one. */
  #uniqueTitle(title: string): string {
    const seen = (this.#titleCounts.get(title) ?? 0) + 1;
    this.#titleCounts.set(title, seen);
    return seen > 1 ? `${title} (${seen})` : title;
  }

  /** From the annotations above a definition to the end of its name. */
  #headerOf(span: Span, name: Span): string {
    let line = this.#file.lineAt(span.start);
    while (/^\s*(?:@|#\[|\/\/)/.test(this.#file.line(line.index - 1).text))
      line = this.#file.line(line.index - 1);
    return this.#code
      .slice(Math.max(line.start, span.start - MAX_HEADER_LENGTH), name.end)
      .trimStart();
  }

  #definitionAround(from: number): DraftScope['definition'] {
    return this.scopes[this.innermost(from, ({ definition }) => definition !== undefined) ?? 0]
      ?.definition;
  }

  #textOf({ start, end }: Span): string {
    return this.#code.slice(start, end);
  }
}

/** In document order, outermost first. */
function scopeMatchesIn(matches: readonly SyntaxMatch[]): ScopeMatch[] {
  const found: ScopeMatch[] = [];
  for (const match of matches) {
    const kind = match.name && !match.args ? KINDS.find((each) => each in match) : undefined;
    const span = kind ? match[kind] : (match.scope ?? match.literal);
    if (span) found.push({ span, kind, match });
  }
  const captureCount = ({ match }: ScopeMatch): number => Object.keys(match).length;
  found.sort(
    (a, b) =>
      a.span.start - b.span.start || b.span.end - a.span.end || captureCount(b) - captureCount(a),
  );
  return uniqueBy(found, ({ span }) => `${span.start} ${span.end}`);
}

function arityOf(list: string): Definition['arity'] {
  const parameters = splitOutside(list.slice(1, -1)).filter((each) => !SELF_PARAMETER.test(each));
  const isVariadic = (parameter: string): boolean => /^\*|\.\.\./.test(parameter);
  const min = parameters.filter((each) => !isVariadic(each) && !/=(?!>)|^\w+\?/.test(each)).length;
  return parameters.some(isVariadic) ? [min] : [min, parameters.length];
}
