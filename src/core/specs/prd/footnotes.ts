import type { Block } from '../../markdown/blocks';
import { findAll, subPassage, type Passage } from '../../markdown/prose';
import type { Span } from '../../text/position';

export interface Footnote extends Passage {
  readonly name: string;
  /** The `[^name]` that opens it. */
  readonly label: Span;
  /** The footnote's links or, if it has none, any text that looks like a path. */
  readonly targets: readonly Passage[];
}

const DEFINITION = /^ *(\[\^([^\]\s]+)\]):/gm;
const LINK = /(?<=\]\()[^()\s]+|\b(?:[a-z][a-z\d+]*:\/\/|mailto:)[^\s<>()[\]`]+/gi;
/** A slash alone is not enough: "A/B test" is no path. */
const PATH =
  /(?<=^|[\s(<`"'])(?:[~.]{0,2}[\\/][\w.-][\w./\\-]*|[A-Za-z]:\\\S+|\.[\w-]+[\\/][\w./\\-]*|[\w.-]+[\\/](?:[\w./\\-]*(?:\.\w+|\/))?|[\w-]+\.(?:md|txt|log|csv|json|pdf|docx?|xlsx?))(?=$|[\s)>`"',;#]|\.(?:\s|$))/g;

export function isFootnoteBlock({ kind, text }: Block): boolean {
  return kind === 'paragraph' && /^\[[^\]]+\]:/.test(text);
}

export function readFootnotes(blocks: readonly Block[]): Footnote[] {
  return blocks
    .filter(({ kind, text }) => kind === 'paragraph' && text.includes('[^'))
    .flatMap((block) =>
      findAll(block, DEFINITION).map(({ start, end, match }, index, all) => {
        const whole = subPassage(block, {
          start,
          end: (all[index + 1]?.start ?? block.end + 1) - 1,
        });
        const body = subPassage(whole, { start: end, end: whole.end });
        const links = findAll(body, LINK);
        const targets = (links.length > 0 ? links : findAll(body, PATH)).map((hit) =>
          subPassage(body, hit),
        );
        return { ...whole, name: match[2] ?? '', label: { start, end: end - 1 }, targets };
      }),
    );
}
