/** Gives a record a new status, and loses nothing else that the old one said. */

import { blocksOf } from '../../../markdown/blocks';
import { fieldValue, frontMatterOf, setFields } from '../../../markdown/frontMatter';
import { find } from '../../../markdown/prose';
import { cellsOf, formatRow, tablesIn } from '../../../markdown/tables';
import type { Fact } from '../../../specs/plainAdr/facts';
import { insert, replace, type TextEdit } from '../../../text/edit';
import { encloses } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import { oneLine } from '../../../text/wording';

const ONE_WORD = /^[^\p{L}\p{N}]*\p{L}+[^\p{L}\p{N}]*$/u;
/** "Superseded" with no successor after it, as in "Superseded (May 2025)". */
const UNFINISHED = /^[*_`]{0,3}super[sc]eded(?: by(?=\W*$)|\b(?! by))/i;
/** A line such as "Supersedes [3. Title](…)" may stand where the status should. It still holds. */
const LINK_LINE = /^\w+s \[/;
/** The next line goes on with the sentence, and is no label of its own. */
const RUNS_ON = /^\**\n[ \t]*[a-z(\d](?![\w ]{0,20}:)/;

/**
 * A lone word is replaced. A longer status is kept whole behind the new one, since its date and its
 * names belong to the old word: "Superseded by 9. Previously Accepted on 2 May by Ops".
 */
export function updateStatus(file: SourceFile, status: Fact, text: string): TextEdit[] {
  if (status.form === 'front matter') {
    const old = oneLine(fieldValue(frontMatterOf(file), 'status') ?? status.text);
    const updated = UNFINISHED.test(old) ? old.replace(UNFINISHED, () => text) : before(old) + old;
    return setFields(file, { status: ONE_WORD.test(old) ? text : updated });
  }
  const row = addHistoryRow(file, status, text);
  if (row) return [row];

  const isLoneWord = ONE_WORD.test(status.text) && !RUNS_ON.test(file.text.slice(status.end));
  const word =
    (UNFINISHED.test(status.text) ? find(status, /`?super[sc]eded(?: by)?`?/i) : undefined) ??
    (isLoneWord ? find(status, /`?\p{L}+`?/u) : undefined);
  return [word ? replace(file, word, text) : insert(file, status.start, before(status.text))];

  function before(old: string): string {
    if (!LINK_LINE.test(old)) return `${text}. Previously `;
    return status.form === 'section' ? `${text}\n\n` : `${text}. `;
  }
}

/** A table with a row for each status that the record has had gets one more. */
function addHistoryRow(file: SourceFile, status: Fact, text: string): TextEdit | undefined {
  for (const { columns, rows } of tablesIn(blocksOf(file))) {
    const last = rows.at(-1);
    const column = last ? cellsOf(last).findIndex((cell) => encloses(cell, status)) : -1;
    if (!last || rows.length < 2 || !/stat(?:us|e)/i.test(columns[column] ?? '')) continue;
    const cells = columns.map((_, index) => (index === column ? text : ''));
    return insert(file, file.lineAt(last.end).end, `\n${formatRow(cells)}`);
  }
  return undefined;
}
