/** Kiro's ids are mostly written nowhere: 2.3 is the third criterion of Requirement 2. */

import { unique, uniqueBy } from '../../collections';
import { blocksOf, isProse, type Block } from '../../markdown/blocks';
import { plainText } from '../../markdown/plainText';
import { findAll, subPassage, type Passage } from '../../markdown/prose';
import { sectionsOf } from '../../markdown/sections';
import type { SourceFile } from '../../text/sourceFile';
import { readAs } from '../prd/read';
import { listItemsUnder, storiesOf, type Story } from '../prd/stories';
import type { Unscoped } from '../taskLists/format';

const NUMBERED_LINE = /^[ *]{0,9}(\d{1,3}(?:\.\d{1,3}){1,2})[.:*]{0,3} (.*)/gm;

export function readCriteria(file: SourceFile): Unscoped[] {
  const criterion = (id: string, passage: Passage, text = passage.text): Unscoped => ({
    id,
    text: plainText(text),
    location: file.locate(passage),
    owesTest: true,
  });
  const written = blocksOf(file)
    .filter(isProse)
    .flatMap((block) =>
      findAll(block, NUMBERED_LINE).map((hit) =>
        criterion(hit.match[1] ?? '', subPassage(block, hit), hit.match[2]),
      ),
    );
  const implied = requirementSections(file).flatMap((section) => {
    const number = /\d+(?:\.\d+)*/.exec(section.heading.text.normalize('NFKC'))?.[0] ?? '';
    return numberedCriteria(file, section).map(([position, block]) =>
      criterion(`${number}.${position}`, block),
    );
  });
  return uniqueBy([...written, ...implied], ({ id }) => id).sort(
    (a, b) => a.location.range.start.line - b.location.range.start.line,
  );
}

/** "Requirement 2" in any language, or else headings that have only a number. */
function requirementSections(file: SourceFile): Story[] {
  const prd = readAs('kiro', file);
  if (storiesOf(prd).length > 0) return storiesOf(prd);
  const labels = prd.template.stories?.criteria ?? [];
  return sectionsOf(file)
    .filter(({ heading }) => heading.depth > 2 && /^\d/.test(heading.text))
    .map((section) => ({ ...section, criteria: listItemsUnder(section.blocks, labels) }));
}

/** A list may go on after a sub-heading, so its own numbers count, unless they repeat. */
function numberedCriteria(file: SourceFile, { blocks, criteria }: Story): [number, Block][] {
  const numbered = blocks
    .filter(({ kind, depth }) => kind === 'item' && depth === (criteria[0]?.depth ?? 1))
    .map((block): [number, Block] => [Number.parseInt(file.lineAt(block.start).text), block])
    .filter(([number]) => number > 0);
  const areDistinct = unique(numbered.map(([number]) => number)).length === numbered.length;
  if (areDistinct && numbered.length >= criteria.length) return numbered;
  const inOrder = criteria.length > 0 ? criteria : numbered.map(([, block]) => block);
  return inOrder.map((block, index) => [index + 1, block]);
}
