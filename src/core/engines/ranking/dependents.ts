import { groupBy, uniqueBy } from '../../collections';
import { frontMatterOf } from '../../markdown/frontMatter';
import { memoize } from '../../memoize';
import type { Project } from '../../project/project';
import { catalogOf } from '../../specs/gzkit';
import { dependencyKeys } from '../../specs/gzkit/catalog';
import { findIds, shortId } from '../../specs/gzkit/ids';
import type { Signal } from './signal';

const dependentsByFoundation = memoize((project: Project) => {
  const dependents = catalogOf(project).adrs.filter(({ kind }) => kind !== 'foundation');
  const dependencies = dependents.flatMap(({ id: label, file }) => {
    const fields = dependencyKeys(project).flatMap(
      (key) => frontMatterOf(file).fields.get(key) ?? [],
    );
    const named = fields.flatMap(({ values, span }) =>
      findIds(values.join(' ')).map(({ id }) => ({
        foundation: shortId(id),
        signal: { label, location: file.locate(span) },
      })),
    );
    return uniqueBy(named, ({ foundation }) => foundation);
  });
  return groupBy(dependencies, ({ foundation }) => foundation);
});

/** One signal for each pool or feature ADR that waits on the foundation. */
export function dependentSignals(project: Project, foundation: string): Signal[] {
  return (dependentsByFoundation(project).get(foundation) ?? []).map(({ signal }) => signal);
}
