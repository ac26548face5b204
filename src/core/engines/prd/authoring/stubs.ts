import { frontMatterOf } from '../../../markdown/frontMatter';
import { find, subPassage } from '../../../markdown/prose';
import { cellsOf, formatRow } from '../../../markdown/tables';
import type { Item } from '../../../specs/prd/items';
import type { Prd } from '../../../specs/prd/prd';
import { insert, insertParagraphs, replace, type TextEdit } from '../../../text/edit';
import { dueVersion } from '../changes/releases';
import type { PrdContext } from '../inputs/context';

/** The `[Deprecated in v1.1]` of a stub. */
export function stubMarker({ stub, block, start }: Item): ReturnType<typeof find> {
  const text = subPassage(block, { start, end: block.end });
  return stub && find(text, /\[(?:deprecated|removed)\b[^[\]]*\]/i);
}

/** Inserts a stub for a deleted id, in numeric order and in the same form as its neighbours. */
export function restoreAsStub(
  { prd, releases, queuedDeletions }: PrdContext,
  deleted: Item,
  published: Prd,
): TextEdit {
  const successor = queuedDeletions.get(deleted.key);
  const version = dueVersion(prd, releases)?.join('.');
  // A stub that was already published keeps the version in which it was made.
  const marker =
    stubMarker(deleted)?.match[0] ??
    `[Deprecated${version ? ` in v${version}` : ''}${successor ? `, superseded by ${successor}` : ''}]`;
  const pointer = successor ? `See ${successor}.` : 'No longer required.';

  const ownerKey = published.ownerOf(deleted)?.key;
  const siblings = prd.items.filter(
    (item) => item.kind === deleted.kind && prd.ownerOf(item)?.key === ownerKey,
  );
  const isBefore = (item: Item): boolean =>
    (item.numbers.at(-1) ?? 0) < (deleted.numbers.at(-1) ?? 0);
  const [previous, next] = [siblings.findLast(isBefore), siblings.find((item) => !isBefore(item))];
  const neighbour = previous ?? next;
  const { file } = prd;

  if (neighbour && neighbour.form !== 'heading') {
    const line = file.lineAt(neighbour.start);
    const cells = cellsOf(neighbour.block).map(
      (_, index) => [deleted.id, `${marker} ${pointer}`][index] ?? '',
    );
    const bullet = file.slice({ start: line.start, end: neighbour.block.start });
    const text =
      neighbour.form === 'row'
        ? formatRow(cells)
        : `${bullet}**${deleted.id}** ${marker} — ${pointer}`;
    const gap = neighbour.block.kind === 'paragraph' ? '\n\n' : '\n';
    return previous
      ? insert(file, previous.extent.end, gap + text)
      : insert(file, line.start, text + gap);
  }

  const owner = ownerKey === undefined ? undefined : prd.item(ownerKey);
  const depth = neighbour?.block.depth ?? (owner ? 4 : 3);
  const stub = `${'#'.repeat(depth)} ${deleted.id}${deleted.title && ` — ${deleted.title}`} ${marker}\n\n${pointer}`;
  const oldEntry = published.sectionAt(deleted)?.entry;
  const section = prd.sections.find(({ entry }) => entry && entry === oldEntry);
  const end =
    (previous ?? owner)?.extent.end ??
    (next
      ? undefined
      : (section?.blocks.findLast(({ kind }) => kind !== 'rule') ?? section?.heading)?.end);
  return end === undefined
    ? insertParagraphs(file, next?.start, stub)
    : insert(file, file.lineAt(end).end, `\n\n${stub}`);
}

/** Records in the front matter that a deleted id needs a stub at the next publication. */
export function queueDeletion(prd: Prd, { id }: Item): TextEdit {
  const { file } = prd;
  const { end, fields } = frontMatterOf(file);
  const queue = prd.field('pendingdeletions');
  if (!queue)
    return end === 0
      ? insert(file, 0, `---\npending_deletions: [${id}]\n---\n\n`)
      : insert(file, file.lineAt(end).start, `pending_deletions: [${id}]\n`);
  const isBlockList = fields.has('pending_deletions') && file.slice(queue).trimEnd().endsWith(':');
  if (isBlockList)
    return insert(
      file,
      queue.end,
      `\n${/^ */.exec(file.line(file.lineAt(queue.end).index + 1).text)?.[0] ?? ''}- ${id}`,
    );
  return replace(
    file,
    queue,
    file.slice(queue).replace(/\]?\s{0,80}$/, (close) => `${queue.value ? ', ' : ''}${id}${close}`),
  );
}
