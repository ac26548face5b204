import { groupBy } from '../collections';
import { citationKey } from '../specs/citations';
import type { Requirement } from '../specs/model';
import type { Tag } from '../tests/projectTags';

/** A requirement, with the tags that claim to cover it. */
export type Covered<Own extends Requirement = Requirement> = Own & {
  readonly tags: readonly Tag[];
};

/** Joins tags to the requirements that they name, each within its own scope. */
export class TagIndex {
  readonly #byRequirement: ReadonlyMap<string, readonly Tag[]>;

  constructor(tags: readonly Tag[]) {
    this.#byRequirement = groupBy(tags, ({ requirement }) => requirement);
  }

  cover<Own extends Requirement>(requirement: Own): Covered<Own> {
    return { ...requirement, tags: this.#byRequirement.get(citationKey(requirement)) ?? [] };
  }
}
