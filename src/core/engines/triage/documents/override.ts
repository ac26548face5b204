/** Whether a team has chosen to go over capacity for its P0s. */

import { findAll, type Passage } from '../../../markdown/prose';
import { cellsOf } from '../../../markdown/tables';
import type { SourceFile } from '../../../text/sourceFile';
import { leadingRef } from './issueRef';
import { columnOf, isBlank, isUnder, layoutOf, withoutMarkup, type TextLine } from './layout';
import { HEADINGS, NONE, normalized } from './vocabulary';

const NEGATION =
  /\b(?:no|not|without|never|avoid|if|whether|may|might|could|would|had|todo|sans|aucune?|pas)\b[^.;:—–(,]{0,24}$/i;
const DENIAL =
  /^[\s:|)—–-]*(?:(?:is|was)\s+)?(?:\?|none|no[\s.|]*$|not\b|(?:is|was)n['’]t|[❌✗]|n\/a|false|non\b|aucun|unnecessary|tbd|todo|pending|denied|rejected|refused|declined)/i;

/** "No P0 override" is no such note, nor is a heading over "None", nor an issue's title. */
export function hasOverrideNote(file: SourceFile): boolean {
  const { lines, grids } = layoutOf(file);
  const isEmptySection = (heading: TextLine, next: TextLine | undefined): boolean => {
    const grid = grids.find(({ header }) => header.start > heading.end);
    if (grid && grid.header.start < (next?.start ?? Infinity))
      return grid.rows.every(({ text }) => isBlank(text) || NONE.test(normalized(text)));
    return !next || next.block.kind === 'heading' || NONE.test(normalized(next.text));
  };
  const isLeftOutIssue = (line: TextLine): boolean =>
    isUnder(line, HEADINGS.notInSprint) && leadingRef(line.text) !== undefined;
  const rows = grids.flatMap((grid) =>
    grid.rows.map((row) => {
      const title = cellsOf(row)[columnOf(grid, 'title')]?.text ?? '';
      return { ...row, text: withoutMarkup(row.text.replace(title, '')) };
    }),
  );
  return (
    rows.some(affirmsOverride) ||
    lines.some(
      (line, index) =>
        affirmsOverride(line) &&
        !isLeftOutIssue(line) &&
        !(line.block.kind === 'heading' && isEmptySection(line, lines[index + 1])),
    )
  );
}

export function affirmsOverride(passage: Passage): boolean {
  return findAll(passage, /\bP0[\s-]+overrides?\b/gi).some(
    ({ start, end }) =>
      !NEGATION.test(passage.text.slice(0, start - passage.start)) &&
      !DENIAL.test(passage.text.slice(end - passage.start)),
  );
}
