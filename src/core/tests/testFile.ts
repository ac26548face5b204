import { groupBy, unique } from '../collections';
import { languageOf } from '../languages';
import type { Language } from '../languages/language';
import { cachedReader } from '../project/cached';
import { encloses, type Range, type Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { readFeatureTags } from './gherkin';
import { buildOutline, type Note, type Outline, type TestDefinition } from './outline';
import { tagsInAnnotation, tagsInProse } from './tagSyntax';

/** What one version of a test file says. Plain data, so that it can be cached. */
export interface TestFile {
  readonly tests: readonly TestCase[];
  /** Comments and annotations: the text that is not a test's code. */
  readonly notes: readonly Span[];
}

/** Whatever can carry a tag: a test, a group of tests, a scenario, or the file as a whole. */
export interface TestCase {
  /** Outermost first. Empty for the file. */
  readonly names: readonly string[];
  /** From the first note above it to its end. */
  readonly span: Span;
  readonly body: Span;
  /** The rows that a parametrised test runs on. They are as much its assertions as its body is. */
  readonly cases: readonly Span[];
  readonly tags: readonly WrittenTag[];
  /** Whether it is marked as a test, in a language that keeps tests inside source files. */
  readonly isInlineTest: boolean;
}

export interface WrittenTag {
  readonly requirement: string;
  /** From `@covers` to the end of its list. */
  readonly range: Range;
  /** A decorator inside a test's body is something that the test exercises. */
  readonly isFixture: boolean;
}

export const readTestFile = cachedReader('tests', async (file, host): Promise<TestFile> => {
  const language = languageOf(file.path);
  if (!language) return { tests: readFeatureTags(file), notes: [] };

  const matches = await host.syntax.match(language.grammar, language.tests.query, file.text);
  const outline = buildOutline(file.text, matches);
  return {
    tests: testsOf(file, outline, language),
    notes: outline.notes.map(({ start, end }) => ({ start, end })),
  };
});

function testsOf(file: SourceFile, outline: Outline, { tests }: Language): TestCase[] {
  const notesBySubject = groupBy(outline.notes, ({ subject }) => subject);
  const marked = outline.notes.flatMap((note) =>
    note.kind === 'annotation' && note.subject && tests.inlineMarker?.test(file.slice(note))
      ? note.subject
      : [],
  );
  const wholeFile = { start: 0, end: file.text.length };

  return [undefined, ...outline.definitions].map((definition) => {
    const notes = notesBySubject.get(definition) ?? [];
    const { start, end } = definition ?? wholeFile;
    return {
      names: definition?.names ?? [],
      span: { start: Math.min(start, notes[0]?.start ?? start), end },
      body: definition?.body ?? wholeFile,
      cases: definition ? casesOf(file, definition, notes) : [],
      tags: notes.flatMap((note) => tagsOf(file, note, definition)),
      isInlineTest: marked.some((outer) => definition && encloses(outer, definition)),
    };
  });
}

function casesOf(
  file: SourceFile,
  { start, nameSpan }: TestDefinition,
  notes: readonly Note[],
): Span[] {
  const caseTable = languageOf(file.path)?.tests.caseTable;
  const annotations = notes.filter(({ kind }) => kind === 'annotation');
  return [...annotations, { start, end: nameSpan.start }]
    .filter(
      (span) =>
        caseTable?.test(file.slice(span)) &&
        !annotations.some((note) => note !== span && encloses(span, note)),
    )
    .map((span) => ({ start: span.start, end: span.end }));
}

/** A comment that is a plan, or the top of a test that is commented out, proves nothing. */
const PLAN = /\b(?:TODO|FIXME)\b/;

function isLive(file: SourceFile, tag: Span): boolean {
  const line = file.lineAt(tag.start);
  const commentedOut = languageOf(file.path)?.tests.commentedOut;
  if (commentedOut) commentedOut.lastIndex = line.end;
  return (
    !PLAN.test(file.slice({ start: line.start, end: tag.start })) && !commentedOut?.test(file.text)
  );
}

function tagsOf(file: SourceFile, note: Note, subject: TestDefinition | undefined): WrittenTag[] {
  const isAnnotation = note.kind === 'annotation';
  const isFixture = isAnnotation && subject?.kind === 'test' && encloses(subject.body, note);
  const read = isAnnotation ? tagsInAnnotation : tagsInProse;
  return read(file.slice(note), note.start)
    .filter((tag) => isAnnotation || isLive(file, tag))
    .flatMap((tag) =>
      unique(tag.requirements.map(({ id }) => id)).map((requirement) => ({
        requirement,
        range: file.rangeOf(tag),
        isFixture,
      })),
    );
}

/** A test's code, less all that a formatter or a comment could change. */
export function codeOf(file: SourceFile, { notes }: TestFile, { body, cases }: TestCase): string {
  let code = cases.map((span) => file.slice(span)).join('');
  let from = body.start;
  for (const note of notes.filter((span) => encloses(body, span))) {
    code += file.slice({ start: from, end: note.start });
    from = note.end;
  }
  return (code + file.slice({ start: from, end: body.end })).replace(/[\s'"`(),;\\]/g, '');
}
