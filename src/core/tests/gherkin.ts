import { withoutSpan } from '../specs/citations';
import { findIdMentions } from '../specs/formats';
import type { Line, SourceFile } from '../text/sourceFile';
import type { TestCase, TestFile, TestKind, WrittenTag } from './model';
import { malformedIds } from './tagSyntax';
import { testIdsFor } from './testIds';

/** A title, with the tag lines above it and the lines below it. */
interface Section {
  readonly start: number;
  readonly title: Line;
  readonly role: 'feature' | 'rule' | 'background' | 'scenario';
  readonly tags: WrittenTag[];
  end: number;
}

/** Keywords are translated, but in every language a title is a few words and a colon. */
const TITLE = /^(?!(?:Given|When|Then|And|But)\b)\p{L}[\p{L}\p{M}' -]{0,30}:/u;
const ENGLISH_TITLE = /^(?:Rule|Background|Scenario(?:s| Outline| Template)?|Examples?):/;
const TRANSLATED = /^#\s*language\s*:\s*(?!en\b)\w/m;
const EXAMPLES = /^(?:Examples|Scenarios):/;

/** Reads a feature, its scenarios and their behave tags: `@REQ-…` on the lines above a title. */
export function readFeature(file: SourceFile): TestFile {
  const malformedTags = file
    .lines()
    .filter(({ text }) => text.trimStart().startsWith('@'))
    .flatMap(({ text, start }) => malformedIds(text, start))
    .filter(({ start }) => file.text[start - 1] === '@')
    .map((span) => ({ id: file.slice(span), range: file.rangeOf(span) }));
  return { tests: readScenarios(file), notes: [], malformedTags };
}

function readScenarios(file: SourceFile): TestCase[] {
  const sections = readSections(file);
  const idOf = testIdsFor(file.path);
  return sections.map(({ start, title, role, tags, end: ownEnd }, index) => {
    const kind = KINDS[role];
    const nextRule = sections.find((other, at) => at > index && other.role === 'rule');
    const groupEnd = (role === 'rule' ? nextRule?.start : undefined) ?? file.text.length;
    const end = kind === 'group' ? groupEnd : ownEnd;
    const names = [title.text.trim()];
    return {
      id: idOf(names),
      kind,
      names,
      span: { start, end },
      nameSpan: { start: title.start + indentOf(title), end: title.end },
      body: { start: title.end, end },
      cases: [],
      tags,
      isInlineTest: false,
    };
  });
}

const KINDS: Record<Section['role'], TestKind> = {
  feature: 'group',
  rule: 'group',
  background: 'helper',
  scenario: 'test',
};

function readSections(file: SourceFile): Section[] {
  const sections: Section[] = [];
  const isTranslated = TRANSLATED.test(file.text);
  let tagLines: Line[] = [];
  let openQuote: string | undefined;
  for (const line of file.lines()) {
    const text = line.text.trim();
    const last = sections.at(-1);
    if (openQuote !== undefined) {
      if (text.startsWith(openQuote)) openQuote = undefined;
      if (last) last.end = line.end;
    } else if (text.startsWith('@')) {
      tagLines.push(line);
    } else if (text !== '' && !text.startsWith('#')) {
      openQuote = /^(?:"""|```)/.exec(text)?.[0];
      const tags = tagLines.flatMap((each) => tagsOn(file, each));
      const isStep = last?.role === 'scenario' && indentOf(line) > indentOf(last.title);
      const isTitle =
        last && !isTranslated ? ENGLISH_TITLE.test(text) : !isStep && TITLE.test(text);
      if (isTitle && !EXAMPLES.test(text)) {
        const start = (tagLines[0] ?? line).start;
        const role = last ? roleOf(text) : 'feature';
        sections.push({ start, title: line, role, tags, end: line.end });
      } else if (last) {
        // A tag on an outline's examples is a tag on the outline.
        last.tags.push(...tags);
        last.end = line.end;
      }
      tagLines = [];
    }
  }
  return sections;
}

function indentOf({ text }: Line): number {
  return text.length - text.trimStart().length;
}

function roleOf(title: string): Section['role'] {
  if (title.startsWith('Rule:')) return 'rule';
  return title.startsWith('Background:') ? 'background' : 'scenario';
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
