import { groupBy } from '../collections';
import { languageOf } from '../languages';
import type { Language } from '../languages/language';
import { memoize, remember } from '../memoize';
import { codeFacts } from '../project/facts';
import type { CodeReader, Syntax } from '../project/ports';
import { encloses, type Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { oneLine } from '../text/wording';
import { normalize } from './code/normalize';
import { tokenize } from './code/tokens';
import { readFeature } from './gherkin';
import type { TestCase, TestFile, TestKind, WrittenTag } from './model';
import { featureTagsIn, readNote } from './noteTags';
import { buildOutline, type Note, type Outline, type TestDefinition } from './outline';
import { testIdsFor } from './testIds';

const parsedFiles = new WeakMap<SourceFile, Promise<TestFile>>();

export const testFileReader: CodeReader<TestFile> = {
  kind: 'tests',
  // The reader of a file's checks asks for its tests too.
  read: (file, syntax) => remember(parsedFiles, file, () => parseTestFile(file, syntax)),
};

export const readTestFile = codeFacts(testFileReader);

async function parseTestFile(file: SourceFile, syntax: Syntax): Promise<TestFile> {
  const language = languageOf(file.path);
  if (!language) return readFeature(file);

  const matches = await syntax.match(language.grammar, language.tests.query, file.text);
  const outline = buildOutline(file.text, matches);
  const tagsByNote = new Map(outline.notes.map((note) => [note, readNote(file, note)]));
  return {
    tests: testsOf(file, outline, language, (note) => tagsByNote.get(note)?.tags ?? []),
    notes: outline.notes.map(({ start, end }) => ({ start, end })),
    malformedTags: [...tagsByNote.values()].flatMap(({ malformed }) => malformed),
  };
}

function testsOf(
  file: SourceFile,
  outline: Outline,
  { tests }: Language,
  tagsOf: (note: Note) => readonly WrittenTag[],
): TestCase[] {
  const notesBySubject = groupBy(outline.notes, ({ subject }) => subject);
  const notesOf = (definition?: TestDefinition): Note[] => notesBySubject.get(definition) ?? [];
  const marked = outline.notes.flatMap((note) =>
    note.kind === 'annotation' && note.subject && tests.inlineMarker?.test(file.slice(note))
      ? note.subject
      : [],
  );

  const candidateOf = memoize((definition: TestDefinition) => ({
    name: definition.name,
    header: headerOf(file, definition, notesOf(definition)),
  }));
  const kindOf = memoize((definition: TestDefinition): TestKind => {
    const { form, parent } = definition;
    if (form !== 'function') return form === 'test' ? 'test' : 'group';
    const owner = parent?.form === 'class' ? candidateOf(parent) : undefined;
    return tests.isTest({ ...candidateOf(definition), owner, file }) ? 'test' : 'helper';
  });
  /** A runner does not report the name of a helper that declares tests. */
  const scopeOf = (outer: TestDefinition | undefined): string[] =>
    outer ? [...scopeOf(outer.parent), ...(kindOf(outer) === 'helper' ? [] : [outer.name])] : [];

  const idOf = testIdsFor(file.path);
  const wholeFile = { start: 0, end: file.text.length };
  return [undefined, ...outline.definitions].map((definition) => {
    const notes = notesOf(definition);
    const { start, end } = definition ?? wholeFile;
    const names = definition ? [...scopeOf(definition.parent), definition.name] : [];
    return {
      id: idOf(names),
      kind: definition ? kindOf(definition) : 'file',
      names,
      span: { start: Math.min(start, notes[0]?.start ?? start), end },
      nameSpan: definition?.nameSpan ?? { start: 0, end: 0 },
      body: definition?.body ?? wholeFile,
      cases: definition ? casesOf(file, definition, notes) : [],
      tags: [
        ...notes.flatMap(tagsOf),
        ...(definition ? featureTagsIn(file, definition.nameSpan) : []),
      ],
      isInlineTest: marked.some((outer) => definition && encloses(outer, definition)),
    };
  });
}

function headerOf(file: SourceFile, { start, body }: TestDefinition, notes: Note[]): string {
  const inHeader = notes.filter(({ end }) => end <= body.start);
  const above = inHeader.filter((note) => note.kind === 'annotation' && note.end <= start);
  const comments = inHeader.filter(({ kind }) => kind === 'comment');
  const signature = textWithout(file, { start, end: body.start }, comments);
  return [...above.map((note) => file.slice(note)), signature].join('\n');
}

/** The text of a span, less the parts of it that are listed. They must be in order. */
function textWithout(file: SourceFile, span: Span, parts: readonly Span[]): string {
  let [text, from] = ['', span.start];
  for (const part of parts.filter((each) => encloses(span, each))) {
    text += file.slice({ start: from, end: part.start });
    from = part.end;
  }
  return text + file.slice({ start: from, end: span.end });
}

/** The tests that a tag on this test, group, helper or file stands on. There may be none. */
export function testsIn({ tests }: TestFile, tagged: TestCase): TestCase[] {
  if (tagged.kind === 'test') return [tagged];
  return tests.filter(({ kind, span }) => kind === 'test' && encloses(tagged.span, span));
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

const knownCode = new WeakMap<TestCase, string>();

/**
 * What a test gives and expects, as text. Two tests compare equal if they differ only in comments,
 * docstrings, prints, assertion messages, assertions on literals, the names of their variables, or
 * what a formatter changes. For a group or a file it is the code of the tests inside, in any order.
 */
export function codeOf(file: SourceFile, testFile: TestFile, test: TestCase): string {
  return remember(knownCode, test, () => {
    const inside = test.kind === 'test' ? [] : testsIn(testFile, test);
    const codes = inside.map((each) => codeOf(file, testFile, each));
    if (codes.length > 0) return codes.sort().join('\n');

    const syntax = languageOf(file.path)?.checks;
    if (!syntax) return oneLine(file.slice(test.body));
    const parts = [...test.cases, test.body];
    const tokens = parts.flatMap((span) => tokenize(file.text, span, syntax.lexicon));
    const notes = testFile.notes.filter((note) => encloses(test.body, note));
    return normalize(tokens, notes, syntax);
  });
}
