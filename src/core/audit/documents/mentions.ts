import { blocksOf } from '../../markdown/blocks';
import { frontMatterOf } from '../../markdown/frontMatter';
import { proseOf } from '../../markdown/prose';
import { cachedReader } from '../../project/cached';
import { findIds, type IdMention } from '../../records/ids';
import type { SourceFile } from '../../text/sourceFile';
import { blankOut } from '../../text/wording';

/** The ids in a record's own words. Those in code and comments are as likely examples. */
export const readMentions = cachedReader('id mentions', (file): IdMention[] =>
  blocksOf(file)
    .filter(
      ({ kind, text }) => kind !== 'code' && kind !== 'html' && /(?:ADR|OBPI|REQ)-/.test(text),
    )
    .flatMap((block) => findIds(proseOf(block).text, block.start)),
);

/** The ids that these keys of the front matter give, on their own lines or in lists below them. */
export function idsInFields(file: SourceFile, keys: readonly string[]): IdMention[] {
  const { fields, end } = frontMatterOf(file);
  const starts = [...fields.values()].map(({ span }) => span.start);
  return keys.flatMap((key) => {
    const start = fields.get(key)?.span.start;
    if (start === undefined) return [];
    const text = file.slice({
      start,
      end: Math.min(end, ...starts.filter((each) => each > start)),
    });
    return findIds(blankOut(text, /(?:^|\s)#.*/gm), start);
  });
}
