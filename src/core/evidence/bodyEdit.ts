/**
 * Finds a test in an earlier version of its file without a parse, when only its body was edited.
 * That is most edits, and a busy file has too many versions to parse them all.
 */

import type { Host } from '../project/ports';
import { readTestFile } from '../tests/testFile';
import { encloses, type Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import type { TestVersion } from './testVersion';

/** Without a parse, these could be a tag, a docstring or a string that ignores indentation. */
const NEEDS_PARSE = /@|`|"""|'''|\\\n/;

/** Undefined unless the answer is certain. The result's `testFile` holds only this test. */
export function beforeBodyEdit(later: TestVersion, file: SourceFile): TestVersion | undefined {
  const { test, testFile } = later;
  if (test.kind !== 'test') return undefined;
  // Its annotations, its signature and any docstring.
  const docstring = testFile.notes.find(({ start }) => start === test.body.start);
  const headEnd = docstring?.end ?? test.body.start;
  const head = later.file.slice({ start: test.span.start, end: headEnd });
  const start = file.text.indexOf(head);
  if (start < 0 || start !== file.text.lastIndexOf(head)) return undefined;

  const shift = start - test.span.start;
  const indent = indentAt(later.file.text, test.span.start);
  const [ownRest, rest] = [
    restOfBlock(later.file.text, headEnd, indent),
    restOfBlock(file.text, headEnd + shift, indent),
  ];
  const hasClosingLine = test.span.end > ownRest.end;
  const isCertain =
    indentAt(file.text, start) === indent &&
    ownRest.nextLine === rest.nextLine &&
    // The same method must find the end of the test that is known.
    ownRest.end <= test.body.end &&
    (!hasClosingLine || /^\s*\}[);]*$/.test(ownRest.nextLine)) &&
    test.span.end <= ownRest.endOfNextLine &&
    !NEEDS_PARSE.test(ownRest.text + rest.text) &&
    (later.isPartial === true ||
      test.tags.every(({ range }) => later.file.offsetAt(range.end) <= headEnd));
  if (!isCertain) return undefined;

  const end = hasClosingLine ? 'endOfNextLine' : 'end';
  const growth = rest[end] - shift - ownRest[end];
  const moved = ({ start, end }: Span, longerBy = 0): Span => ({
    start: start + shift,
    end: end + shift + longerBy,
  });
  const earlier = {
    ...test,
    span: moved(test.span, growth),
    body: moved(test.body, growth),
    nameSpan: moved(test.nameSpan),
    cases: test.cases.map((span) => moved(span)),
  };
  const notes = testFile.notes.filter((note) => encloses({ ...test.span, end: headEnd }, note));
  return {
    file,
    test: earlier,
    testFile: { tests: [earlier], notes: notes.map((note) => moved(note)), malformedTags: [] },
    isPartial: true,
  };
}

/** A partial version as a parse gives it, in a version of its file that has the same text of the test. */
export async function inFull(
  version: TestVersion,
  file: SourceFile,
  host: Host,
): Promise<TestVersion> {
  if (!version.isPartial) return version;
  const { span, nameSpan } = version.test;
  const nameStart = file.text.indexOf(version.file.slice(span)) + nameSpan.start - span.start;
  const testFile = await readTestFile(file, host);
  const test = testFile.tests.findLast((each) => each.nameSpan.start === nameStart);
  return test ? { file, testFile, test } : version;
}

/** The rest of a line and the lines that are indented further, and then the first line that is not. */
function restOfBlock(
  text: string,
  from: number,
  indent: number,
): { text: string; end: number; nextLine: string; endOfNextLine: number } {
  const outdented = new RegExp(String.raw`\n[ \t]{0,${indent}}\S.*|$`, 'g');
  outdented.lastIndex = from;
  const found = outdented.exec(text);
  const [nextLine, index] = [found?.[0] ?? '', found?.index ?? text.length];
  const rest = text.slice(from, index).trimEnd();
  return { text: rest, end: from + rest.length, nextLine, endOfNextLine: index + nextLine.length };
}

function indentAt(text: string, offset: number): number {
  const lineStart = text.lastIndexOf('\n', offset - 1) + 1;
  return text.slice(lineStart, offset + 1).search(/\S/);
}
