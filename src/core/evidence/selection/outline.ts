/** Reads the top-level statements of a source file. */

import { countLeading, groupBy, unique } from '../../collections';
import { languageOf } from '../../languages';
import type { Language } from '../../languages/language';
import { PATH, type Import } from '../../languages/names';
import { wholeOf } from '../../markdown/prose';
import { codeFacts } from '../../project/facts';
import { TooSlowToParse, type CodeReader, type SyntaxMatch } from '../../project/ports';
import { fingerprint } from '../../text/fingerprint';
import { encloses, type Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import type { Dependency, Member, Statement, Trait } from './statement';
import { identifiersIn, wordList } from './words';

/** Longer strings are text, not paths. */
const MAX_PATH_LENGTH = 200;

export const outlineReader: CodeReader<Statement[]> = {
  kind: 'outline',
  async read(file, syntax) {
    const language = languageOf(file.path);
    if (!language) throw new Error(`${file.path} is in no known language`);
    const matches = await syntax
      .match(language.grammar, `${language.reach.query}\n[(ERROR) (MISSING)] @error`, file.text)
      .catch((error: unknown) => {
        // Other failures are not caused by the file's content, so they must not be cached.
        if (!(error instanceof TooSlowToParse)) throw error;
        return [{ statement: wholeOf(file), error: wholeOf(file) }];
      });
    return readStatements(file, language, matches);
  },
};

export const outlineOf = codeFacts(outlineReader);

function readStatements(
  file: SourceFile,
  language: Language,
  matches: readonly SyntaxMatch[],
): Statement[] {
  const spans = statementSpans(matches);
  const matchesByStatement = groupBy(matches, (match) => {
    const at = Object.values(match)[0]?.start ?? 0;
    const span = spans[countLeading(spans, ({ start }) => start <= at) - 1];
    return span && at < span.end ? span : undefined;
  });
  const readers = spans.map(
    (span) => new StatementReader(file, language, span, matchesByStatement.get(span) ?? []),
  );
  const imported = new Set(readers.flatMap(({ imports }) => imports.map(({ local }) => local)));
  return readers.map((reader) => reader.read(imported));
}

function statementSpans(matches: readonly SyntaxMatch[]): Span[] {
  const startsOf = (name: string): Set<number> =>
    new Set(captured(matches, name).map(({ start }) => start));
  const [comments, prefixes] = [startsOf('comment'), startsOf('prefix')];
  const spans: Span[] = [];
  let prefixStart: number | undefined;
  for (const { start, end } of captured(matches, 'statement')) {
    if (comments.has(start)) continue;
    prefixStart ??= start;
    if (prefixes.has(start)) continue;
    spans.push({ start: prefixStart, end });
    prefixStart = undefined;
  }
  return spans;
}

class StatementReader {
  readonly imports: readonly Dependency[];
  readonly #file: SourceFile;
  readonly #language: Language;
  readonly #span: Span;
  readonly #matches: readonly SyntaxMatch[];
  readonly #comments: readonly Span[];
  readonly #deferred: readonly Span[];

  constructor(file: SourceFile, language: Language, span: Span, matches: readonly SyntaxMatch[]) {
    this.#file = file;
    this.#language = language;
    this.#span = span;
    this.#matches = matches;
    this.#comments = this.#captured('comment');
    this.#deferred = outermost(this.#captured('deferred'));
    this.imports = this.#readImports();
  }

  read(imported: ReadonlySet<string | undefined>): Statement {
    const unused = [...this.#comments, ...this.#captured('prose'), ...this.#captured('import')];
    const code = this.#textOf(this.#span, unused);
    const names = this.#wordsOf('name');
    // What a program does when it is started does not happen when it is imported.
    const calls = this.#captured('entry').length > 0 ? [] : this.#captured('call');
    const callsOnLoad = outermost(calls.filter((call) => !this.#isDeferred(call)));
    const onLoad = callsOnLoad.map((call) => this.#textOf(call, [...unused, ...this.#deferred]));
    // A function that is handed to a call may run at once.
    const runsLater = this.#deferred.filter(
      (each) => !callsOnLoad.some((call) => encloses(call, each)),
    );
    const passed = identifiersIn(code.replace(/\b\w+\s*\./g, ' ')).filter((word) =>
      imported.has(word),
    );
    return {
      names,
      contracts: unlessEmpty(this.#wordsOf('contract')),
      line: this.#lineOf(this.#captured('name')[0] ?? this.#span),
      digest: this.#digestOf(this.#span),
      loadDigest: onLoad.length > 0 ? this.#digestOf(this.#span, runsLater) : undefined,
      members: unlessEmpty(this.#members(code)),
      imports: unlessEmpty(this.imports),
      words: wordList(identifiersIn(code)) ?? '',
      wordsRunOnLoad: wordList(onLoad.flatMap(identifiersIn)),
      passedImports: wordList(passed),
      pathParts: wordList(this.#pathParts()),
      traits: this.#traits(code, names),
    };
  }

  #traits(code: string, names: readonly string[]): Trait[] {
    const { reach, tests } = this.#language;
    const has = (name: string): boolean => this.#matches.some((match) => name in match);
    const isOnlyImports = has('import') && !/[=(]/.test(code);
    const isNameless = names.length === 0 && !isOnlyImports && !has('inert') && !has('entry');
    const traits: [Trait, boolean | undefined][] = [
      ['effect', has('effect') || isNameless],
      ['type', has('type')],
      ['entry', has('entry')],
      ['syntax-error', has('error')],
      ['inline-test', tests.inlineMarker?.test(code)],
      ['computed-import', has('computed')],
      ['starts-process', reach.startsProcess.test(code)],
      ['drives-application', reach.drivesApplication?.test(code)],
    ];
    return traits.flatMap(([trait, applies]) => (applies ? trait : []));
  }

  #members(code: string): Member[] {
    const hasBase = this.#captured('base').length > 0;
    return this.#matches.flatMap(({ member, memberName }) => {
      if (!member || !memberName) return [];
      const name = this.#file.slice(memberName);
      const header = this.#file.slice({ start: member.start, end: memberName.end });
      const isUsedWithin =
        hasBase ||
        this.#language.reach.implicitMember.test(header) ||
        code.indexOf(name) !== code.lastIndexOf(name);
      return { name, line: this.#lineOf(memberName), digest: this.#digestOf(member), isUsedWithin };
    });
  }

  #readImports(): Dependency[] {
    const read = (capture: string, parse: (text: string) => Dependency[]): Dependency[] =>
      this.#captured(capture).flatMap((span) =>
        parse(this.#textOf(span, this.#comments)).map((dependency) =>
          this.#isDeferred(span) ? { ...dependency, isDeferred: true } : dependency,
        ),
      );
    return [
      ...read('import', (text) => this.#language.graph.readImports(text).map(dependencyOf)),
      ...read('submodule', (module) => [{ module, local: module.split('.').at(-1) }]),
      ...read('loaded', (literal) => [{ module: literal.slice(1, -1) }]),
    ];
  }

  #pathParts(): string[] {
    const prose = new Set(this.#captured('prose').map(({ start }) => start));
    return this.#captured('string')
      .filter(({ start, end }) => end - start < MAX_PATH_LENGTH && !prose.has(start))
      .map((span) => this.#file.slice(span))
      .filter((literal) => !literal.includes(' ') || /\/|\.\w/.test(literal))
      .flatMap((literal) => literal.match(/[\p{L}\p{N}_.@+-]+/gu) ?? []);
  }

  /** A comment goes with the space before it, so that adding one changes nothing. */
  #digestOf(span: Span, without: readonly Span[] = []): string {
    const pieces = this.#piecesOf(span, [...this.#comments, ...without]);
    return fingerprint(pieces.map((piece) => piece.trimEnd()).join(''));
  }

  #isDeferred(span: Span): boolean {
    const around = countLeading(this.#deferred, ({ start }) => start <= span.start) - 1;
    return span.end <= (this.#deferred[around]?.end ?? -1);
  }

  #wordsOf(capture: string): string[] {
    return unique(this.#captured(capture).flatMap((span) => identifiersIn(this.#file.slice(span))));
  }

  #textOf(span: Span, without: readonly Span[]): string {
    return this.#piecesOf(span, without).join(' ');
  }

  /** What is left of a span between the holes. */
  #piecesOf(span: Span, holes: readonly Span[]): string[] {
    const inside = outermost(holes.filter((hole) => encloses(span, hole)));
    return [...inside, { start: span.end }].map(({ start }, index) =>
      this.#file.slice({ start: inside[index - 1]?.end ?? span.start, end: start }),
    );
  }

  #lineOf({ start }: Span): number {
    return this.#file.lineAt(start).index + 1;
  }

  #captured(name: string): Span[] {
    return captured(this.#matches, name);
  }
}

function dependencyOf({ name, module, chain }: Import): Dependency {
  return { module, taken: chain.at(-1)?.replace(PATH, ''), local: name };
}

/** In document order. */
function captured(matches: readonly SyntaxMatch[], name: string): Span[] {
  const spans: Span[] = [];
  for (const { [name]: span } of matches) if (span) spans.push(span);
  return spans.sort((a, b) => a.start - b.start);
}

function outermost(spans: readonly Span[]): Span[] {
  const kept: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end))
    if (span.start >= (kept.at(-1)?.end ?? 0)) kept.push(span);
  return kept;
}

function unlessEmpty<Item>(items: readonly Item[]): readonly Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
