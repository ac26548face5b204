import { unique, uniqueBy } from '../../../collections';
import { reportAt, type Report } from '../../../findings/rule';
import { blocksOf, isOwnWords, isProse } from '../../../markdown/blocks';
import { frontMatterOf } from '../../../markdown/frontMatter';
import { plainText, withoutComments } from '../../../markdown/plainText';
import { find, findAll, proseOf, wordsOf } from '../../../markdown/prose';
import { readable } from '../../../markdown/readable';
import { blocksUnder, sectionsOf, type Section } from '../../../markdown/sections';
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
import { insertParagraphs, replace } from '../../../text/edit';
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
      if (hasPart(file, pattern) || ([DECISION, OPTIONS].includes(pattern) && hasOwnSection(file)))
        return [];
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

/** A section after the context that is named for its subject, and so may hold the options or the decision. */
function hasOwnSection(file: SourceFile): boolean {
  const context = sectionNamed(file, CONTEXT)?.heading ?? titleSectionOf(file)?.heading;
  return sectionsOf(file).some(
    (section) =>
      section.heading.start > (context?.start ?? 0) &&
      section.heading.depth <= Math.max(2, context?.depth ?? 0) &&
      ![USUAL_HEADING, CONTEXT, OPTIONS, CONSEQUENCES].some((each) => each.test(section.title)) &&
      !isEmpty(section),
  );
}

/** Headings that carry on the section above, even when they are written at its level. */
const SUBHEADING =
  /^(?:positive|negative|neutral|good|bad|pros|cons|option|alternative \w$|chosen)/i;

