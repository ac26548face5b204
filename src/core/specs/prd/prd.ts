import { countLeading, groupBy } from '../../collections';
import { blocksOf, isOwnWords, type Block } from '../../markdown/blocks';
import { blankComments, plainText } from '../../markdown/plainText';
import { proseOf, type Passage } from '../../markdown/prose';
import { sectionsOf } from '../../markdown/sections';
import { lazy, memoize } from '../../memoize';
import { encloses, type Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { blankOut } from '../../text/wording';
import { readItems } from './definitions';
import { fieldsOf, isPublished, type PrdField } from './fields';
import { isFootnoteBlock } from './footnotes';
import { findOwnIds, findPrdIds, MAY_HOLD_ID, type ItemKind, type PrdId } from './ids';
import type { Item } from './items';
import { isEnglish } from './language';
import { readOutline, type PrdSection } from './outline';
import type { Role, Template } from './templates';

function hasProse(block: Block): boolean {
  return (
    block.kind !== 'code' &&
    block.kind !== 'html' &&
    block.kind !== 'rule' &&
    !isFootnoteBlock(block)
  );
}

/** Text that is struck through no longer says anything. */
const STRUCK = /~~[^~]+~~/g;

const proseOfBlock = memoize((block: Block) => {
  const prose = proseOf(block);
  return { ...prose, text: blankOut(prose.text, STRUCK) };
});

/** One version of a PRD, parsed according to its template. */
export class Prd {
  readonly blocks: readonly Block[];
  readonly sections: readonly PrdSection[];
  /** Stubs included. */
  readonly items: readonly Item[];
  readonly isPublished: boolean;

  constructor(
    readonly file: SourceFile,
    readonly template: Template,
    readonly overrides: readonly string[],
  ) {
    this.blocks = blocksOf(file);
    this.sections = readOutline(file, template, overrides);
    this.items = readItems(file, template, this.sections);
    this.isPublished = isPublished(file);
  }

  /** The span for findings about the whole document. */
  get title(): Span {
    return (
      sectionsOf(this.file).find(({ heading }) => heading.depth === 1)?.heading ?? this.file.line(0)
    );
  }

  readonly isEnglish = lazy(() =>
    isEnglish(this.blocks.filter((block) => block.kind !== 'heading' && hasProse(block))),
  );

  /** Every id outside code blocks, comments and strikes, except where it is being defined. */
  readonly mentions = lazy((): readonly PrdId[] => {
    const definitions = new Set(this.items.map(({ start }) => start));
    // Without a hyphen, an id such as F5 cannot be told from a word.
    const ownSeries = new Set(
      this.items
        .filter(({ id, kind, series }) => kind === 'REQ' && series !== 'R' && id.includes('-'))
        .map(({ series }) => series),
    );
    return this.blocks
      .filter((block) => isOwnWords(block) && (ownSeries.size > 0 || MAY_HOLD_ID.test(block.text)))
      .map(({ start, end, text }) => ({ start, end, text: blankOut(blankComments(text), STRUCK) }))
      .flatMap((passage) => [
        ...findPrdIds(passage),
        ...(ownSeries.size > 0 ? findOwnIds(passage) : []).filter(
          ({ id, series }) => ownSeries.has(series) && id.includes('-'),
        ),
      ])
      .filter(({ start }) => !definitions.has(start));
  });

  readonly #byKey = lazy(() => groupBy(this.items, ({ key }) => key));

  /** The first definition, unless that is withdrawn and another takes its place. */
  item(key: string): Item | undefined {
    const items = this.#byKey().get(key);
    return items?.find(({ stub }) => stub !== 'withdrawn') ?? items?.[0];
  }

  /** The items of a kind, without stubs and the criteria of stubs. */
  live(kind: ItemKind): readonly Item[] {
    return this.#liveByKind().get(kind) ?? [];
  }

  /** The criteria that are nested under an item. */
  criteriaOf(owner: Item): readonly Item[] {
    return this.#byOwner().get(owner) ?? [];
  }

  readonly #liveByKind = lazy(() =>
    groupBy(
      this.items.filter((item) => !item.stub && !this.ownerOf(item)?.stub),
      ({ kind }) => kind,
    ),
  );
  readonly #byOwner = lazy(() => groupBy(this.live('AC'), (item) => this.ownerOf(item)));

  /** The FR that a criterion of this version is nested under. */
  ownerOf(item: Item): Item | undefined {
    return this.#owners().get(item);
  }

  readonly #owners = lazy(() => {
    const owners = new Map<Item, Item>();
    let last: Item | undefined;
    for (const item of this.items) {
      if (item.kind === 'FR' || item.kind === 'NFR') last = item;
      else if (item.kind === 'AC' && last && encloses(last.extent, item)) owners.set(item, last);
    }
    return owners;
  });

  section(role: Role): PrdSection | undefined {
    return this.#byRole().get(role)?.[0];
  }

  readonly #byRole = lazy(() => groupBy(this.sections, ({ entry }) => entry?.role));

  sectionAt(span: Span): PrdSection | undefined {
    return this.sections.findLast((section) => encloses(section, span));
  }

  field(key: string): PrdField | undefined {
    return fieldsOf(this.file).get(key);
  }

  blocksIn(span: Span): Block[] {
    const before = (offset: number): number =>
      countLeading(this.blocks, ({ start }) => start < offset);
    return this.blocks
      .slice(before(span.start), before(span.end + 1))
      .filter((block) => encloses(span, block));
  }

  /** The prose of the blocks, skipping code, comments, strikes and footnote definitions. */
  prose(blocks: readonly Block[]): Passage[] {
    return blocks.filter(hasProse).map(proseOfBlock);
  }

  /** The prose of the blocks whose source matches a cheap pattern, which skips most blocks. */
  proseMatching(prefilter: RegExp): Passage[] {
    return prefilter.test(this.file.text)
      ? this.prose(this.blocks.filter(({ text }) => prefilter.test(text)))
      : [];
  }
}

/** An item's statement, or else its title, as plain text. */
export const wordingOf = memoize(({ statement, title }: Item): string =>
  plainText(statement?.text ?? title),
);
