import type { SyntaxMatch } from '../project/ports';
import { encloses, type Span } from '../text/position';
import { oneLine } from '../text/wording';

/** A test, or a group of tests such as a class or a `describe`. */
export interface TestDefinition extends Span {
  readonly kind: 'test' | 'group';
  /** The names of the groups around it, then its own. */
  readonly names: readonly string[];
  readonly nameSpan: Span;
  readonly body: Span;
}

/** A comment, docstring or annotation: the places where a tag may be written. */
export interface Note extends Span {
  readonly kind: 'comment' | 'annotation';
  /** The definition that the note belongs to. Undefined if it belongs to the file. */
  readonly subject: TestDefinition | undefined;
}

export interface Outline {
  readonly definitions: readonly TestDefinition[];
  /** In order of position, none inside another. */
  readonly notes: readonly Note[];
}

type UnassignedNote = Omit<Note, 'subject'>;

/** Keywords allowed between a note and the definition that it introduces. */
const MODIFIERS = /\s*(?:(?:export|default|abstract|await|void)\s+)*/y;

/** Turns the matches of a language's query into tests, and the notes that belong to each. */
export function buildOutline(text: string, matches: readonly SyntaxMatch[]): Outline {
  const definitions = readDefinitions(text, matches);
  const bodyStarts = new Set(definitions.map(({ body }) => body.start));
  const notes = readNotes(text, matches, bodyStarts);
  const startingAt = new Map(definitions.map((definition) => [definition.start, definition]));

  // Go backwards, so that each note above a definition takes its subject from the note below.
  const assigned: Note[] = [];
  let next: { start: number; introduces: TestDefinition | undefined } | undefined;
  for (const note of notes.toReversed()) {
    const following = note.end + modifiersLength(text, note.end);
    const introduces =
      startingAt.get(following) ?? (next?.start === following ? next.introduces : undefined);
    const around = definitions.findLast((definition) => encloses(definition, note));
    const staysInside = around?.kind === 'test' && !(introduces && encloses(around, introduces));
    const isAboutNext = !staysInside && !note.isDocstring && !isTrailingComment(text, note);
    const subject = (isAboutNext ? introduces : undefined) ?? around;
    assigned.push({ start: note.start, end: note.end, kind: note.kind, subject });
    next = { start: note.start, introduces };
  }
  return { definitions, notes: assigned.reverse() };
}

/** A definition inside a test is part of the test's body, unless it is a subtest. */
function readDefinitions(text: string, matches: readonly SyntaxMatch[]): TestDefinition[] {
  const found = matches
    .flatMap(({ test, subtest, group, name, body }) => {
      const span = test ?? subtest ?? group;
      return span && name && body
        ? { ...span, nameSpan: name, body, isTest: !group, isSubtest: Boolean(subtest) }
        : [];
    })
    .sort(outermostFirst);

  const definitions: TestDefinition[] = [];
  let open: TestDefinition[] = [];
  for (const { isTest, isSubtest, ...span } of found) {
    open = open.filter((outer) => encloses(outer, span));
    const parent = open.at(-1);
    if (parent?.kind === 'test' && !isSubtest) continue;
    const name = oneLine(text.slice(span.nameSpan.start, span.nameSpan.end));
    const names = [...(parent?.names ?? []), name.replace(/^(['"`])(.*)\1$/, '$2')];
    const definition: TestDefinition = { ...span, kind: isTest ? 'test' : 'group', names };
    definitions.push(definition);
    open.push(definition);
  }
  return definitions;
}

function readNotes(
  text: string,
  matches: readonly SyntaxMatch[],
  bodyStarts: ReadonlySet<number>,
): (UnassignedNote & { isDocstring: boolean })[] {
  const candidates = matches
    .flatMap(({ comment, annotation, docstring }) => {
      const span = comment ?? annotation ?? docstring;
      const kind = annotation ? ('annotation' as const) : ('comment' as const);
      return span ? { ...span, kind, isDocstring: Boolean(docstring) } : [];
    })
    .sort(outermostFirst);

  const notes: typeof candidates = [];
  /** The end of the file's leading comments. Undefined once anything else has been seen. */
  let preamble: number | undefined = 0;
  for (const note of candidates) {
    if (note.start < (notes.at(-1)?.end ?? 0)) continue;
    const opensFile: boolean =
      preamble !== undefined && text.slice(preamble, note.start).trim() === '';
    preamble = opensFile && !note.isDocstring ? note.end : undefined;
    if (!note.isDocstring || opensFile || bodyStarts.has(note.start)) notes.push(note);
  }
  return notes;
}

function modifiersLength(text: string, offset: number): number {
  MODIFIERS.lastIndex = offset;
  return MODIFIERS.exec(text)?.[0].length ?? 0;
}

/** A trailing comment belongs to the code on its own line, not to the next line. */
function isTrailingComment(text: string, note: UnassignedNote): boolean {
  const before = text.slice(text.lastIndexOf('\n', note.start - 1) + 1, note.start).trim();
  return note.kind === 'comment' && before !== '' && !/^(?:@|#\[)/.test(before);
}

function outermostFirst(a: Span, b: Span): number {
  return a.start - b.start || b.end - a.end;
}
