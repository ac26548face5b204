import { groupBy, unique } from '../../collections';
import { cachedReader } from '../../project/cached';
import { encloses, type Range, type Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { readFeatureTags } from './gherkin';
import { languageOf } from './languages';
import type { Language } from './languages/language';
import { buildOutline, type Definition, type Note, type Outline } from './outline';
import { tagsInAnnotation, tagsInProse } from './tagSyntax';

/** What one version of a test file says. Plain data, so that it can be cached. */
export interface TestFile {
  readonly tests: readonly Test[];
  /** Comments and annotations: the text that is not a test's code. */
  readonly notes: readonly Span[];
}

/** Whatever can carry a tag: a test, a group of tests, a scenario, or the file as a whole. */
export interface Test {
  /** Outermost first. Empty for the file. */
  readonly names: readonly string[];
  /** From the first note above it to its end. */
  readonly span: Span;
  readonly body: Span;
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

  const matches = await host.syntax.match(language.grammar, language.query, file.text);
  const outline = buildOutline(file.text, matches);
  return {
    tests: testsOf(file, outline, language),
    notes: outline.notes.map(({ start, end }) => ({ start, end })),
  };
});

function testsOf(file: SourceFile, outline: Outline, { inlineTestMark }: Language): Test[] {
  const notesBySubject = groupBy(outline.notes, ({ subject }) => subject);
  const marked = outline.notes.flatMap((note) =>
    note.kind === 'annotation' && note.subject && inlineTestMark?.test(file.slice(note))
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
      tags: notes.flatMap((note) => tagsOf(file, note, definition)),
      isInlineTest: marked.some((outer) => definition && encloses(outer, definition)),
    };
  });
}

function tagsOf(file: SourceFile, note: Note, subject: Definition | undefined): WrittenTag[] {
  const isAnnotation = note.kind === 'annotation';
  const isFixture = isAnnotation && subject?.kind === 'test' && encloses(subject.body, note);
  const read = isAnnotation ? tagsInAnnotation : tagsInProse;
  return read(file.slice(note), note.start).flatMap((tag) =>
    unique(tag.requirements.map(({ id }) => id)).map((requirement) => ({
      requirement,
      range: file.rangeOf(tag),
      isFixture,
    })),
  );
}

/** A test's code, less all that a formatter or a comment could change. */
export function codeOf(file: SourceFile, { notes }: TestFile, { body }: Test): string {
  let code = '';
  let from = body.start;
  for (const note of notes.filter((span) => encloses(body, span))) {
    code += file.slice({ start: from, end: note.start });
    from = note.end;
  }
  return (code + file.slice({ start: from, end: body.end })).replace(/[\s'"`(),;\\]/g, '');
}
