import { groupBy, only, uniqueBy } from '../collections';
import { lazy, memoize } from '../memoize';
import type { Project } from '../project/project';
import type { SourceFile } from '../text/sourceFile';
import { ANY_FEATURE } from './featureIds';
import { requirementNamesOf } from './featureRequirements';
import type { SpecFormat } from './format';
import { readFormat, SPEC_FORMATS } from './formats';
import type { Citation, Requirement, Spec, WorkItem } from './model';

export const specIndexOf = memoize((project: Project) => new SpecIndex(project));

/** A requirement or a work item, with the spec that defines it. */
export interface SpecItem {
  readonly spec: Spec;
  readonly item: Requirement | WorkItem;
}

/** The specs of every format, and what an id means among them. */
export class SpecIndex {
  /** One for each file, although a feature's requirements are a PRD too. */
  readonly all: readonly Spec[];
  readonly #project: Project;
  readonly #formats: readonly FormatIndex[];

  constructor(project: Project) {
    this.#project = project;
    this.#formats = SPEC_FORMATS.map((format) => new FormatIndex(format, project));
    this.all = uniqueBy(
      this.#formats.flatMap(({ specs }) => specs),
      ({ file }) => file,
    );
  }

  specsOf({ name }: SpecFormat): readonly Spec[] {
    return this.#formats.find((format) => format.name === name)?.specs ?? [];
  }

  /** The specs that an id may mean, in any case. More than one is an ambiguity. */
  specsNamed(id: string): readonly Spec[] {
    const candidates = this.#formats.flatMap((format) => format.specsLike(id));
    const exact = candidates.filter((spec) => spec.id.toLowerCase() === id.toLowerCase());
    return exact.length > 0 ? exact : candidates;
  }

  /** The spec, then its parent, and so on. */
  lineage(spec: Spec): Spec[] {
    const found = new Set([spec]);
    for (const { parentId } of found) {
      const parent = parentId === undefined ? undefined : only(this.specsNamed(parentId));
      if (parent) found.add(parent);
    }
    return [...found];
  }

  /**
   * What a citation means. One with no scope takes that of the spec that it is written in. Anywhere
   * else it resolves only if one scope alone has the id, and is never guessed.
   */
  resolve({ format, scope, id }: Citation, writtenIn?: SourceFile): SpecItem | undefined {
    const index = this.#formats.find(({ name }) => name === format);
    const wanted = scope ?? index?.specs.find(({ file }) => file === writtenIn)?.scope;
    const candidates = (index?.itemsWithId(id) ?? []).filter(
      ({ item }) => item.scope === (wanted ?? item.scope),
    );
    const scopes = new Set(candidates.map(({ item }) => item.scope));
    return scopes.size === 1 ? candidates[0] : undefined;
  }

  /** The spec that a citation names, or that defines what it names. */
  specCitedBy(citation: Citation): Spec | undefined {
    if (citation.specId !== undefined) return only(this.specsNamed(citation.specId));
    if (citation.format !== ANY_FEATURE) return this.resolve(citation)?.spec;
    const path = requirementNamesOf(this.#project).meantBy(citation)?.location.path;
    return this.all.find(({ file }) => file.path === path);
  }
}

export const itemsIn = memoize((spec: Spec): readonly SpecItem[] =>
  [...spec.requirements(), ...spec.workItems()].map((item) => ({ spec, item })),
);

class FormatIndex {
  readonly name: string;
  readonly specs: readonly Spec[];
  readonly #format: SpecFormat;

  constructor(format: SpecFormat, project: Project) {
    this.name = format.name;
    this.specs = format.specsIn(readFormat(project, format), project);
    this.#format = format;
  }

  specsLike(id: string): readonly Spec[] {
    return this.#specsByKey().get(this.#keyOf(id)) ?? [];
  }

  itemsWithId(id: string): readonly SpecItem[] {
    return this.#itemsById().get(id) ?? [];
  }

  readonly #specsByKey = lazy(() => groupBy(this.specs, ({ id }) => this.#keyOf(id)));

  readonly #itemsById = lazy(() => groupBy(this.specs.flatMap(itemsIn), ({ item }) => item.id));

  #keyOf(id: string): string {
    return (this.#format.shortId?.(id) ?? id).toLowerCase();
  }
}
