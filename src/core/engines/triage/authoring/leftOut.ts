/** The section of a proposal that names what is not in the sprint. */

import { sectionsOf } from '../../../markdown/sections';
import { applyEdits, deleteLines, insert, insertParagraphs, replace } from '../../../text/edit';
import type { SourceFile } from '../../../text/sourceFile';
import { leadingRef } from '../documents/issueRef';
import type { IssueRow } from '../documents/issueTable';
import type { IssueIndex } from '../issueIndex';
import { formatEffort } from '../scales';
import type { Choice } from './chooseIssues';

const TITLE = 'Not in this sprint';
const NONE = 'None.';

/** The file's text with a line for each issue that is left out. Other remarks in the section stay. */
export function withLeftOut(file: SourceFile, index: IssueIndex, { leftOut }: Choice): string {
  const list = [...leftOut]
    .map(
      ([issue, reason]) =>
        `- ${index.referenceTo(issue)} ${titleOf(issue)} (${ratingOf(issue)}): ${reason}`,
    )
    .join('\n');
  const section = sectionsOf(file).find(({ title }) => title === TITLE);
  if (!section)
    return applyEdits(
      file,
      list ? [insertParagraphs(file, undefined, `## ${TITLE}\n\n${list}`)] : [],
    );

  const [first, ...others] = section.blocks.filter(
    ({ kind, text }) => (kind === 'item' && leadingRef(text)) || text === NONE,
  );
  const newText = list || NONE;
  const edit = first
    ? replace(file, { start: file.lineAt(first.start).start, end: first.end }, newText)
    : insert(file, file.lineAt(section.heading.start).end, `\n\n${newText}`);
  return applyEdits(file, [edit, ...others.map((item) => deleteLines(file, item))]);
}

/** The title as markdown, without a number that shares its cell. */
export function titleOf({ cells, title }: IssueRow): string {
  return cells.title.start === cells.number.start ? title : cells.title.text;
}

export function ratingOf({ priority, effort }: IssueRow): string {
  return (
    [priority !== undefined && `P${priority}`, effort && formatEffort(effort)]
      .filter(Boolean)
      .join(', ') || 'not rated'
  );
}
