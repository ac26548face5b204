/** The one reader of task boxes. A format says only where they stand, and how they cite. */

import { blocksOf, isProse, type Block } from '../../markdown/blocks';
import { CHECKBOX, checkboxOf, headingText } from '../../markdown/marks';
import { plainText } from '../../markdown/plainText';
import { find, subPassage, type Passage } from '../../markdown/prose';
import type { Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import type { Phase, Task } from './model';

export type CitedId = Span & { readonly id: string };

export interface TaskSyntax {
  /** Default: the whole file. */
  readonly blocks?: readonly Block[];
  /** The requirements that a part of a task cites. */
  readonly citationsIn?: (passage: Passage) => readonly CitedId[];
}

const BOX = new RegExp(String.raw`^(?:${CHECKBOX}|\S{1,20})`);
const ID = String.raw`T-?\d{1,5}[a-z]?(?:[-.][A-Z\d]{1,9})?|\d{1,4}[a-z]?(?:\.\d{1,4}[a-z]?){0,4}`;
/** What follows the box: a star for an optional task, the id, and tags. Bold may open before the id. */
const OPENING = new RegExp(
  String.raw`^(?<star>\\?\*(?!\*))? {0,9}(?:\*\*)?(?:(?:(?:Sub-?)?task {1,3})?\[?(?<id>${ID})\]?(?=[.:)*]{0,3}(?:\s|$))[.:)*]{0,3})?` +
    String.raw`(?<tags>(?: {0,9}(?:\[[\w ,+/-]{1,40}\](?!\()|\(P\))){0,9})[ *:–—-]{0,9}`,
  'i',
);

interface Draft {
  readonly block: Block;
  readonly phase: Phase | undefined;
  readonly nestedIn: Draft | undefined;
  readonly body: Block[];
}

export function readTasks(file: SourceFile, syntax: TaskSyntax = {}): Task[] {
  const drafts = draftsIn(file, (syntax.blocks ?? blocksOf(file)).map(withoutTabs));
  const indexByDraft = new Map(drafts.map((draft, index) => [draft, index]));
  const indexById = new Map<string, number>();
  return drafts.map(({ block, phase, nestedIn, body }, index) => {
    const { box, id, tags, isOptional, words } = openingOf(block);
    // Kiro also writes sub-tasks flush left, where only their numbers tell whose they are.
    const parent = nestedIn ? indexByDraft.get(nestedIn) : indexById.get(parentIdOf(id));
    if (id !== undefined) indexById.set(id, index);
    const below = body.map(({ start, end, text }) => ({ start, end, text }));
    return {
      id,
      title: plainText(words.text.split('\n', 1)[0] ?? ''),
      location: file.locate({ start: block.start, end: file.lineAt(block.start).end }),
      box: file.rangeOf(box),
      isDone: checkboxOf(block.text)?.isTicked === true,
      isOptional,
      tags,
      parent,
      phase,
      passages: [words, ...below],
      citations: [block, ...below]
        .flatMap((passage) => syntax.citationsIn?.(passage) ?? [])
        .map((cited) => ({ id: cited.id, location: file.locate(cited) })),
    };
  });
}

/** One for one, so that no offset moves and no pattern has to allow for both. */
function withoutTabs(block: Block): Block {
  return block.text.includes('\t') ? { ...block, text: block.text.replaceAll('\t', ' ') } : block;
}

function draftsIn(file: SourceFile, blocks: readonly Block[]): Draft[] {
  const drafts: Draft[] = [];
  let phase: Phase | undefined;
  let open: Draft[] = [];
  for (const block of blocks) {
    open = open.filter((draft) => holds(draft.block, block));
    if (isTask(block)) {
      const draft = { block, phase, nestedIn: open.at(-1), body: [] };
      drafts.push(draft);
      open.push(draft);
    } else if (block.kind === 'heading') {
      phase = { title: headingText(block.text), line: file.lineAt(block.start).index };
    } else if (isProse(block)) {
      open.at(-1)?.body.push(block);
    }
  }
  return drafts;
}

/** Whether a later block still belongs to a task, which may be a list item or a heading. */
function holds(task: Block, block: Block): boolean {
  if (task.kind === 'heading') return block.kind !== 'heading' || block.depth > task.depth;
  if (block.kind === 'heading') return false;
  return block.kind === 'item' ? block.depth > task.depth : block.depth >= task.depth;
}

/** A symbol such as ✅ is mostly decoration, so it counts only before a task's id. */
function isTask(block: Block): boolean {
  const checkbox = block.kind === 'heading' ? checkboxOf(block.text) : block.checkbox;
  if (!checkbox) return false;
  return !checkbox.isSymbol || /^T|\./.test(openingOf(block).id ?? '');
}

interface Opening extends Pick<Task, 'id' | 'tags' | 'isOptional'> {
  readonly box: Span;
  readonly words: Passage;
}

function openingOf(block: Block): Opening {
  const box = { start: block.start, end: find(block, BOX)?.end ?? block.start };
  const opening = find(subPassage(block, { start: box.end, end: block.end }), OPENING);
  const { star, id, tags = '' } = opening?.match.groups ?? {};
  return {
    box,
    id,
    tags: tags.match(/\w[\w ,+/-]*/g) ?? [],
    isOptional: star !== undefined,
    words: subPassage(block, { start: opening?.end ?? box.end, end: block.end }),
  };
}

function parentIdOf(id = ''): string {
  return id.slice(0, Math.max(0, id.lastIndexOf('.')));
}
