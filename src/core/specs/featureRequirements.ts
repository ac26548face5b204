/** The requirements of features, by the names that tags give them. */

import { groupBy, only, unique } from '../collections';
import { lazy, memoize } from '../memoize';
import type { Project } from '../project/project';
import { slugOf } from '../text/wording';
import { featuresOf } from './formats';
import type { Citation, Requirement } from './model';
import { requirementKey } from './taskLists/citations';
import type { Feature } from './taskLists/model';

export interface FeatureRequirement extends Requirement {
  readonly feature: Feature;
  /** What follows `@covers`, such as `001-login/FR-002` or `auth/session-expiry`. */
  readonly name: string;
}

export const requirementsOfFeature = memoize((feature: Feature): readonly FeatureRequirement[] => {
  const capabilities = new Map<Requirement, string>(
    feature.change?.deltas().map((delta) => [delta, delta.capability]),
  );
  return feature.requirements().map((requirement) => {
    // A change is renamed when it is archived, so a delta goes by the name that it will live under.
    const scope = capabilities.get(requirement) ?? feature.name;
    const id = feature.format === 'openspec' ? slugOf(requirement.id) : requirement.id;
    return { ...requirement, feature, name: `${scope}/${id}` };
  });
});

export const requirementNamesOf = memoize((project: Project) => new RequirementNames(project));

export class RequirementNames {
  readonly #features: readonly Feature[];

  constructor(project: Project) {
    this.#features = featuresOf(project).toSorted((a, b) => rankOf(a) - rankOf(b));
  }

  /** Where several have one name, the one that holds today comes first. */
  readonly all = lazy(() => this.#features.flatMap(requirementsOfFeature));

  /** Undefined unless exactly one name fits. */
  meantBy(citation: Pick<Citation, 'scope' | 'id'>): FeatureRequirement | undefined {
    const candidates = this.candidatesFor(citation);
    return only(unique(candidates.map(({ name }) => name))) ? candidates[0] : undefined;
  }

  candidatesFor({ scope, id }: Pick<Citation, 'scope' | 'id'>): readonly FeatureRequirement[] {
    const withId = this.#byId().get(requirementKey(id)) ?? [];
    if (scope === undefined) return withId;
    return withId.filter(({ name }) => isNameFor(scope, partsOf(name).scope));
  }

  hasScope(written: string): boolean {
    return this.#scopes().some((scope) => isNameFor(written, scope));
  }

  readonly #byId = lazy(() => groupBy(this.all(), ({ name }) => requirementKey(partsOf(name).id)));

  readonly #scopes = lazy(() =>
    unique([
      ...this.#features.map(({ name }) => name),
      ...this.all().map(({ name }) => partsOf(name).scope),
    ]),
  );
}

/** A living spec, then a change under way, then the archive. */
function rankOf({ change }: Feature): number {
  return change ? 1 + Number(change.isArchived) : 0;
}

function partsOf(name: string): { scope: string; id: string } {
  const slash = name.lastIndexOf('/');
  return { scope: name.slice(0, slash), id: name.slice(slash + 1) };
}

/** Its whole name, or its number: `001` for `001-login`, and `3.4` for the story `3-4-reset`. */
function isNameFor(written: string, scope: string): boolean {
  const [short, full] = [slugOf(written), slugOf(scope).replace(/^story-/, '')];
  if (short === full || written === scope) return true;
  const isNumber = /^[a-z]{0,4}\d[\da-z]{0,12}(?:-\d{1,3}[a-z]?)?$/.test(short);
  return isNumber && full.startsWith(`${short}-`) && !/^\d+\b/.test(full.slice(short.length + 1));
}
