/** What a record says of the records that it supersedes, or that supersede it. */

import { takeUntil } from '../../collections';
import { blocksOf, isOwnWords, type Block } from '../../markdown/blocks';
import { frontMatterOf } from '../../markdown/frontMatter';
import { blankComments } from '../../markdown/plainText';
import {
  find,
  findAll,
  sentencesOf,
  subPassage,
  wholeOf,
  type Passage,
} from '../../markdown/prose';
import { readable } from '../../markdown/readable';
import { memoize } from '../../memoize';
import type { SourceFile } from '../../text/sourceFile';
import { blankOut } from '../../text/wording';
import { pathOf, referencesIn, referenceTo, type AdrReference } from './references';

export interface Succession {
  /** This record's side of the relation. */
  readonly role: 'supersedes' | 'superseded';
  readonly isPartial: boolean;
  readonly reference: AdrReference;
}

/** "Replaces" is common in prose, so it counts only as a label, or where this record is its subject. */
const VERB =
  /\bsuper[sc]eded[\s_*-]*(?:in\s+part\s+)?by\b|\b(?:super[sc]edes|superseding)\b|(?<=(?:^\W{0,9}|\b(?:status\W{1,9}|this (?:adr|decision|record) (?:is |was )?)))(?:replaces|replaced[ _-]by)\b/gim;
const PARTIAL_WORDING =
  /^.*\b(?:only|in part|partly|partial(?:ly)?|except|scope)\b|^[\s*]*['’]s\b|^[\s*(]*§/i;
/** "ADR-3 supersedes ADR-2" is about other records, and "does not supersede" is a negation. */
const OTHER_SUBJECT =
  /\bADR[- ]?\d|\]\(|\b(?:not|never|no|nor|neither|without|than|if|may|might|could|will|would|which|that)\b/i;
const NOBODY = /^[\s:|*_"'([]{0,20}(?:none|nothing|no\b|n\/a|[-–—] *\()/i;

export const successionsOf = memoize((saved: SourceFile): Succession[] => {
  if (!/super[sc]ed|replace[sd]/i.test(saved.text)) return [];
  const file = readable(saved);
  const blocks = blocksOf(saved).filter(isOwnWords);
  return [
    ...fieldsOf(file).flatMap((field) => statedIn(file, field, true)),
    ...blocks.flatMap((block, index) => [
      ...sentencesOutsideLinks(visible(block)).flatMap((each) => statedIn(file, each, false)),
      ...listedBelow(file, block, blocks.slice(index + 1, index + 20)),
    ]),
  ];
});

/** Each key of the front matter, with any list below it. */
function fieldsOf(file: SourceFile): Passage[] {
  return [...frontMatterOf(file).fields.values()].map(({ span }) => {
    const rest = subPassage(wholeOf(file), { start: span.start, end: frontMatterOf(file).end });
    return subPassage(rest, find(rest, /^.*(?:\n *- [^:\n]*(?=\n))*/) ?? span);
  });
}

/** Without comments, and without code that quotes a whole statement. */
function visible(block: Block): Passage {
  const quoted = (code: string): string => (code.includes(' ') ? blankOut(code, /./g) : code);
  return { ...block, text: blankComments(block.text).replace(/`[^`]*`/g, quoted) };
}

function statedIn(file: SourceFile, passage: Passage, isField: boolean): Succession[] {
  const verbs = findAll(passage, VERB);
  return verbs.flatMap((verb, index) => {
    const part = (start: number, end = passage.end): Passage => subPassage(passage, { start, end });
    const before = part(verbs[index - 1]?.end ?? passage.start, verb.start).text;
    const subject = before.slice(before.lastIndexOf('\n') + 1);
    const clause = part(verb.end, verbs[index + 1]?.start);
    // The next label of a header is no part of this one's value.
    const after = part(
      verb.end,
      find(clause, /\n[ *_-]{0,9}\w[\w ]{0,30}[*_]{0,2}:/)?.start ?? clause.end,
    );
    if (OTHER_SUBJECT.test(subject) || NOBODY.test(after.text)) return [];

    const references = leadingReferences(file, after, isField);
    const isPartial =
      /\bpart/i.test(subject + verb.match[0]) ||
      // "The schedule here is superseded by…" is about a part too.
      (/^\W*(?:the|its|our) /i.test(subject) && !/\b(?:adr|decision|record)\b/i.test(subject)) ||
      /\p{L}{3}/u.test(part(after.start, references[0]?.start).text) ||
      PARTIAL_WORDING.test(part(references.at(-1)?.end ?? after.end, after.end).text);
    return references.map((reference) => ({ role: roleOf(verb.match[0]), isPartial, reference }));
  });
}

/** The list under a line or heading that says only "Supersedes". */
function listedBelow(file: SourceFile, lead: Block, below: readonly Block[]): Succession[] {
  const verb = /(?:^|\n)\W{0,9}(super[sc]ede[sd](?: by)?|replace[sd](?: by)?)\W{0,9}$/i.exec(
    lead.text,
  )?.[1];
  if (verb === undefined || /d$/i.test(verb)) return [];
  const depth = lead.kind === 'item' ? lead.depth : 0;
  return takeUntil(below, (block) => block.kind !== 'item' || block.depth <= depth).flatMap(
    (item) =>
      referencesIn(file, item)
        .slice(0, 1)
        .map((reference) => ({
          role: roleOf(verb),
          isPartial: reference.start > item.start + 2 || PARTIAL_WORDING.test(item.text),
          reference,
        })),
  );
}

function roleOf(verb: string): Succession['role'] {
  return /by$/i.test(verb) ? 'superseded' : 'supersedes';
}

/** Splits into sentences, but never inside a link such as "[9. Title](…)". */
function sentencesOutsideLinks(block: Passage): Passage[] {
  const masked = block.text.replace(/(?<!\\)\[(?:[^[\]\\\n]|\\.)*\]\([^()]*\)/g, (link) =>
    'L'.repeat(link.length),
  );
  return sentencesOf({ ...block, text: masked }).map((span) => subPassage(block, span));
}

/** The first reference, and any that follow it in a list ("ADR-1, ADR-2 and ADR-3"). */
function leadingReferences(file: SourceFile, passage: Passage, isField: boolean): AdrReference[] {
  const written = referencesIn(file, passage);
  // Bare numbers and file names count only where nothing but punctuation leads up to them.
  const bare = findAll(
    passage,
    /(?<![\w./#-])(?:[\w./-]{1,200}\.md\b|\d{1,5}(?![\w.-]?\d)(?:-[a-z][\w-]*)?\b)/gi,
  )
    .filter((hit) => !written.some(({ start, end }) => start <= hit.start && hit.start < end))
    .map(({ start, end, match: [text] }): AdrReference => {
      const path = text.endsWith('.md') ? pathOf(file, text) : undefined;
      // A bare file name may be from the root or from this folder, so its number is the surer guide.
      return { start, end, number: path ? referenceTo(path).number : Number.parseInt(text, 10) };
    })
    .filter(({ number }) => number !== undefined);
  const gap = (start: number, end: number): string => subPassage(passage, { start, end }).text;
  const isLeading = bare[0] && /^[\s:|"'`*[-]*$/.test(gap(passage.start, bare[0].start));
  const all = [...written, ...(isLeading ? bare : [])].sort((a, b) => a.start - b.start);
  const joint = isField ? /^\W*$/ : /^[ ,*`]*(?:(?:and|&)[ *`]*)?$/;
  return takeUntil(
    all,
    (each, index) => index > 0 && !joint.test(gap(all[index - 1]?.end ?? 0, each.start)),
  );
}
