import { blocksOf } from '../../markdown/blocks';
import { frontMatterOf } from '../../markdown/frontMatter';
import { labelsIn } from '../../markdown/labels';
import { withoutEmoji } from '../../markdown/marks';
import { plainText } from '../../markdown/plainText';
import { memoize } from '../../memoize';
import type { Location } from '../../text/position';
import { SourceFile } from '../../text/sourceFile';

/** A record's title and labels are looked for in the 20 lines below its front matter. */
const OPENING = /(?:.*\n?){20}/y;

/** The first lines of a record as a separate file, so that reading a title skips the full parse. */
const openingOf = memoize((file: SourceFile): SourceFile => {
  OPENING.lastIndex = frontMatterOf(file).end;
  OPENING.test(file.text);
  return new SourceFile(file.path, file.text.slice(0, OPENING.lastIndex));
});

export interface Heading {
  /** The id that the title begins with, if any. */
  readonly id: string | undefined;
  readonly title: string;
  /** The title line, or the first line of a record that has no title. */
  readonly location: Location;
}

export const headingOf = memoize((file: SourceFile): Heading => {
  const opening = openingOf(file);
  const heading = blocksOf(opening).find(({ kind, depth }) => kind === 'heading' && depth === 1);
  const text = withoutEmoji(plainText(heading?.text ?? ''));
  const [prefix = '', id] = /^((?:ADR|OBPI)-[^\s:]+)[\s:—–-]*/i.exec(text) ?? [];
  return {
    id,
    title: text.slice(prefix.length),
    location: opening.locate(heading ?? opening.line(0)),
  };
});

/** The value of a line such as `**Lane:** Heavy` near the top of a record. */
export function openingLabel(file: SourceFile, name: RegExp): string | undefined {
  return labelIn(openingOf(file), name);
}

/** The value of the first `**Name:** value` line, outside code and comments. */
export function labelIn(file: SourceFile, name: RegExp): string | undefined {
  return boldLabelsOf(file).find(({ key }) => name.test(key))?.value;
}

const boldLabelsOf = memoize((file: SourceFile) => labelsIn(blocksOf(file), { boldOnly: true }));
