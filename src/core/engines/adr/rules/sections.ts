import { takeUntil } from '../../../collections';
import { reportAt, type Report } from '../../../findings/rule';
import { blocksOf } from '../../../markdown/blocks';
import { parseLabel } from '../../../markdown/labels';
import { plainText, withoutComments } from '../../../markdown/plainText';
import { wordsOf } from '../../../markdown/prose';
import { sectionsOf, type Section } from '../../../markdown/sections';
import {
  CONSEQUENCES,
  CONTEXT,
  DECISION,
  hasPart,
  OPTIONS,
  sectionNamed,
  titleSectionOf,
  USUAL_HEADING,
  type AdrFormat,
} from '../../../specs/plainAdr/layout';
import { titleSpan, type PlainAdr } from '../../../specs/plainAdr/plainAdr';
import { insertParagraphs } from '../../../text/edit';
import type { SourceFile } from '../../../text/sourceFile';
import { isHabit, type AdrRule } from './adrRule';

/** In document order. Any heading that matches the pattern counts as that section. */
export const REQUIRED_SECTIONS: Readonly<
  Record<AdrFormat, readonly (readonly [name: string, pattern: RegExp])[]>
> = {
  nygard: [
    ['Context', CONTEXT],
    ['Decision', DECISION],
    ['Consequences', CONSEQUENCES],
  ],
  madr: [
    ['Context and Problem Statement', CONTEXT],
    ['Considered Options', OPTIONS],
    ['Decision Outcome', DECISION],
  ],
  log4brains: [],
  own: [],
};

const TEMPLATE_SECTION =
  /^(?:context(?: and problem statement)?|decision(?: drivers| outcome)?|considered options|(?:positive |negative )?consequences|confirmation|validation|pros and cons of the options|more information)$/i;

const missingSection: AdrRule = {
  id: 'adr/missing-section',
  severity: 'warning',
  summary: 'An ADR lacks a section that its format requires.',
  advice: 'Add the section. A heading in your own words counts if it is about the same thing.',
  check: (subject) =>
    REQUIRED_SECTIONS[subject.adr.format].flatMap(([name, pattern], index, all) => {
      const { adr } = subject;
      const { file } = adr;
      if (hasPart(file, pattern) || mayBeElsewhere(file, pattern)) return [];
      if (isHabit(subject, `no ${name}`, (each) => !hasPart(each.file, pattern))) return [];
      const next = all
        .slice(index + 1)
        .map(([, later]) => sectionNamed(file, later))
        .find(Boolean);
      const edits = [insertParagraphs(file, next?.heading.start, `## ${name}`)];
      return reportAt(file, titleSpan(adr), `This ADR has no "${name}" section.`, {
        fix: { title: `Add "${name}"`, edits },
      });
    }),
};

const FEWEST_OPENING_WORDS = 20;

/** A section that is named for its subject may hold the part, and so may the opening lines. */
function mayBeElsewhere(file: SourceFile, part: RegExp): boolean {
  if (part === CONSEQUENCES) return false;
  const title = titleSectionOf(file);
  const parts = [CONTEXT, OPTIONS, DECISION, CONSEQUENCES];
  const consequences = sectionNamed(file, CONSEQUENCES)?.blocks ?? [];
  const hasOwnSection = sectionsOf(file).some(
    (section) =>
      section !== title &&
      !consequences.includes(section.heading) &&
      ![USUAL_HEADING, ...parts].some((each) => each.test(section.topic)) &&
      !isEmpty(section),
  );
  if (hasOwnSection || part !== CONTEXT) return hasOwnSection;
  const opening = takeUntil(title?.blocks ?? [], ({ kind }) => kind === 'heading').filter(
    ({ kind, text }) => kind === 'paragraph' && !parseLabel(text, { maxKeyLength: 30 }),
  );
  return opening.flatMap(({ text }) => wordsOf(text)).length >= FEWEST_OPENING_WORDS;
}

/** Headings that carry on the section above, even when they are written at its level. */
const SUBHEADING =
  /^(?:positive|negative|neutral|good|bad|pros\b|cons\b|option|alternative \w$|chosen)/i;

export function isEmpty({ blocks }: Section): boolean {
  return blocks.every(
    ({ kind, text }) =>
      kind === 'heading' || kind === 'rule' || withoutComments(text).trim() === '',
  );
}

const emptySection: AdrRule = {
  id: 'adr/empty-section',
  severity: 'warning',
  summary: "One of the format's own sections has nothing in it.",
  advice: 'Write the section, or take it out if the format does not require it.',
  check: ({ adr }) => [...emptyRecord(adr), ...emptySections(adr.file)],
};

/** A line that only dates the record, gives its status, or promises text for later. */
const SAYS_NOTHING =
  /^(?:(?:status|date): .{0,30}|(?:work )?in progress|wip|draft|stub|placeholder|coming soon|to be written|)[.…]*$/i;

/** A format that requires no section would otherwise pass a file with little but a title. */
function emptyRecord(adr: PlainAdr): Report[] {
  const { file, format, heading } = adr;
  const lines = blocksOf(file).flatMap((block) =>
    block === heading ? [] : block.text.split('\n'),
  );
  if (format !== 'own' || !lines.every((line) => SAYS_NOTHING.test(plainText(line)))) return [];
  return [reportAt(file, titleSpan(adr), 'This ADR has no text. Write the decision.')];
}

function emptySections(file: SourceFile): Report[] {
  return (
    sectionsOf(file)
      // Subheadings count as content: Considered Options may list its options that way.
      .filter(
        (section, index, all) =>
          TEMPLATE_SECTION.test(section.topic) &&
          (!SUBHEADING.test(all[index + 1]?.title ?? '') || SUBHEADING.test(section.title)) &&
          isEmpty(section) &&
          !section.blocks.some(({ kind }) => kind === 'heading'),
      )
      .map(({ heading, title }) =>
        reportAt(file, heading, `"${title}" is empty. Write it, or take it out if it is optional.`),
      )
  );
}

export const sectionRules = [missingSection, emptySection];
