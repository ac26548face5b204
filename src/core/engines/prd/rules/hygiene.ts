/** D4: is structure carried by headings and links, and is each paragraph one line? */

import { countLeading } from '../../../collections';
import type { Block } from '../../../markdown/blocks';
import { anchorOf } from '../../../markdown/plainText';
import { find, findAll, subPassage, wordsOf, type Hit } from '../../../markdown/prose';
import { withoutSuppressions } from '../../../markdown/readable';
import { isFootnoteBlock } from '../../../specs/prd/footnotes';
import { anyPhrase } from '../../../specs/prd/patterns';
import type { Prd } from '../../../specs/prd/prd';
import { replace } from '../../../text/edit';
import type { PrdText } from '../inputs/context';
import { fixWith, MINOR, needsEnglish, quote, report, type TextRule } from './prdRule';

const appliesTo = ({ prd }: PrdText): boolean => prd.template.formatHygiene;

function bodyParagraphs(prd: Prd): Block[] {
  return prd.blocks.filter(
    (block) =>
      block.kind === 'paragraph' &&
      block.depth === 0 &&
      !isFootnoteBlock(block) &&
      prd.file.lineAt(block.start).start === block.start,
  );
}

/** A line that begins with a label, an id, a list mark, a symbol or a footnote is meant to be one. */
const OWN_LINE =
  /^(?:[*_]{1,2}[^*_\n]{1,40}(?::[*_]|[*_]{1,2} ?[:—(*])|\*\*[^*\n]+\*\*$|\p{Lu}[\p{L}\d /&-]{0,30}:(?:\s|$)|[\w-]{1,30}: |\(?(?:\d+(?:\.\d+)*[.):]|[a-z][.)]|\d+(?:\.\d+)+) |\[?!\[|\[\^?[^\]]+\]:|[<|>•–—→├└│]|\p{Extended_Pictographic})/u;

/** Containers, admonitions, formulas and template tags, whose lines mean something to other tools. */
const EXTENSION = /^(?::::|!!!|\?\?\?|\$\$|\{[%{]|: )/m;
const SHORTEST_WRAPPED_LINE = 30;
/** A wrapped PRD loses no more than this, as wrapping is one setting of an editor. */
const MOST_WRAP_COST = 0.1;

/** The line breaks that only wrap the text. There are none unless one of them splits a sentence. */
function wrapsIn(block: Block): Hit[] {
  if (EXTENSION.test(block.text)) return [];
  const lines = block.text.split('\n');
  const width = Math.max(...lines.slice(0, -1).map(({ length }) => length));
  const breaks = findAll(block, /\n[ \t]*/g)
    .map((hit, index) => ({
      hit,
      before: lines[index] ?? '',
      after: lines[index + 1]?.trim() ?? '',
    }))
    .filter(
      ({ before, after }) =>
        !/(?: {2}|\\|>)$/.test(before) &&
        !OWN_LINE.test(after) &&
        !/^\*\*[^*]+\*\*:?$/.test(before),
    );
  const splitsSentence = ({ before, after }: { before: string; after: string }): boolean =>
    before.length >= SHORTEST_WRAPPED_LINE &&
    /[\p{Ll}\p{Lu}\d,;)`*—] ?$/u.test(before) &&
    (/^\p{Ll}/u.test(after) || /\b(?:the|an?|of|to|and|or|in|for|with|by) ?$/.test(before));
  if (!breaks.some(splitsSentence)) return [];
  // After a line with room for the next word, the author broke the line and not the editor.
  const isFull = ({ before, after }: { before: string; after: string }): boolean =>
    before.length + 1 + after.search(/\s|$/) >= width * 0.85;
  return breaks.filter((each) => splitsSentence(each) || isFull(each)).map(({ hit }) => hit);
}

const hardWrap: TextRule = {
  id: 'prd/hard-wrap',
  hasSafeFix: true,
  dimension: 'D4',
  severity: MINOR,
  summary: 'A body paragraph is hard-wrapped.',
  advice:
    'Keep a paragraph on one line, so that a diff shows which sentence changed. Turn this rule off if a formatter wraps your lines.',
  appliesTo,
  check({ prd }) {
    const wrapped = bodyParagraphs(prd)
      .map((block) => {
        const text = withoutSuppressions(prd.file.slice(block));
        return {
          block,
          wraps: wrapsIn({ ...block, text }),
          hasComment: text.length < block.text.length,
        };
      })
      .filter(({ wraps }) => wraps.length > 0);
    return wrapped.map(({ block, wraps, hasComment }) => {
      const joins = wraps.map((wrap) =>
        replace(prd.file, wrap, prd.file.text[wrap.start - 1] === ' ' ? '' : ' '),
      );
      const firstLine = subPassage(block, {
        start: block.start,
        end: wraps[0]?.start ?? block.end,
      });
      const lastWord = find(firstLine, /\S{1,40} ?$/) ?? block;
      return report(prd, lastWord, 'This paragraph is hard-wrapped.', 'Put it on one line.', {
        // Joining the lines would change which of them a suppression stands on.
        ...(!hasComment && fixWith('Unwrap the paragraph', ...joins)),
        cost: Math.min(0.02, MOST_WRAP_COST / wrapped.length),
        habit: 'wrapping',
      });
    });
  },
};

const LONGEST_HEADING_WORDS = 8;
const WARNING_SIGN = /^[⚠🚫⛔❗]/u;

const boldHeading: TextRule = {
  id: 'prd/bold-heading',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A bold line stands in for a heading.',
  advice: 'Make it a heading, so that it can be linked to and shows in outlines.',
  appliesTo,
  check: ({ prd }) =>
    bodyParagraphs(prd).flatMap((block) => {
      const title = /^(\*\*|__)([^*_\n]{1,80}(?<![.:!?;,。：]))\1$/.exec(block.text)?.[2];
      // The template's own UX section has such a line, and "**Status: draft**" is a field.
      if (
        title === undefined ||
        /: /.test(title) ||
        WARNING_SIGN.test(title) ||
        prd.sectionAt(block)?.entry?.role === 'experience'
      )
        return [];
      const above = prd.blocks.findLast(({ kind, end }) => kind === 'heading' && end < block.start);
      const next = prd.blocks[countLeading(prd.blocks, ({ start }) => start < block.end)];
      // A subtitle, a slogan or a closing line heads nothing.
      const headsNothing = !next || next.kind === 'heading' || next.kind === 'rule';
      const isSubtitle = prd.blocks[1] === block && above?.depth === 1;
      if (headsNothing || isSubtitle || wordsOf(title).length > LONGEST_HEADING_WORDS) return [];
      const marks = '#'.repeat(Math.min(6, Math.max(3, (above?.depth ?? 1) + 1)));
      return report(
        prd,
        block,
        `${quote(prd, block)} is bold text used as a heading.`,
        `Make it a "${marks}" heading.`,
        {
          ...fixWith('Turn into a heading', replace(prd.file, block, `${marks} ${title}`)),
          habit: 'bold',
        },
      );
    }),
};

const REFERENCE_LEAD_IN = /(?:\b[Ss]ee(?: also)?(?: the)?|\b[Ss]ection|§)[\s"“]*$/;
const LONGEST_LABEL = 300;

function isInsideBrackets({ file }: Prd, { start }: Hit): boolean {
  const before = file.slice({ start: Math.max(0, start - LONGEST_LABEL), end: start });
  return before.lastIndexOf('[') > Math.max(before.lastIndexOf(']'), before.lastIndexOf('\n\n'));
}

const unlinkedReference: TextRule = {
  id: 'prd/unlinked-reference',
  hasSafeFix: true,
  dimension: 'D4',
  severity: MINOR,
  summary: 'Another section is referred to without a link.',
  advice: "Link to the section's anchor.",
  appliesTo,
  needs: needsEnglish,
  check({ prd }) {
    const passages = prd.prose(
      prd.blocks.filter(({ kind, text }) => kind !== 'heading' && /\bsee\b|section|§/i.test(text)),
    );
    return prd.sections
      .filter(({ name }) => /\p{L}/u.test(name))
      .flatMap(({ name, heading }) =>
        passages.flatMap((passage) =>
          findAll(passage, anyPhrase([name], 'g')).flatMap((hit) => {
            const before = passage.text.slice(Math.max(0, hit.match.index - 20), hit.match.index);
            const after = passage.text.slice(hit.end - passage.start);
            const isReference = REFERENCE_LEAD_IN.test(before) || /^["”\s]*section\b/.test(after);
            if (!isReference || isInsideBrackets(prd, hit)) return [];
            const link = `[${prd.file.slice(hit)}](#${anchorOf(heading.text)})`;
            return report(
              prd,
              hit,
              `"${name}" is referred to without a link.`,
              `Write it as ${link}.`,
              fixWith('Link to the section', replace(prd.file, hit, link)),
            );
          }),
        ),
      );
  },
};

export const hygieneRules = [hardWrap, boldHeading, unlinkedReference];
