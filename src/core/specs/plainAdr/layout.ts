/** The parts of an ADR, under the names that teams give them, and the format that they add up to. */

import { only } from '../../collections';
import { blocksOf } from '../../markdown/blocks';
import { labelsIn } from '../../markdown/labels';
import { sectionsOf, sectionsTitled, type Section } from '../../markdown/sections';
import { memoize } from '../../memoize';
import type { SourceFile } from '../../text/sourceFile';
import { readFact } from './facts';
import { nameOf } from './names';

/** log4brains has MADR's layout, but names files by date. `own` is a layout that the team made. */
export type AdrFormat = 'nygard' | 'madr' | 'log4brains' | 'own';

export const CONTEXT = /\b(?:context|problems?|background|motivation|situation)\b|^(?:why|issue)$/i;
export const OPTIONS = /\b(?:options?|alternatives?|solutions|approaches|candidates|choices)\b/i;
export const CONSEQUENCES =
  /\b(?:cons[a-z]{0,2}[qc]uen[a-z]{1,4}|implications?|impacts?|trade-?offs?|drawbacks|downsides|pros (?:and|&|\/) cons)\b|^(?:results?|effects|considerations|benefits|positives?|negatives?|risks\b.*)$/i;
const NAMED_DECISION =
  /^decisions?\b(?![ -](?:drivers?|makers?|date|criteri|factors?|log|status|record))|\b(?:outcome|decisions?)$/i;
const OTHER_DECISION =
  /^(?:the |our )?(?:proposal|solution|resolution|recommendation|conclusion)$|^(?:propos|preferr|chosen|select|recommend|adopt)\w* (?:option|solution|approach|design|change|alternative)s?\b/i;
export const DECISION = new RegExp(`${NAMED_DECISION.source}|${OTHER_DECISION.source}`, 'i');

/** Headings that belong to a template, and so are no title and hold no decision of their own. */
export const USUAL_HEADING =
  /^(?:status|date|metadata|context(?: and problem statement)?|background|decision(?: drivers| outcome)?|(?:considered )?(?:options|alternatives)(?: considered)?|(?:positive |negative )?consequences|confirmation|validation|pros and cons of the options|more information|links|references|notes|related(?: \w+)?|open questions|authors?|reviewers|approvers|deciders|table of contents)$/i;

/** The ADR format that the file's headings indicate, or undefined. */
export const formatOf = memoize((file: SourceFile): AdrFormat | undefined => {
  const has = (pattern: RegExp): boolean => sectionNamed(file, pattern) !== undefined;
  const parts = [CONTEXT, DECISION, CONSEQUENCES].filter(has).length;
  const isNygard = parts === 3 || (parts === 2 && readFact(file, 'status') !== undefined);
  const isMadr =
    has(/^decision outcome$/i) ||
    (has(/^context and problem statement$/i) && (has(OPTIONS) || parts < 3));
  const format = isMadr ? 'madr' : isNygard ? 'nygard' : undefined;
  return format && nameOf(file.path).isDated ? 'log4brains' : format;
});

/** Proposals and design notes have much the same parts, but no heading that says "decision". */
export function namesDecision(file: SourceFile): boolean {
  return sectionNamed(file, NAMED_DECISION) !== undefined;
}

export function sectionNamed(file: SourceFile, pattern: RegExp): Section | undefined {
  const title = titleSectionOf(file);
  return sectionsTitled(file, pattern).find(({ heading }) => heading !== title?.heading);
}

/** A short record may give a part as a line, such as "**Decision:** We heat them". */
export function hasPart(file: SourceFile, pattern: RegExp): boolean {
  return (
    sectionNamed(file, pattern) !== undefined ||
    labelsIn(blocksOf(file), { maxKeyLength: 30 }).some(
      // "Chosen option:" gives the decision, and lists no options.
      ({ key }) => pattern.test(key) && (pattern === DECISION || !DECISION.test(key)),
    )
  );
}

/** The one level-1 heading, or else a first heading that is none of a template's. */
export function titleSectionOf(file: SourceFile): Section | undefined {
  // Front matter that lacks its opening `---` parses as a heading above the title.
  const opening = sectionsOf(file).slice(0, 2);
  const first = opening.find(({ heading }) => heading.depth === 1) ?? opening[0];
  const topLevel = sectionsOf(file).filter(({ heading }) => heading.depth === 1);
  return first && (first === only(topLevel) || !USUAL_HEADING.test(first.title))
    ? first
    : undefined;
}
