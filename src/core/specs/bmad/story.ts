/** What the file of a BMAD story says. */

import { takeUntil, uniqueBy } from '../../collections';
import { blocksOf, isProse, type Block } from '../../markdown/blocks';
import { frontMatterOf } from '../../markdown/frontMatter';
import { labelsIn } from '../../markdown/labels';
import { plainText } from '../../markdown/plainText';
import { findAll, subPassage, type Passage } from '../../markdown/prose';
import { blocksUnder, sectionsTitled } from '../../markdown/sections';
import type { SourceFile } from '../../text/sourceFile';
import { numbersIn } from '../taskLists/citations';
import type { Unscoped } from '../taskLists/format';
import type { Status, Story, Task } from '../taskLists/model';
import { readTasks, type CitedId } from '../taskLists/tasks';
import { statusAt } from './sprintStatus';

export interface StoryFacts extends Omit<Story, 'sprintStatuses'> {
  readonly tasks: readonly Task[];
  readonly criteria: readonly Unscoped[];
}

const TASKS = /^(?:tasks|(?:implementation|technical) tasks)\b|subtasks$/i;
/** `AC: 1, 2`, `AC: #1-#4`, `AC1` and `AC1–AC3`. */
const CITATION =
  /\bACs?[:# -]{0,3}\d{1,3}(?:(?:, {0,3}| {0,3}[-–+&] {0,3})(?:AC)?#?\d{1,3}){0,40}(?!\w|\.\d)/g;
const NAMED_CRITERION = /^[[\] x*]{0,9}AC[-# ]{0,2}(\d{1,3})(?!\w|\.\d)/gim;

/** Undefined for a file with no section of tasks, such as a retrospective. */
export function readStory(file: SourceFile): StoryFacts | undefined {
  const sections = sectionsTitled(file, TASKS);
  if (sections.length === 0) return undefined;
  const blocks = uniqueBy(
    sections.flatMap((section) => [section.heading, ...section.blocks]),
    ({ start }) => start,
  );
  return {
    tasks: readTasks(file, { blocks, citationsIn }),
    criteria: criteriaIn(file),
    status: statusOf(file),
    fileList: blocksUnder(file, /^file list$/i).map(({ start, end, text }) => ({
      start,
      end,
      text,
    })),
  };
}

function citationsIn(passage: Passage): CitedId[] {
  return findAll(passage, CITATION).flatMap((hit) => numbersIn(subPassage(passage, hit), 'AC'));
}

/** Criteria are named `AC1`, or are only the items of a numbered list. */
function criteriaIn(file: SourceFile): Unscoped[] {
  const blocks = blocksUnder(file, /^acceptance criteria/i).filter(({ kind }) => kind !== 'code');
  const criterion = (number: string, passage: Passage): Unscoped => ({
    id: `AC${Number(number)}`,
    text: plainText(passage.text),
    location: file.locate(passage),
    owesTest: true,
  });
  const named = blocks.flatMap((block) =>
    findAll(block, NAMED_CRITERION).map(({ start, match }, index, hits) =>
      criterion(
        match[1] ?? '',
        subPassage(block, { start, end: hits[index + 1]?.start ?? block.end }),
      ),
    ),
  );
  const numbered = blocks.flatMap((block) => {
    const number = /^[#* ]{0,9}(\d{1,3})[.)]/.exec(file.lineAt(block.start).text)?.[1];
    const isOutermost = block.kind === 'heading' || block.depth <= 1;
    return number !== undefined && isOutermost ? criterion(number, block) : [];
  });
  return uniqueBy(named.length > 0 ? named : numbered, ({ id }) => id);
}

/** A label near the top, a section of its own as in older stories, or front matter. */
function statusOf(file: SourceFile): Status | undefined {
  const isBody = ({ kind, depth, text }: Block): boolean =>
    kind === 'heading' && depth > 1 && !/^status/i.test(text);
  const top = takeUntil(blocksOf(file), isBody).map((block) => ({
    ...block,
    kind: block.kind === 'heading' ? 'paragraph' : block.kind,
  }));
  const label = labelsIn(top).find(({ key }) => key.toLowerCase() === 'status');
  if (label) return statusAt(label.value, file.locate(label));
  const section = blocksUnder(file, /^status$/i).find(isProse);
  if (section) return statusAt(section.text, file.locate(section));
  const field = frontMatterOf(file).fields.get('status');
  return field && statusAt(field.values[0] ?? '', file.locate(field.span));
}
