import { groupBy, uniqueBy } from '../collections';
import { languageOf } from '../languages';
import type { Language } from '../languages/language';
import { fileFacts } from '../project/facts';
import { citationKey, withoutSpan } from '../specs/citations';
import { encloses, type Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { readFeatureTags } from './gherkin';
import type { TestCase, TestFile, WrittenTag } from './model';
import { buildOutline, type Note, type Outline, type TestDefinition } from './outline';
import { tagsInAnnotation, tagsInProse } from './tagSyntax';

export const readTestFile = fileFacts('tests', async (original, host): Promise<TestFile> => {
  const file = original.copy();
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
      uniqueBy(tag.requirements, citationKey).map((mention) => ({
        citation: withoutSpan(mention),
        range: file.rangeOf(tag),
        isFixture,
      })),
    );
}

/** A test's code without comments, or the characters that a formatter may change. */
export function codeOf(file: SourceFile, { notes }: TestFile, { body, cases }: TestCase): string {
  let code = cases.map((span) => file.slice(span)).join('');
  let from = body.start;
  for (const note of notes.filter((span) => encloses(body, span))) {
    code += file.slice({ start: from, end: note.start });
    from = note.end;
  }
  return (code + file.slice({ start: from, end: body.end })).replace(/[\s'"`(),;\\]/g, '');
}
