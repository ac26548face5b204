/** D4: does each requirement and story have a priority? */

import { find, subPassage } from '../../../markdown/prose';
import { cellsOf, cellUnder, tablesIn } from '../../../markdown/tables';
import { priorityIn, type Item } from '../../../specs/prd/items';
import type { Prd } from '../../../specs/prd/prd';
import { storiesOf } from '../../../specs/prd/stories';
import { insert, replace, type TextEdit } from '../../../text/edit';
import { fixWith, MINOR, report, type TextRule } from './prdRule';

const missingPriority: TextRule = {
  id: 'prd/missing-priority',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement or story has no priority.',
  advice: 'Give it a priority, so that scope can be cut in order.',
  *check({ prd }) {
    for (const item of prd.template.priorities ? prd.live('FR') : []) {
      if (item.priority && /P[012]/.test(item.priority)) continue;
      const edit = item.priority ? undefined : addPriority(prd, item);
      const issue = item.priority
        ? `${item.id} has the unknown priority ${item.priority}.`
        : `${item.id} has no priority.`;
      yield report(
        prd,
        item,
        issue,
        'Mark it P0 (blocks the release), P1 (wanted) or P2 (optional).',
        edit && fixWith('Add the priority P1', edit),
      );
    }
    for (const { heading, blocks } of prd.template.stories?.priorities ? storiesOf(prd) : []) {
      if ([heading, ...blocks.slice(0, 2)].some(({ text }) => priorityIn(text))) continue;
      yield report(
        prd,
        heading,
        'This story has no priority.',
        'End its heading with "(Priority: P1)".',
        {
          ...fixWith('Add the priority P1', insert(prd.file, heading.end, ' (Priority: P1)')),
          habit: 'no priority',
        },
      );
    }
  },
};

function addPriority(prd: Prd, item: Item): TextEdit | undefined {
  if (item.form === 'row') {
    const table = tablesIn(prd.blocks).find(({ rows }) => rows.includes(item.block));
    const cell = table && cellUnder(table, item.block, /^prio/i);
    return cell
      ? replace(prd.file, cell, 'P1')
      : insert(prd.file, cellsOf(item.block)[0]?.end ?? item.end, ' (P1)');
  }
  const head =
    item.form === 'heading'
      ? item.block
      : subPassage(item.block, { start: item.end, end: item.statement?.start ?? item.end });
  const tags = find(
    head,
    /\((?=(?:ubiquitous|\w+-driven|optional-feature|unwanted-behaviou?r|complex)\b)/,
  );
  if (tags) return insert(prd.file, tags.end, 'P1, ');
  return insert(
    prd.file,
    item.form === 'heading' ? head.end : (find(head, /^[*_`]*/)?.end ?? item.end),
    ' (P1)',
  );
}

export const priorityRules = [missingPriority];
