import type { SpecFormat } from '../format';
import type { Spec } from '../model';
import { isAdrPath, type Adr } from './adr';
import { isBriefPath, type Brief } from './brief';
import { Catalog } from './catalog';
import { readBriefBody } from './documents/briefBody';
import { findIds, GZKIT_SCOPE, normalizeId, obpiOf, shortId, versionOf } from './ids';
import { linkObpis } from './linkage';
import { readObpi } from './obpi';

/** ADRs with versions, their briefs (OBPIs) and the ledger, as gzkit writes them. */
export const gzkitFormat: SpecFormat<Catalog> = {
  name: 'gzkit',
  matches: (path) => isAdrPath(path) || isBriefPath(path),
  isExclusive: true,
  read: (paths, project) => new Catalog(paths, project),
  specsIn: (catalog) => [
    ...catalog.briefs().map((brief) => briefSpec(brief, catalog)),
    ...catalog.adrs.map((adr) => adrSpec(adr, catalog)),
  ],
  findIds: (text, base) =>
    findIds(text, base).map(({ start, end, id, kind }) => ({
      start,
      end,
      id,
      scope: GZKIT_SCOPE,
      isRequirement: kind === 'REQ',
      specId: obpiOf(id),
    })),
  shortId: (id) => shortId(normalizeId(id)),
};

function briefSpec({ id, file, status, parent }: Brief, { project }: Catalog): Spec {
  return {
    scope: GZKIT_SCOPE,
    id,
    kind: 'OBPI',
    file,
    status,
    parentId: parent ?? `ADR-${versionOf(id)}`,
    listsAllowedPaths: true,
    requirements: () => readBriefBody(file, project.host).requirements,
    workItems: () => [],
  };
}

function adrSpec(adr: Adr, catalog: Catalog): Spec {
  return {
    scope: GZKIT_SCOPE,
    id: adr.id,
    kind: 'ADR',
    file: adr.file,
    status: adr.status,
    parentId: adr.parent,
    requirements: () => [],
    workItems: () => linkObpis(catalog, adr).map((link) => readObpi(link, catalog)),
  };
}
