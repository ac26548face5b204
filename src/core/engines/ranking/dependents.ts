import { groupBy, uniqueBy } from '../../collections';
import { fieldValue, frontMatterOf } from '../../markdown/frontMatter';
import { memoize } from '../../memoize';
import type { Project } from '../../project/project';
import { catalogOf } from '../../specs/gzkit';
import { dependencyKeys } from '../../specs/gzkit/catalog';
import { findIds, shortId } from '../../specs/gzkit/ids';
import { readFact } from '../../specs/plainAdr/facts';
import type { SourceFile } from '../../text/sourceFile';
import type { Signal } from './signal';

/** A promoted pool ADR lives on as a feature, which counts for itself. */
const RETIRED =
  /^\W*(?:super[sc]eded|replaced|promoted|archived|abandoned|withdrawn|rejected|deprecated|obsolete|retired|cancell?ed)\b/i;
const SUCCESSOR_KEYS = ['superseded_by', 'promoted_to'];

function isAlive(file: SourceFile): boolean {
  const frontMatter = frontMatterOf(file);
  const status = fieldValue(frontMatter, 'status') ?? readFact(file, 'status')?.text ?? '';
  return !RETIRED.test(status) && !SUCCESSOR_KEYS.some((key) => fieldValue(frontMatter, key));
}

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
    return named.length > 0 && isAlive(file) ? uniqueBy(named, ({ foundation }) => foundation) : [];
  });
  return groupBy(dependencies, ({ foundation }) => foundation);
});

/** One signal for each living pool or feature ADR that waits on the foundation. */
export function dependentSignals(project: Project, foundation: string): Signal[] {
  return (dependentsByFoundation(project).get(foundation) ?? []).map(({ signal }) => signal);
}
