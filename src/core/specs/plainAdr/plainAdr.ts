import { blocksOf, type Block } from '../../markdown/blocks';
import { frontMatterOf } from '../../markdown/frontMatter';
import { withoutEmoji } from '../../markdown/marks';
import { plainText } from '../../markdown/plainText';
import { memoize, remember } from '../../memoize';
import { stemOf } from '../../text/paths';
import type { Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { readFact, type Fact } from './facts';
import { titleSectionOf, type AdrFormat } from './layout';
import { nameOf, recordPath, seriesOf, type AdrName } from './names';

export interface PlainAdr {
  readonly file: SourceFile;
  readonly name: AdrName;
  readonly format: AdrFormat;
  /** `ADR-0007` or `LKR-ADR-0007`. A file with no number has its whole stem. */
  readonly id: string;
  readonly number: number | undefined;
  readonly heading: Block | undefined;
  /** The title without its leading number. */
  readonly title: string;
  readonly status: Fact | undefined;
  readonly date: Fact | undefined;
}

export const TITLE_NUMBER = /^(?:ADR[-\s#]*(\d+)\b[\s.:—–-]*|(\d+)(?:[.:]\s+|\s+[—–-]\s+))/i;

export const readPlainAdr = memoize((file: SourceFile) => {
  const byFormat = new Map<AdrFormat, PlainAdr>();
  return (format: AdrFormat): PlainAdr =>
    remember(byFormat, format, () => {
      const name = nameOf(file.path);
      const { prefix, digits } = name;
      const heading = titleSectionOf(file)?.heading;
      const declared = frontMatterOf(file).fields.get('title')?.values[0];
      return {
        file,
        name,
        format: name.isDated ? 'log4brains' : format,
        id:
          digits === undefined
            ? stemOf(recordPath(file.path))
            : (seriesOf(name) ? prefix : 'ADR-') + digits,
        number: digits === undefined ? undefined : Number(digits),
        heading,
        title: withoutEmoji(plainText(heading?.text ?? declared ?? '')).replace(TITLE_NUMBER, ''),
        status: readFact(file, 'status'),
        date: readFact(file, 'date'),
      };
    });
});

/** The status as plain text: "Superseded by 9. Title". */
export function statusText({ status }: PlainAdr): string | undefined {
  return status && withoutEmoji(plainText(status.text)).replace(/^["'{]|["'}]$/g, '');
}

/** The span for findings about the whole record. */
export function titleSpan({ file, heading }: PlainAdr): Span {
  return heading ?? blocksOf(file)[0] ?? file.line(0);
}
