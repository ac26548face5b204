import { lineNumber, type Location } from '../../core/text/position';
import { oneLine } from '../../core/text/wording';
import type { Session } from '../session';

/** Text that is safe to show as markdown. Only `md` and the helpers here make it. */
export class Markdown {
  constructor(readonly source: string) {}
}

type Piece = Markdown | string | number;

/** A template whose plain values are escaped, so that users' text always stays text. */
export function md(literals: TemplateStringsArray, ...pieces: Piece[]): Markdown {
  return new Markdown(String.raw({ raw: literals }, ...pieces.map(sourceOf)));
}

export function link(session: Session, label: Piece, location: Location): Markdown {
  return new Markdown(
    `[${sourceOf(label)}](${session.uriOf(location.path)}#L${lineNumber(location)})`,
  );
}

/** A backtick could end the span early, so any in the text are dropped. */
export function code(text: string): Markdown {
  return new Markdown(`\`${oneLine(text).replaceAll('`', '')}\``);
}

export function paragraphs(parts: readonly (Piece | false | undefined)[]): Markdown {
  const present = parts.filter((part) => part !== false && part !== undefined);
  return new Markdown(present.map(sourceOf).filter(Boolean).join('\n\n'));
}

const MAX_BULLETS = 12;

export function bullets(items: readonly Piece[]): Markdown {
  const hidden = items.length - MAX_BULLETS;
  const shown = hidden > 1 ? [...items.slice(0, MAX_BULLETS), `and ${hidden} more`] : items;
  return new Markdown(shown.map((item) => `- ${sourceOf(item)}`).join('\n'));
}

function sourceOf(piece: Piece): string {
  if (piece instanceof Markdown) return piece.source;
  return oneLine(String(piece)).replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

export function inline(items: readonly Piece[]): Markdown {
  return new Markdown(items.map(sourceOf).join(', '));
}
