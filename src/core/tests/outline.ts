import { uniqueBy } from '../collections';
import type { SyntaxMatch } from '../project/ports';
import { encloses, type Span } from '../text/position';
import { oneLine } from '../text/wording';

const FORMS = ['test', 'group', 'function', 'class'] as const;

/** A function or class, or a call that declares a test or a group of tests. */
export interface TestDefinition extends Span {
  readonly form: (typeof FORMS)[number];
  readonly parent: TestDefinition | undefined;
  readonly name: string;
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
    const staysInside = isCallable(around) && !(introduces && encloses(around, introduces));
    const isAboutNext = !staysInside && !note.isDocstring && !isTrailingComment(text, note);
    const subject = (isAboutNext ? introduces : undefined) ?? around;
    assigned.push({ start: note.start, end: note.end, kind: note.kind, subject });
    next = { start: note.start, introduces };
  }
  return { definitions, notes: assigned.reverse() };
}

/** A function or class inside a function is only part of its body. */
function readDefinitions(text: string, matches: readonly SyntaxMatch[]): TestDefinition[] {
  const found = matches
    .flatMap((match) => {
      const form = FORMS.find((each) => match[each]);
      const span = form && match[form];
      const { name, body } = match;
      return span && name ? { ...span, form, nameSpan: name, body } : [];
    })
    // A call may match twice: by its title alone, and with its body.
    .sort((a, b) => outermostFirst(a, b) || (b.body?.start ?? 0) - (a.body?.start ?? 0));

  const definitions: TestDefinition[] = [];
  let open: TestDefinition[] = [];
  for (const each of uniqueBy(found, ({ start, end }) => `${start} ${end}`)) {
    open = open.filter((outer) => encloses(outer, each));
    const parent = open.at(-1);
    if (isCallable(parent) && (each.form === 'function' || each.form === 'class')) continue;
    const name = oneLine(text.slice(each.nameSpan.start, each.nameSpan.end));
    const definition: TestDefinition = {
      ...each,
      name: name.replace(/^(['"`])(.*)\1$/, '$2'),
      body: each.body ?? { start: each.nameSpan.end, end: each.end },
      parent,
    };
    definitions.push(definition);
    open.push(definition);
  }
  return definitions;
}

/** Whether its body is code that runs, rather than a list of members. */
export function isCallable(definition: TestDefinition | undefined): definition is TestDefinition {
  return definition?.form === 'test' || definition?.form === 'function';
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
