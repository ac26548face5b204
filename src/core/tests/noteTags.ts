/** The tags in a comment, docstring or annotation. */

import { uniqueBy } from '../collections';
import { languageOf } from '../languages';
import { citationKey, withoutSpan } from '../specs/citations';
import { findFeatureIds } from '../specs/featureIds';
import { encloses, type Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { oneLine } from '../text/wording';
import type { MalformedTag, WrittenTag } from './model';
import { isCallable, type Note } from './outline';
import { tagsInAnnotation, tagsInProse, type TagText } from './tagSyntax';

export function readNote(
  file: SourceFile,
  note: Note,
): { tags: WrittenTag[]; malformed: MalformedTag[] } {
  const texts = tagTextsOf(file, note);
  return {
    tags: tagsOf(file, note, texts),
    malformed: isFixture(note) ? [] : malformedTagsOf(file, texts),
  };
}

function tagsOf(file: SourceFile, note: Note, texts: readonly TagText[]): WrittenTag[] {
  const tags = texts.flatMap((tag) =>
    uniqueBy(tag.requirements, citationKey).map((mention) => ({
      citation: withoutSpan(mention),
      range: file.rangeOf(tag),
      isFixture: isFixture(note),
    })),
  );
  const onFeatures = featureTagsIn(file, note).map((tag) => ({
    ...tag,
    isFixture: isFixture(note),
  }));
  const keys = tags.map(({ citation }) => citationKey(citation));
  return [...tags, ...onFeatures.filter(({ citation }) => !keys.includes(citationKey(citation)))];
}

/** The requirements of features that a note or a test's title cites, with or without `@covers`. */
export function featureTagsIn(file: SourceFile, span: Span): WrittenTag[] {
  const mentions = findFeatureIds(file).filter((id) => encloses(span, id) && isLive(file, id));
  return uniqueBy(mentions, citationKey).map((mention) => ({
    citation: withoutSpan(mention),
    range: file.rangeOf(mention),
    isFixture: false,
  }));
}

function malformedTagsOf(file: SourceFile, texts: readonly TagText[]): MalformedTag[] {
  return texts
    .flatMap(({ malformed }) => malformed)
    .filter((span) => !findFeatureIds(file).some((id) => encloses(span, id)))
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