function isEmpty({ blocks }: Section): boolean {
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

/** A format that requires no section would otherwise pass a file with only a title. */
function emptyRecord(adr: PlainAdr): Report[] {
  const { file, format, heading } = adr;
  if (format !== 'own' || !blocksOf(file).every((block) => block === heading)) return [];
  return [reportAt(file, titleSpan(adr), 'This ADR has no text. Write the decision.')];
}

function emptySections(file: SourceFile): Report[] {
  return (
    sectionsOf(file)
      // Subheadings count as content: Considered Options may list its options that way.
      .filter(
        (section, index, all) =>
          TEMPLATE_SECTION.test(section.title) &&
          (!SUBHEADING.test(all[index + 1]?.title ?? '') || SUBHEADING.test(section.title)) &&
          isEmpty(section) &&
          !section.blocks.some(({ kind }) => kind === 'heading'),
      )
      .map(({ heading, title }) =>
        reportAt(file, heading, `"${title}" is empty. Write it, or take it out if it is optional.`),
      )
  );
}

const BRACKETED = /\{[^{}\n]{1,400}\}|\[[^[\]\n]{1,400}\](?![([:])/g;
const TEMPLATE_WORDS =
  /^.(?:short title|(?:title|name) of (?:other )?option|(?:decision )?driver \d|option \d.$|justification|argument [a-z].$|(?:positive|negative) consequence|describe |e\.g\., |example \||list everyone|YYYY-MM-DD|you might want|link (?:type|to ADR)|proposed \||draft \|)/i;
/** The first words of the prompts that adr-tools puts under each heading. */
const TOOL_PROMPT =
  /^(?:The issue motivating this|The change that we're proposing|What becomes easier or more difficult|What is the (?:issue|change) that we're).*|^(?:TODO|TBD)\W*$/;

export function isPlaceholder(value: string): boolean {
  return /^["']?(?:\{.*\}|\[[^\]]*\]|YYYY.*|STATUS|DATE|TBD|TODO|<[^<>]*>)["']?$/.test(value);
}

const placeholder: AdrRule = {
  id: 'adr/placeholder',
  hasSafeFix: true,
  severity: 'warning',
  summary: "Some of the template's own text was left in.",
  advice: "Replace the template's text with your own, or take it out.",
  check({ adr: { file, status, date } }) {
    const inFrontMatter = [...frontMatterOf(file).fields.values()].flatMap(
      ({ span }) =>
        find({ ...span, text: file.slice(span) }, /(?<=: {1,20}["']?)\{[^{}:]+\}/) ?? [],
    );
    const inHeader = [status, date].flatMap((fact) =>
      fact && isPlaceholder(fact.text) ? (find(fact, /[^"']+/) ?? []) : [],
    );
    const inProse = blocksOf(file)
      .filter(isOwnWords)
      .flatMap((block) => [
        ...findAll(proseOf(block), BRACKETED).filter(
          ({ match: [text], end }) => TEMPLATE_WORDS.test(text) && file.text[end] !== '(',
        ),
        ...(block.kind === 'paragraph' ? [find(block, TOOL_PROMPT) ?? []].flat() : []),
      ]);
    const spans = uniqueBy([...inHeader, ...inFrontMatter, ...inProse], ({ start }) => start);
    return spans.map((span) => {
      const text = file.slice(span);
      // `{proposed}` was filled in, and only its braces were forgotten.
      const filled =
        inProse.includes(span) || TEMPLATE_WORDS.test(text)
          ? undefined
          : /^\{([^|]+)\}$/.exec(text)?.[1];
      return filled === undefined
        ? reportAt(file, span, 'This is a placeholder from the template. Write it, or take it out.')
        : reportAt(file, span, "The template's braces are still around this value.", {
            fix: { title: 'Remove the braces', edits: [replace(file, span, filled)] },
          });
    });
  },
};

const CHOSEN = /\bChosen option[*_:]*\s+(?:["“]([^"”\n]+)["”]|\*\*([^*\n]+)\*\*|(option \w+))/di;
const MIN_SHARED_WORD_RATIO = 0.6;

const chosenOption: AdrRule = {
  id: 'adr/chosen-option',
  severity: 'warning',
  summary: 'The chosen option is not among the considered ones.',
  advice:
    'List the chosen option with the others, so that a reader can see what it was weighed against.',
  *check({ adr: { file } }) {
    const considered = sectionNamed(file, /^considered options$/i);
    if (!considered || isEmpty(considered)) return;
    // An ADR with several decisions may list options outside Considered Options.
    const outcome = new Set(blocksUnder(file, /\boutcomes?$/i));
    const labels = blocksOf(file).filter((block) =>
      block.kind === 'heading'
        ? block.depth > 2 && !outcome.has(block)
        : block.kind !== 'code' && /^\W*option \w+\b/i.test(block.text),
    );
    const listed = blocksUnder(file, OPTIONS).filter(
      ({ kind, text }) => kind !== 'code' && !CHOSEN.test(text),
    );
    // Blocks exclude list numbers, so search whole lines.
    const options = unique([...listed, ...labels]).map(({ start, end }) =>
      plainText(readable(file).slice({ start: file.lineAt(start).start, end })),
    );
    for (const block of blocksOf(file).filter(isProse)) {
      const hit = find(block, CHOSEN);
      const [from = 0, to = 0] = hit?.match.indices?.slice(1).find(Boolean) ?? [];
      const span = { start: block.start + from, end: block.start + to };
      const chosen = plainText(file.slice(span));
      if (!hit || isPlaceholder(chosen)) continue;
      if (isAmong(chosen, options)) continue;
      yield reportAt(
        file,
        span,
        `"${chosen}" is not among the considered options. Add it there, or name one of them.`,
        {
          related: [
            { location: file.locate(considered.heading), message: 'The considered options' },
          ],
        },
      );
    }
  },
};

/** Matches by label or by most of the words, because the outcome often rewords the option. */
function isAmong(chosen: string, options: readonly string[]): boolean {
  const [, label, rest = chosen] = /^(?:option )?(\d+|[A-Z])\b[\s.:)—–-]*(.*)/i.exec(chosen) ?? [];
  const bullets = options.filter((option) => /^(?:[-*+]|\d+\.) /.test(option)).length;
  const labelled = new RegExp(
    String.raw`^[#\s*+-]*(?:option )?${label}\b|\boption ${label}\b`,
    'i',
  );
  if (
    label !== undefined &&
    (options.some((option) => labelled.test(option)) || (rest === '' && Number(label) <= bullets))
  )
    return true;
  const stems = (text: string): string[] =>
    wordsOf(text)
      .filter((word) => !/^(?:the|an?|use|using|with|and|to|of|in|for)$/.test(word))
      .map((word) => word.slice(0, 6));
  const wanted = stems(rest);
  return options.map(stems).some((words) => {
    const shared = wanted.filter((word) => words.includes(word)).length;
    return shared > 0 && shared >= MIN_SHARED_WORD_RATIO * Math.min(wanted.length, words.length);
  });
}

export const sectionRules = [missingSection, emptySection, placeholder, chosenOption];
