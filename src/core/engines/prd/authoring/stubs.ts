import { frontMatterOf } from '../../../markdown/frontMatter';
import { cellsOf, formatRow } from '../../../markdown/tables';
import { prdVersionOf } from '../../../specs/prd/fields';
import type { Item } from '../../../specs/prd/items';
import type { Prd } from '../../../specs/prd/prd';
import { insert, insertParagraphs, replace, type TextEdit } from '../../../text/edit';
import type { PrdContext } from '../inputs/context';

/** Puts a deleted id back where it belongs, in the form that its neighbours have. */
export function restoreAsStub(
  { prd, published, queuedDeletions }: PrdContext,
  deleted: Item,
): TextEdit {
  const successor = queuedDeletions.get(deleted.key);
  const version = prdVersionOf(prd.file)?.join('.');
  const marker = `[Deprecated${version ? ` in v${version}` : ''}${successor ? `, superseded by ${successor}` : ''}]`;
  const pointer = successor ? `See ${successor}.` : 'No longer required.';

  const ownerKey = published?.prd.ownerOf(deleted)?.key;
  const peers = prd.items.filter(
    (item) => item.kind === deleted.kind && prd.ownerOf(item)?.key === ownerKey,
  );
  const isBefore = (item: Item): boolean =>
    (item.numbers.at(-1) ?? 0) < (deleted.numbers.at(-1) ?? 0);
  const [previous, next] = [peers.findLast(isBefore), peers.find((item) => !isBefore(item))];
  const model = previous ?? next;
  const { file } = prd;

  if (model && model.form !== 'heading') {
    const line = file.lineAt(model.start);
    const cells = cellsOf(model.block).map(
      (_, index) => [deleted.id, `${marker} ${pointer}`][index] ?? '',
    );
    const bullet = file.slice({ start: line.start, end: model.block.start });
    const text =
      model.form === 'row' ? formatRow(cells) : `${bullet}**${deleted.id}** ${marker} — ${pointer}`;
    const gap = model.block.kind === 'paragraph' ? '\n\n' : '\n';
    return previous
      ? insert(file, previous.extent.end, gap + text)
      : insert(file, line.start, text + gap);
  }

  const owner = ownerKey === undefined ? undefined : prd.item(ownerKey);
  const depth = model?.block.depth ?? (owner ? 4 : 3);
  const stub = `${'#'.repeat(depth)} ${deleted.id}${deleted.title && ` — ${deleted.title}`} ${marker}\n\n${pointer}`;
  const oldEntry = published?.prd.sectionAt(deleted)?.entry;
  const home = prd.sections.find(({ entry }) => entry && entry === oldEntry);
  const end =
    (previous ?? owner)?.extent.end ??
    (next
      ? undefined
      : (home?.blocks.findLast(({ kind }) => kind !== 'rule') ?? home?.heading)?.end);
  return end === undefined
    ? insertParagraphs(file, next?.start, stub)
    : insert(file, file.lineAt(end).end, `\n\n${stub}`);
}

/** Records in the front matter that a published id is to come back as a stub when this is published. */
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
