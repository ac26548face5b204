import { groupBy } from '../collections';
import { citationKey } from '../specs/citations';
import type { Requirement } from '../specs/model';
import type { Tag } from '../tests/projectTags';
import { isHollow, type TagFlaws } from './tagFlaws';

/** A requirement, with the tags that name it. */
export type Covered<Own extends Requirement = Requirement> = Own & {
  /** The tags that cover it: each stands on a test that runs and can fail. */
  readonly tags: readonly Tag[];
  /** The others, which cover nothing. */
  readonly hollowTags: readonly Tag[];
};

/** Joins tags to the requirements that they name, each within its own scope. */
export class TagIndex {
  readonly #byRequirement: ReadonlyMap<string, readonly Tag[]>;
  readonly #flaws: TagFlaws;

  constructor(tags: readonly Tag[], flaws: TagFlaws) {
    this.#byRequirement = groupBy(tags, ({ requirement }) => requirement);
    this.#flaws = flaws;
  }

  cover<Own extends Requirement>(requirement: Own): Covered<Own> {
    const named = this.#byRequirement.get(citationKey(requirement)) ?? [];
    return {
      ...requirement,
      tags: named.filter((tag) => !isHollow(this.#flaws.get(tag))),
      hollowTags: named.filter((tag) => isHollow(this.#flaws.get(tag))),
    };
  }
}
