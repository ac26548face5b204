import { findIds } from '../specs/gzkit/ids';
import type { Line, SourceFile } from '../text/sourceFile';
import type { TestCase, WrittenTag } from './testFile';

/** Reads behave tags: `@REQ-…` on the lines above a feature, a scenario or its examples. */
export function readFeatureTags(file: SourceFile): TestCase[] {
  const tests: TestCase[] = [];
  let tags: WrittenTag[] = [];
  let openQuote: string | undefined;
  for (const line of file.lines()) {
    const text = line.text.trim();
    if (openQuote !== undefined) {
      if (text.startsWith(openQuote)) openQuote = undefined;
    } else if (text.startsWith('@')) {
      tags.push(...tagsOn(file, line));
    } else if (text !== '' && !text.startsWith('#')) {
      openQuote = /^(?:"""|```)/.exec(text)?.[0];
      // Keywords are translated, but in every language a title has a colon and a step has none.
      if (tags.length > 0 && text.includes(':')) tests.push(scenario(line, tags));
      tags = [];
    }
  }
  return tests;
}

function tagsOn(file: SourceFile, line: Line): WrittenTag[] {
  return findIds(line.text.replace(/\s#.*/, ''), line.start)
    .filter(({ kind, start }) => kind === 'REQ' && file.text[start - 1] === '@')
    .map(({ id, start, end }) => ({
      requirement: id,
      range: file.rangeOf({ start: start - 1, end }),
      isFixture: false,
    }));
}

function scenario({ text, start, end }: Line, tags: WrittenTag[]): TestCase {
  const span = { start, end };
  return { names: [text.trim()], span, body: span, cases: [], tags, isInlineTest: false };
}
