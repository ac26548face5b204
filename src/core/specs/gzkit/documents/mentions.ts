import { concat } from '../../../collections';
import { blocksOf, isOwnWords } from '../../../markdown/blocks';
import { frontMatterOf } from '../../../markdown/frontMatter';
import { proseOf } from '../../../markdown/prose';
import { memoize } from '../../../memoize';
import type { SourceFile } from '../../../text/sourceFile';
import { blankOut } from '../../../text/wording';
import { findIds, type GzkitId } from '../ids';

/** The ids in a record's own words. */
export function mentionsIn(file: SourceFile): GzkitId[] {
  return blocksOf(file)
    .filter((block) => isOwnWords(block) && /(?:ADR|OBPI|REQ)-/.test(block.text))
    .flatMap((block) => findIds(proseOf(block).text, block.start));
}

/** The ids that these keys of the front matter give, on their own lines or in lists below them. */
export function idsInFields(file: SourceFile, keys: readonly string[]): GzkitId[] {
  return concat(idsByKey(file).map(({ key, ids }) => (keys.includes(key) ? ids : [])));
}

const idsByKey = memoize((file: SourceFile) => {
  const { fields, end } = frontMatterOf(file);
  const starts = [...fields.values()].map(({ span }) => span.start);
  return [...fields].flatMap(([key, { span }]) => {
    const next = Math.min(end, ...starts.filter((each) => each > span.start));
    const text = file.slice({ start: span.start, end: next });
    const ids = findIds(blankOut(text, /(?:^|\s)#.*/gm), span.start);
    return ids.length > 0 ? { key, ids } : [];
  });
});
