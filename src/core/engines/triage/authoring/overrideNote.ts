import type { Fix } from '../../../findings/finding';
import { labelValues } from '../../../markdown/labels';
import { find } from '../../../markdown/prose';
import { lastLineOf } from '../../../markdown/tables';
import { insert, replace } from '../../../text/edit';
import { LABELS } from '../documents/proposal';
import type { Sprint } from '../sprint';

const OVERRIDE = 'over capacity — P0 override';

/** Corrects a Status line that mentions capacity, or else adds one below the table. */
export function addOverrideNote({ proposal: { file, lines, tables } }: Sprint): Fix {
  const claim = labelValues(lines, LABELS.status)
    .map((value) => find(value, /(?:within|over|under|dans la|hors)\s+capacit[\p{L}\p{M}]+/iu))
    .find(Boolean);
  const edit = claim
    ? replace(file, claim, OVERRIDE)
    : insert(file, lastLineOf(file, tables[0].grid).end, `\n\nStatus: ${OVERRIDE}`);
  return { title: 'Note the P0 override', edits: [edit] };
}
