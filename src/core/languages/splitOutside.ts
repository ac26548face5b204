/** Splits a list at the separators that are outside all brackets and quotes. */
export function splitOutside(text: string, separator = ','): string[] {
  const pieces: string[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: token, index } of text.matchAll(
    /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\&>,]){0,500}'|[-=]>| [<>]=? |[[\](){}<>,|]/g,
  )) {
    if ('([{<'.includes(token)) depth++;
    else if (')]}>'.includes(token)) depth--;
    else if (token === separator && depth === 0) {
      pieces.push(text.slice(from, index));
      from = index + 1;
    }
  }
  return [...pieces, text.slice(from)].map((piece) => piece.trim()).filter(Boolean);
}
