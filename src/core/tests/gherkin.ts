import { withoutSpan } from '../specs/citations';
import { findIdMentions } from '../specs/formats';
import type { Line, SourceFile } from '../text/sourceFile';
import type { TestCase, WrittenTag } from './model';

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
  return findIdMentions(line.text.replace(/\s#.*/, ''), line.start)
    .filter(({ isRequirement, start }) => isRequirement && file.text[start - 1] === '@')
    .map((mention) => ({
      citation: withoutSpan(mention),
      range: file.rangeOf({ start: mention.start - 1, end: mention.end }),
      isFixture: false,
    }));
}

function scenario({ text, start, end }: Line, tags: WrittenTag[]): TestCase {
  const span = { start, end };
  return { names: [text.trim()], span, body: span, cases: [], tags, isInlineTest: false };
}
