/** The tags in a comment, docstring or annotation. */

import { uniqueBy } from '../collections';
import { languageOf } from '../languages';
import { citationKey, withoutSpan } from '../specs/citations';
import { encloses, type Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { oneLine } from '../text/wording';
import type { MalformedTag, WrittenTag } from './model';
import { isCallable, type Note } from './outline';
import { tagsInAnnotation, tagsInProse, type TagText } from './tagSyntax';

export function tagsOf(file: SourceFile, note: Note): WrittenTag[] {
  return tagTextsOf(file, note).flatMap((tag) =>
    uniqueBy(tag.requirements, citationKey).map((mention) => ({
      citation: withoutSpan(mention),
      range: file.rangeOf(tag),
      isFixture: isFixture(note),
    })),
  );
}

export function malformedTagsOf(file: SourceFile, note: Note): MalformedTag[] {
  return (isFixture(note) ? [] : tagTextsOf(file, note))
    .flatMap(({ malformed }) => malformed)
    .map((span) => ({
      id: oneLine(file.slice(span)).replace(/["']/g, ''),
      range: file.rangeOf(span),
    }));
}

function tagTextsOf(file: SourceFile, note: Note): TagText[] {
  const text = file.slice(note);
  return note.kind === 'annotation'
    ? tagsInAnnotation(text, note.start)
    : tagsInProse(text, note.start).filter((tag) => isLive(file, tag));
}

function isFixture(note: Note): boolean {
  return (
    note.kind === 'annotation' && isCallable(note.subject) && encloses(note.subject.body, note)
  );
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
