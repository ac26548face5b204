import { blocksOf, isOwnWords } from '../../../markdown/blocks';
import { frontMatterOf } from '../../../markdown/frontMatter';
import { proseOf } from '../../../markdown/prose';
import type { SourceFile } from '../../../text/sourceFile';
import { blankOut } from '../../../text/wording';
import { findIds, type GzkitId } from '../ids';

/** The ids that a record names. */
export interface Mentions {
  /** Outside code and comments. */
  readonly inProse: readonly GzkitId[];
  /** In the front matter, on a key's own line or in the list below it. */
  readonly inFields: readonly (GzkitId & { readonly key: string })[];
}

export function mentionsIn(file: SourceFile): Mentions {
  return { inProse: idsInProse(file), inFields: idsInFields(file) };
}

export function idsUnder({ inFields }: Mentions, keys: readonly string[]): GzkitId[] {
  return inFields.filter(({ key }) => keys.includes(key));
}

function idsInProse(file: SourceFile): GzkitId[] {
  return blocksOf(file)
    .filter((block) => isOwnWords(block) && /(?:ADR|OBPI|REQ)-/.test(block.text))
    .flatMap((block) => findIds(proseOf(block).text, block.start));
}

function idsInFields(file: SourceFile): Mentions['inFields'] {
  const { fields, end } = frontMatterOf(file);
  const starts = [...fields.values()].map(({ span }) => span.start);
  return [...fields].flatMap(([key, { span }]) => {
    const next = Math.min(end, ...starts.filter((each) => each > span.start));
    const text = blankOut(file.slice({ start: span.start, end: next }), /(?:^|\s)#.*/gm);
    return findIds(text, span.start).map((id) => ({ ...id, key }));
  });
}
