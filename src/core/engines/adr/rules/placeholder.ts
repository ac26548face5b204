import { uniqueBy } from '../../../collections';
import { reportAt } from '../../../findings/rule';
import { blocksOf, isOwnWords } from '../../../markdown/blocks';
import { frontMatterOf } from '../../../markdown/frontMatter';
import { find, findAll, proseOf } from '../../../markdown/prose';
import { replace } from '../../../text/edit';
import type { AdrRule } from './adrRule';

const BRACKETED = /\{[^{}\n]{1,400}\}|\[[^[\]\n]{1,400}\](?![([:])/g;
const TEMPLATE_WORDS =
  /^.(?:short title|(?:title|name) of (?:other )?option|(?:decision )?driver \d|option \d.$|justification|argument [a-z].$|(?:positive|negative) consequence|describe |e\.g\., |example \||list everyone|YYYY-MM-DD|you might want|link (?:type|to ADR)|proposed \||draft \|)/i;
/** The first words of the prompts that adr-tools puts under each heading. */
const TOOL_PROMPT =
  /^(?:The issue motivating this|The change that we're proposing|What becomes easier or more difficult|What is the (?:issue|change) that we're).*|^(?:TODO|TBD)[^\w:]*$/;

export function isPlaceholder(value: string): boolean {
  return /^["']?(?:\{.*\}|\[[^\]]*\]|YYYY.*|STATUS|DATE|TBD|TODO|<[^<>]*>)["']?$/.test(value);
}

export const placeholder: AdrRule = {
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
        ? reportAt(
            file,
            span,
            'This is a placeholder from the template. Replace it with your own text, or delete it.',
          )
        : reportAt(file, span, "The template's braces are still around this value.", {
            fix: { title: 'Remove the braces', edits: [replace(file, span, filled)] },
          });
    });
  },
};
