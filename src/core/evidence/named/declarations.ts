/** Where a file declares a name, and whether there is anything behind it. */

import { graphFactsOf } from '../../graph/extract';
import { isTypeKind, type Scope } from '../../graph/facts';
import { reasonToSkip } from '../../graph/sources';
import { languageOf } from '../../languages';
import { memoize } from '../../memoize';
import type { Host } from '../../project/ports';
import { compact, spanOf, splitAt, tokenize, type Tokens } from '../../tests/code/tokens';
import { encloses, type Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { escapeRegExp } from '../../text/wording';
import { codeOf, lexiconOf, namesIn } from './sourceCode';

export interface Declaration extends Span {
  readonly file: SourceFile;
  readonly name: string;
  /** The type that it is a member of. */
  readonly owner: string | undefined;
  /** A `value` is a constant, a field, a parameter or anything in a language with no grammar. */
  readonly kind: 'function' | 'type' | 'value';
  /** Whether it is empty, or only says that it is not implemented. */
  isStub(): boolean;
}

const KEYWORD =
  'const|let|var|val|static|type|class|struct|enum|interface|function|fun|func|fn|def';
const DOES_NOTHING =
  /^(?:pass|\.\.\.|(?:return ?)?(?:None|null|nil|undefined|\{\}|\[\]|""|''|Ok\(\(\)\))?|(?:todo|unimplemented)!.*|(?:let )?_=\w+)$/;
const GIVES_UP = /^(?:raise|throw|panic)\b/;
const NOT_IMPLEMENTED = /not ?(?:yet )?implemented|unimplemented|todo|UnsupportedOperation/i;
/** A statement that prints or returns no more than that it is unfinished. */
const APOLOGY =
  /^(?:return|e?print|console|fmt|log)[^"'`]{0,60}["'`](?:TODO[: ]|[^"'`]{0,40}[Nn]ot (?:yet )?implemented)/;
const NOTE_TO_IMPLEMENT = /(?:\/\/|#|\/\*) ?(?:TODO|FIXME)\W{0,3}(?:[Ii]mplement\b|$)/m;
const ABSTRACT = /\b(?:Protocol|ABC|ABCMeta|abstract|interface|trait)\b/;

/** The functions and types of a file, by its syntax tree. */
export async function definitionsIn(file: SourceFile, host: Host): Promise<Declaration[]> {
  if (!languageOf(file.path) || isTooOdd(file)) return [];
  return definitionsFrom(file)((await graphFactsOf(file, host)).scopes);
}

export async function declarationsOf(
  name: string,
  file: SourceFile,
  host: Host,
): Promise<Declaration[]> {
  if (!namesIn(file).has(name)) return [];
  const defined = (await definitionsIn(file, host)).filter((each) => each.name === name);
  return defined.length > 0 ? defined : valuesNamed(name, file);
}

const isTooOdd = memoize((file: SourceFile) => reasonToSkip(file) !== undefined);

const definitionsFrom = memoize((file: SourceFile) =>
  memoize((scopes: readonly Scope[]) =>
    scopes.flatMap((scope): Declaration[] => {
      const { definition, start, end } = scope;
      if (!definition || definition.kind === 'test' || definition.kind === 'namespace') return [];
      const { name, qualifiedName, kind } = definition;
      return [
        {
          file,
          start,
          end,
          name,
          owner: qualifiedName.split('.').at(-2),
          kind: isTypeKind(kind) ? 'type' : 'function',
          isStub: () => isStub(file, scope, scopes),
        },
      ];
    }),
  ),
);

function valuesNamed(name: string, file: SourceFile): Declaration[] {
  const word = escapeRegExp(name);
  const forms = [
    String.raw`(?<=\b(?:${KEYWORD}) )${word}(?![\w$])`,
    String.raw`(?<![\w$])${word}(?=["']?[?!]? ?(?::(?!:)|=(?![=>])))`,
    ...(languageOf(file.path) ? [] : [String.raw`(?<=[\w>\]?] )${word}(?= ?\([^;]{0,300}[{>])`]),
  ];
  const start = codeOf(file).search(new RegExp(forms.join('|')));
  if (start < 0) return [];
  const end = start + name.length;
  return [{ file, start, end, name, owner: undefined, kind: 'value', isStub: () => false }];
}

function isStub(file: SourceFile, scope: Scope, scopes: readonly Scope[]): boolean {
  const isAbstract = (each: Scope | undefined): boolean =>
    isTypeKind(each?.definition?.kind) && ABSTRACT.test(file.lineNear(each?.start ?? 0).text);
  if (isAbstract(scope) || isAbstract(scopes[scope.parent ?? 0])) return false;
  if (!isTypeKind(scope.definition?.kind)) return isStubFunction(file, scope);
  if (scope.definition?.kind !== 'class') return false;

  const methods = scopes.filter(
    (each) => each.definition?.kind === 'method' && encloses(scope, each),
  );
  // A subclass, such as an error, may need nothing but its name.
  if (methods.length === 0) return !scope.bases?.length && doesNothing(bodyOf(file, scope));
  const named = methods.filter(({ definition }) => definition?.name !== 'constructor');
  return named.length > 0 && named.every((method) => isStubFunction(file, method));
}

function isStubFunction(file: SourceFile, span: Span): boolean {
  const body = bodyOf(file, span);
  const [statement, ...others] = splitAt(body ?? [], ';');
  const onlyReturns =
    statement?.[0]?.text === 'return' &&
    others.length === 0 &&
    !file.slice(spanOf(statement)).includes('\n');
  return doesNothing(body) || (onlyReturns && NOTE_TO_IMPLEMENT.test(file.slice(span)));
}

/** Undefined for a signature alone, or for an arrow function with no braces. */
function bodyOf(file: SourceFile, span: Span): Tokens | undefined {
  const lexicon = lexiconOf(file.path);
  const tokens = tokenize(file.text, span, lexicon);
  if (lexicon.isLineBased) return tokens.slice(tokens.findIndex(({ text }) => text === ':') + 1);
  const last = tokens.findLast(({ text }) => text !== ';');
  return last?.text === '{' ? last.inner : undefined;
}

function doesNothing(body: Tokens | undefined): boolean {
  if (!body) return false;
  return splitAt(body, ';').every((statement) => {
    const text = compact(statement);
    const isDocstring =
      statement.length === 1 && statement[0]?.kind === 'string' && /^r?"""/.test(text);
    return (
      isDocstring ||
      DOES_NOTHING.test(text) ||
      APOLOGY.test(text) ||
      (GIVES_UP.test(text) && NOT_IMPLEMENTED.test(text))
    );
  });
}
