/** Safe as an element's text, and inside a quoted attribute. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Text that is safe to show as HTML. Only `html` makes it. */
export class Html {
  constructor(readonly source: string) {}
}

type Piece = Html | readonly Html[] | string | number;

/** A template whose plain values are escaped, so that users' text always stays text. */
export function html(literals: TemplateStringsArray, ...pieces: Piece[]): Html {
  const sourceOf = (piece: Piece): string =>
    typeof piece === 'object'
      ? [piece]
          .flat()
          .map(({ source }) => source)
          .join('')
      : escapeHtml(String(piece));
  return new Html(String.raw({ raw: literals }, ...pieces.map(sourceOf)));
}
