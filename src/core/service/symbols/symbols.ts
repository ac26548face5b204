/** Ids as symbols: what each names, where it is defined, and where it is used. */

import { only, unique } from '../../collections';
import { auditProject, type ProjectAudit, type RequirementAudit } from '../../engines/audit';
import { filesOf, prdReviewsOf, type PrdContext } from '../../engines/prd';
import { sourcesOf } from '../../graph/sources';
import { wholeOf } from '../../markdown/prose';
import { memoize } from '../../memoize';
import { isMarkdown } from '../../project/documents';
import type { Project } from '../../project/project';
import { citationKey } from '../../specs/citations';
import { requirementNamesOf, type FeatureRequirement } from '../../specs/featureRequirements';
import type { SpecFormat } from '../../specs/format';
import { findIdMentions, SPEC_FORMATS, TASK_FORMATS } from '../../specs/formats';
import { catalogOf } from '../../specs/gzkit';
import { gzkitFormat } from '../../specs/gzkit/format';
import { headingOf } from '../../specs/gzkit/header';
import type { IdMention } from '../../specs/model';
import { plainAdrsOf } from '../../specs/plainAdr';
import { plainAdrFormat } from '../../specs/plainAdr/format';
import { titleSpan, type PlainAdr } from '../../specs/plainAdr/plainAdr';
import { referencesIn, resolveReference } from '../../specs/plainAdr/references';
import { prdFormat } from '../../specs/prd/format';
import { findPrdIds, MAY_HOLD_ID } from '../../specs/prd/ids';
import type { Item } from '../../specs/prd/items';
import { wordingOf } from '../../specs/prd/prd';
import { itemsIn, specIndexOf, type SpecItem } from '../../specs/specIndex';
import { testFilesOf } from '../../tests/projectTags';
import { readTestFile } from '../../tests/testFile';
import { baseName, folderOf } from '../../text/paths';
import { contains, encloses, type Location, type Position, type Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { featureUsesIn } from './featureUses';

export type IdSymbol = {
  readonly id: string;
  readonly title: string;
  readonly location: Location;
} & (
  | { readonly kind: 'ADR' | 'OBPI' }
  /** A requirement or work item of a format that has no richer kind here. */
  | { readonly kind: 'spec item' }
  | { readonly kind: 'requirement' }
  | { readonly kind: 'REQ'; readonly requirement: RequirementAudit }
  | { readonly kind: 'plain ADR'; readonly adr: PlainAdr }
  | { readonly kind: 'PRD item'; readonly item: Item; readonly context: PrdContext }
);

export interface Use extends Span {
  readonly file: SourceFile;
  readonly symbol: IdSymbol;
}

const mentionsIn = memoize((file: SourceFile) => findIdMentions(file.text));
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

const FORMATS_WITH_OWN_KINDS: readonly SpecFormat[] = [
  gzkitFormat,
  plainAdrFormat,
  prdFormat,
  ...TASK_FORMATS,
];

function itemsOfOtherFormats(project: Project): SpecItem[] {
  return SPEC_FORMATS.filter((format) => !FORMATS_WITH_OWN_KINDS.includes(format))
    .flatMap((format) => specIndexOf(project).specsOf(format))
    .flatMap(itemsIn);
}

function placeOf({ id, location }: Pick<IdSymbol, 'id' | 'location'>): string {
  return `${location.path} ${id}`;
}

export class Symbols {
  /** By the spec, requirement or other object that each stands for. */
  readonly #bySource = new Map<object, IdSymbol>();
  readonly #requirements = new Map<IdSymbol, FeatureRequirement>();
  readonly #plainAdrs: readonly PlainAdr[];

  constructor(
    readonly project: Project,
    readonly audit: ProjectAudit,
    readonly prds: readonly PrdContext[],
  ) {
    this.#plainAdrs = plainAdrsOf(project);
    const add = (source: object, symbol: IdSymbol): unknown => this.#bySource.set(source, symbol);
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
    // Spec Kit's requirements are a PRD's items too, which can be renamed.
    const prdItems = new Map(this.all().map((symbol) => [placeOf(symbol), symbol]));
    for (const requirement of requirementNamesOf(project).all()) {
      const { name: id, text: title, location } = requirement;
      const symbol = prdItems.get(placeOf(requirement)) ?? {
        kind: 'requirement',
        id,
        title,
        location,
      };
      add(requirement, symbol);
      this.#requirements.set(symbol, requirement);
    }
    for (const { item } of itemsOfOtherFormats(project))
      add(item, {
        kind: 'spec item',
        id: citationKey(item),
        title: 'text' in item ? item.text : item.title,
        location: item.location,
      });
  }

  all(): IdSymbol[] {
    return unique(this.#bySource.values());
  }

  /** The requirement of a feature that a symbol stands for, if any. */
  requirementOf(symbol: IdSymbol): FeatureRequirement | undefined {
    return this.#requirements.get(symbol);
  }

  /** The id under the cursor, or else the record whose title is under it. */
  at(file: SourceFile, position: Position): { symbol: IdSymbol; location: Location } | undefined {
    const use = this.usesIn(file).find((each) => contains(file.rangeOf(each), position));
    if (use) return { symbol: use.symbol, location: file.locate(use) };
    const symbol = this.all().find(
      ({ location }) => location.path === file.path && contains(location.range, position),
    );
    return symbol && { symbol, location: symbol.location };
  }

  /** In markdown, tests and source comments, with the definition if it spells out the id. */
  async usesOf(symbol: IdSymbol): Promise<Use[]> {
    const { project } = this;
    const usesIn = (file: SourceFile): Use[] =>
      this.usesIn(file).filter((use) => use.symbol === symbol);
    const documents = new Set([...project.files(isMarkdown), ...testFilesOf(project)]);
    const sources = sourcesOf(project).files.filter((file) => !documents.has(file));
    // In production code, a string or an expression such as `R-1` only looks like an id.
    const inComments = sources.map(async (file) => {
      const uses = usesIn(file);
      const notes = uses.length > 0 ? (await readTestFile(file, project.host)).notes : [];
      return uses.filter((use) => notes.some((note) => encloses(note, use)));
    });
    return [...[...documents].flatMap(usesIn), ...(await Promise.all(inComments)).flat()];
  }

  readonly usesIn = memoize((file: SourceFile): Use[] => {
    const use = ({ start, end }: Span, source: object | undefined): Use[] => {
      const symbol = source && this.#bySource.get(source);
      return symbol ? [{ file, start, end, symbol }] : [];
    };
    const prd = prdIdsIn(file).length > 0 ? this.prdOf(file)?.prd : undefined;
    const ofFeatures = featureUsesIn(this.project, file);
    // An id that names its feature is not left to the guess of which PRD the file means.
    const prdIds = prdIdsIn(file).filter((id) => !ofFeatures.some((each) => encloses(each, id)));
    return [
      ...mentionsIn(file).flatMap((mention) => use(mention, this.#named(mention, file))),
      ...ofFeatures.flatMap((each) => use(each, each.requirement)),
      ...(prd ? prdIds.flatMap((id) => use(id, prd.item(id.key))) : []),
      ...(this.#plainAdrs.length > 0 ? adrReferencesIn(file) : []).flatMap((reference) =>
        use(reference, resolveReference(this.#plainAdrs, reference, file.path)),
      ),
    ];
  });

  /** The PRD whose ids a file means: itself, one that it names, one beside it, or the only one. */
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
      only(where((prd) => filesOf(prd).includes(file))) ??
      only(where(isNamed)) ??
      only(where(({ path }) => folderOf(path) === folderOf(file.path))) ??
      only(this.prds)
    );
  }

  #named(mention: IdMention, file: SourceFile): object | undefined {
    if (mention.format !== gzkitFormat.name)
      return specIndexOf(this.project).resolve(mention, file)?.item;
    // The audit also knows which of gzkit's ids were renamed or withdrawn.
    const { id, isRequirement } = mention;
    if (isRequirement) return this.audit.requirementNamed(id)?.requirement;
    if (id.startsWith('OBPI-')) return this.audit.obpiNamed(id);
    return catalogOf(this.audit.project).adrMeantBy(id);
  }
}
