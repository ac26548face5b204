/** D4: is structure carried by headings and links, and is each paragraph one line? */

import type { Block } from '../../../markdown/blocks';
import { anchorOf } from '../../../markdown/plainText';
import { find, findAll, type Hit } from '../../../markdown/prose';
import { isFootnoteBlock } from '../../../specs/prd/footnotes';
import { anyPhrase } from '../../../specs/prd/patterns';
import type { Prd } from '../../../specs/prd/prd';
import { replace } from '../../../text/edit';
import type { PrdContext } from '../inputs/context';
import { fixWith, MINOR, needsEnglish, quote, report, type PrdRule } from './prdRule';

const appliesTo = ({ prd }: PrdContext): boolean => prd.template.formatHygiene;

function bodyParagraphs(prd: Prd): Block[] {
  return prd.blocks.filter(
    (block) =>
      block.kind === 'paragraph' &&
      block.depth === 0 &&
      !isFootnoteBlock(block) &&
      prd.file.text[block.start - 1] !== ' ',
  );
}

/** A line that begins with a label, an id, a badge or a footnote is a deliberate line break. */
const OWN_LINE =
  /^(?:[*_]{1,2}[^*_\n]{1,40}(?::[*_]|[*_]{1,2} ?[:—(*])|\*\*[^*\n]+\*\*$|N?FR-?\d+:|\[?!\[|\[\^[^\]]+\]:|<|\|)/;

/** Containers, admonitions, formulas and template tags, whose lines mean something to other tools. */
const EXTENSION = /^(?::::|!!!|\?\?\?|\$\$|\{[%{]|: )/m;

/** The line breaks that only wrap the text. */
function wrapsIn(block: Block): Hit[] {
  if (EXTENSION.test(block.text)) return [];
  const lines = block.text.split('\n');
  return findAll(block, /\n[ \t]*/g).filter((_, index) => {
    const [before = '', after = ''] = lines.slice(index, index + 2);
    return (
      !/(?: {2}|\\|>)$/.test(before) &&
      !OWN_LINE.test(after.trimStart()) &&
      !/^\*\*[^*]+\*\*:?$/.test(before)
    );
  });
}

const hardWrap: PrdRule = {
  id: 'prd/hard-wrap',
  hasSafeFix: true,
  dimension: 'D4',
  severity: MINOR,
  summary: 'A body paragraph is hard-wrapped.',
  advice:
    'Keep a paragraph on one line, so that a diff shows which sentence changed. Turn this rule off if a formatter wraps your lines.',
  appliesTo,
  check: ({ prd }) =>
    bodyParagraphs(prd).flatMap((block) => {
      const wraps = wrapsIn(block);
      const [first] = wraps;
      if (!first) return [];
      const joins = wraps.map((wrap) =>
        replace(prd.file, wrap, prd.file.text[wrap.start - 1] === ' ' ? '' : ' '),
      );
      const lastWord =
        find({ ...block, text: block.text.slice(0, first.start - block.start) }, /\S{1,40} ?$/) ??
        block;
      return report(prd, lastWord, 'This paragraph is hard-wrapped.', 'Put it on one line.', {
        ...fixWith('Unwrap the paragraph', ...joins),
        cost: 0.02,
      });
    }),
};

const boldHeading: PrdRule = {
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
        prd.sectionAt(block)?.entry?.role === 'experience'
      )
        return [];
      const above = prd.blocks.findLast(({ kind, end }) => kind === 'heading' && end < block.start);
      const marks = '#'.repeat(Math.min(6, Math.max(3, (above?.depth ?? 1) + 1)));
      return report(
        prd,
        block,
        `${quote(prd, block)} is bold text used as a heading.`,
        `Make it a "${marks}" heading.`,
        fixWith('Turn into a heading', replace(prd.file, block, `${marks} ${title}`)),
      );
    }),
};

const REFERENCE_LEAD_IN = /(?:\b[Ss]ee(?: also)?(?: the)?|\b[Ss]ection|§)[\s"“]*$/;
const LONGEST_LABEL = 300;

function isInsideBrackets({ file }: Prd, { start }: Hit): boolean {
  const before = file.slice({ start: Math.max(0, start - LONGEST_LABEL), end: start });
  return before.lastIndexOf('[') > Math.max(before.lastIndexOf(']'), before.lastIndexOf('\n\n'));
}

const unlinkedReference: PrdRule = {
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
