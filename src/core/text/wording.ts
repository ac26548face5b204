/** "1 test", "2 tests". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Turns every match of a global pattern into spaces, so that no offset moves. */
export function blankOut(text: string, pattern: RegExp): string {
  return text.replace(pattern, (match) => ' '.repeat(match.length));
}

/** The day in UTC, as 2026-03-02. */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** Groups of lines with a blank line between them. Empty groups are left out. */
export function joinParagraphs(paragraphs: readonly (readonly string[])[]): string {
  const present = paragraphs.filter(({ length }) => length > 0);
  return `${present.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

/** Lower-case words joined by hyphens, for a file's name. */
export function slugOf(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-');
}

const LONGEST_SLUG = 50;
const DANGLING_WORDS =
  /(?:-(?:an?|and|as|at|by|for|from|in|of|on|or|so|that|the|to|when|with)){1,4}$/;

/** A title's slug, cut at a word's end if it would make a long name. */
export function shortSlugOf(title: string): string {
  const slug = slugOf(title);
  const characters = Array.from(slug);
  if (characters.length <= LONGEST_SLUG) return slug;
  const lastBreak = characters.lastIndexOf('-', LONGEST_SLUG);
  const kept = characters.slice(0, lastBreak > 0 ? lastBreak : LONGEST_SLUG);
  return kept.join('').replace(DANGLING_WORDS, '');
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

export function asLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

/** Blanks control characters, so that a document cannot move the terminal's cursor. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

/** How many characters two texts have in common at their start. */
export function sharedStart(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}
