import markdownIt, { type Token } from 'markdown-it';
import { lazy, remember } from '../memoize';
import type { Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { checkboxOf, type Checkbox } from './marks';
import { parserInputOf, readable } from './readable';

/** `item` is the first paragraph of a list item, and a table is a `header` and its `row`s. */
export type BlockKind =
  'heading' | 'paragraph' | 'item' | 'header' | 'row' | 'code' | 'html' | 'rule';

/** A leaf of the document. The span of text blocks leaves out their `#` or list marker. */
export interface Block extends Span {
  readonly kind: BlockKind;
  /** The `readable` text under the span; for code, what lies between the fences. */
  readonly text: string;
  /** A heading's level, or how many lists any other block is inside. */
  readonly depth: number;
  /** Set for a list item that begins with a box, or a symbol for one. The box is part of `text`. */
  readonly checkbox?: Checkbox;
}

/** Running text: no heading, table, code or HTML. */
export function isProse({ kind }: Pick<Block, 'kind'>): boolean {
  return kind === 'paragraph' || kind === 'item';
}

/** Any block but code and HTML, which often hold examples or comments. */
export function isOwnWords({ kind }: Pick<Block, 'kind'>): boolean {
  return kind !== 'code' && kind !== 'html';
}

// Only block structure is needed, and skipping the inline pass halves the time.
// The reference rule would swallow footnote definitions, which look like link definitions.
const parser = lazy(() => markdownIt({ html: true }).disable(['inline', 'text_join', 'reference']));

const HTML_HEADING = /^(<h([1-6])\b[^<>]*>)(.*)<\/h\2>$/i;

const blocksByFile = new WeakMap<SourceFile, readonly Block[]>();

/** The one parse of a markdown file, as a flat list of blocks in document order. */
export function blocksOf(file: SourceFile): readonly Block[] {
  return remember(blocksByFile, file, () => parse(file));
}

/** Spares the parse of a file whose blocks were kept from an earlier run. */
export function restoreBlocks(file: SourceFile, blocks: readonly Block[]): void {
  remember(blocksByFile, file, () => blocks);
}

function parse(original: SourceFile): readonly Block[] {
  const file = readable(original);
  const tokens = tokensOf(original);
  const blocks: Block[] = [];
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.type.startsWith('list_item_')) depth += token.nesting;
    const kind = kindOf(token, tokens[index - 1]);
    if (!kind || !token.map) continue;

    const inline = tokens[index + 1];
    const span =
      inline?.type === 'inline' && inline.map
        ? contentSpan(file, inline.map, inline.content)
        : { start: file.line(token.map[0]).start, end: file.line(token.map[1] - 1).end };
    const text = kind === 'code' ? token.content : file.slice(span);
    const block = {
      start: span.start,
      end: span.end,
      kind,
      text,
      depth: kind === 'heading' ? Number(token.tag.slice(1)) : depth,
      checkbox: kind === 'item' ? checkboxOf(text) : undefined,
    };
    blocks.push(kind === 'html' ? (htmlHeading(block) ?? block) : block);
  }
  return blocks;
}

/** The offset of an unclosed code fence or comment, which hides the rest of the file. */
export function unclosedFrom(file: SourceFile): number | undefined {
  const last = blocksOf(file).at(-1);
  const source = last ? file.slice(last).trim() : '';
  const fence = /^(?:```|~~~)/.exec(source)?.[0];
  const isOpen = fence
    ? !source.endsWith(fence) || !source.includes('\n')
    : source.startsWith('<!--') && !source.includes('-->');
  return isOpen ? last?.start : undefined;
}

/** The greatest nesting depth of lists and quotes, and the first line at that depth. */
export function deepestNesting(file: SourceFile): { depth: number; line: number } {
  let [depth, deepest] = [0, { depth: 0, line: 0 }];
  for (const { type, nesting, map } of tokensOf(file)) {
    if (type.startsWith('list_item_') || type.startsWith('blockquote_')) depth += nesting;
    if (depth > deepest.depth) deepest = { depth, line: map?.[0] ?? 0 };
  }
  return deepest;
}

/** The parser's tokens, with the lines that they have in the file. */
function tokensOf(file: SourceFile): Token[] {
  const { text, lineInFile } = parserInputOf(file);
  const tokens = parser().parse(text, {});
  for (const token of tokens)
    token.map &&= [lineInFile(token.map[0]), lineInFile(token.map[1] - 1) + 1];
  return tokens;
}

function kindOf(token: Token, previous: Token | undefined): BlockKind | undefined {
  switch (token.type) {
    case 'heading_open':
      return 'heading';
    case 'paragraph_open':
      return previous?.type === 'list_item_open' ? 'item' : 'paragraph';
    case 'tr_open':
      return previous?.type === 'thead_open' ? 'header' : 'row';
    case 'fence':
    case 'code_block':
      return 'code';
    case 'html_block':
      return 'html';
    case 'hr':
      return 'rule';
    default:
      return undefined;
  }
}

function htmlHeading(block: Block): Block | undefined {
  const [, tag = '', level, text] = HTML_HEADING.exec(block.text) ?? [];
  if (text === undefined) return undefined;
  const start = block.start + tag.length;
  return { ...block, kind: 'heading', start, end: start + text.length, text, depth: Number(level) };
}

/** The parser gives lines and stripped text. Finding that text in those lines gives columns. */
function contentSpan(file: SourceFile, [from, to]: [number, number], content: string): Span {
  const [first, last] = [file.line(from), file.line(to - 1)];
  const firstText = (content.split('\n', 1)[0] ?? '').trim();
  const lastText = content.slice(content.lastIndexOf('\n') + 1).trim();
  return {
    start: first.start + Math.max(0, first.text.lastIndexOf(firstText)),
    end: last.start + Math.max(0, last.text.lastIndexOf(lastText)) + lastText.length,
  };
}
