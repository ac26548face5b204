/** Ids as symbols: what each names, where it is defined, and where it is used. */

import { only } from '../../collections';
import { auditProject, type ProjectAudit, type RequirementAudit } from '../../engines/audit';
import { prdReviewsOf, type PrdContext } from '../../engines/prd';
import { wholeOf } from '../../markdown/prose';
import { memoize } from '../../memoize';
import { isMarkdown } from '../../project/documents';
import type { Project } from '../../project/project';
import { catalogOf } from '../../specs/gzkit/catalog';
import { headingOf } from '../../specs/gzkit/header';
import { findIds, type GzkitId } from '../../specs/gzkit/ids';
import { plainAdrsOf } from '../../specs/plainAdr/discover';
import { titleSpan, type PlainAdr } from '../../specs/plainAdr/plainAdr';
import { referencesIn, resolveReference } from '../../specs/plainAdr/references';
import { findPrdIds, MAY_HOLD_ID } from '../../specs/prd/ids';
import type { Item } from '../../specs/prd/items';
import { wordingOf } from '../../specs/prd/prd';
import { testFilesOf } from '../../tests/projectTags';
import { baseName, folderOf } from '../../text/paths';
import { contains, type Location, type Position, type Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';

export type IdSymbol = {
  readonly id: string;
  readonly title: string;
  readonly location: Location;
} & (
  | { readonly kind: 'ADR' | 'OBPI' }
  | { readonly kind: 'REQ'; readonly requirement: RequirementAudit }
  | { readonly kind: 'plain ADR'; readonly adr: PlainAdr }
  | { readonly kind: 'PRD item'; readonly item: Item; readonly context: PrdContext }
);

export interface Use extends Span {
  readonly file: SourceFile;
  readonly symbol: IdSymbol;
}

const recordIdsIn = memoize((file: SourceFile) => findIds(file.text));
const prdIdsIn = memoize((file: SourceFile) =>
  MAY_HOLD_ID.test(file.text) ? findPrdIds(wholeOf(file)) : [],
);
const adrReferencesIn = memoize((file: SourceFile) => referencesIn(file, wholeOf(file)));

export const symbolsOf = memoize(async (project: Project): Promise<Symbols> => {
  const [audit, reviews] = await Promise.all([auditProject(project), prdReviewsOf(project)]);
  return new Symbols(
    project,
    audit,
    reviews.map(({ context }) => context),
  );
});

export class Symbols {
  /** By what each was made from. */
  readonly #made = new Map<object, IdSymbol>();
  readonly #plainAdrs: readonly PlainAdr[];

  constructor(
    readonly project: Project,
    readonly audit: ProjectAudit,
    readonly prds: readonly PrdContext[],
  ) {
    this.#plainAdrs = plainAdrsOf(project);
    const add = (source: object, symbol: IdSymbol): unknown => this.#made.set(source, symbol);
    for (const adr of catalogOf(audit.project).adrs)
      add(adr, { ...headingOf(adr.file), kind: 'ADR', id: adr.id });
    for (const obpi of audit.obpis) {
      const { id, body, requirements } = obpi;
      if (body) add(obpi, { kind: 'OBPI', id, title: body.title, location: body.location });
      for (const requirement of requirements)
        add(requirement, {
          kind: 'REQ',
          id: requirement.id,
          title: requirement.text,
          location: requirement.location,
          requirement,
        });
    }
    for (const adr of this.#plainAdrs)
      add(adr, {
        kind: 'plain ADR',
        id: adr.id,
        title: adr.title,
        location: adr.file.locate(titleSpan(adr)),
        adr,
      });
    for (const context of prds)
      for (const item of context.prd.items)
        add(item, {
          kind: 'PRD item',
          id: item.id,
          title: item.title || wordingOf(item),
          location: context.prd.file.locate(item),
          item,
          context,
        });
  }

  all(): IdSymbol[] {
    return [...this.#made.values()];
  }

  /** An id under the cursor or, failing that, the record whose title it is on. */
  at(file: SourceFile, position: Position): { symbol: IdSymbol; location: Location } | undefined {
    const use = this.usesIn(file).find((each) => contains(file.rangeOf(each), position));
    if (use) return { symbol: use.symbol, location: file.locate(use) };
    const symbol = this.all().find(
      ({ location }) => location.path === file.path && contains(location.range, position),
    );
    return symbol && { symbol, location: symbol.location };
  }

  /** In markdown and tests, with the definition among them if it spells out the id. */
  usesOf(symbol: IdSymbol): Use[] {
    const files = new Set([...this.project.files(isMarkdown), ...testFilesOf(this.project)]);
    return [...files].flatMap((file) => this.usesIn(file)).filter((use) => use.symbol === symbol);
  }

  readonly usesIn = memoize((file: SourceFile): Use[] => {
    const use = ({ start, end }: Span, source: object | undefined): Use[] => {
      const symbol = source && this.#made.get(source);
      return symbol ? [{ file, start, end, symbol }] : [];
    };
    const prd = prdIdsIn(file).length > 0 ? this.prdOf(file)?.prd : undefined;
    return [
      ...recordIdsIn(file).flatMap((mention) => use(mention, this.#named(mention))),
      ...(prd ? prdIdsIn(file).flatMap((id) => use(id, prd.item(id.key))) : []),
      ...(this.#plainAdrs.length > 0 ? adrReferencesIn(file) : []).flatMap((reference) =>
        use(reference, resolveReference(this.#plainAdrs, reference, file.path)),
      ),
    ];
  });

  /** Every PRD has an FR-01. A file means that of the PRD it is, names or lies beside, or the only one. */
  prdOf(file: SourceFile): PrdContext | undefined {
    const where = (test: (prd: SourceFile) => boolean): PrdContext[] =>
      this.prds.filter(({ prd }) => test(prd.file));
    const isNamed = ({ path }: SourceFile): boolean =>
      file.text.includes(
        /\/(?:spec|prd|requirements)\.md$/i.test(path)
          ? path.split('/').slice(-2).join('/')
          : baseName(path),
      );
    return (
      only(where((prd) => prd === file)) ??
      only(where(isNamed)) ??
      only(where(({ path }) => folderOf(path) === folderOf(file.path))) ??
      only(this.prds)
    );
  }

  #named({ kind, id }: GzkitId): object | undefined {
    const { audit } = this;
    if (kind === 'REQ') return audit.requirementNamed(id)?.requirement;
    if (kind === 'OBPI') return audit.obpiNamed(id);
    return catalogOf(audit.project).adrMeantBy(id);
  }
}
