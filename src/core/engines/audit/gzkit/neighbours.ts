import { groupBy } from '../../../collections';
import type { Project } from '../../../project/project';
import { catalogOf } from '../../../specs/gzkit';
import { isBriefPath } from '../../../specs/gzkit/brief';
import { dependencyKeys } from '../../../specs/gzkit/catalog';
import { readAdrBody } from '../../../specs/gzkit/documents/adrBody';
import { readBriefBody } from '../../../specs/gzkit/documents/briefBody';
import { idsUnder, type Mentions } from '../../../specs/gzkit/documents/mentions';
import { shortId } from '../../../specs/gzkit/ids';
import type { GzkitRecord } from '../../../specs/gzkit/record';

export function mentionsOf({ host }: Project, { file }: GzkitRecord): Mentions {
  return (isBriefPath(file.path) ? readBriefBody : readAdrBody)(file, host).mentions;
}

/**
 * Some records, with the others that the rules on ids need in order to judge them: the briefs that
 * they name, and all that they wait on, however indirectly.
 */
export function withNeighbours(project: Project, own: readonly GzkitRecord[]): GzkitRecord[] {
  const catalog = catalogOf(project);
  const keyOf = (id: string): string => shortId(catalog.ledger.currentId(id));
  const byId = groupBy(catalog.records(), ({ id }) => keyOf(id));
  const found = new Set(own);
  for (const record of found) {
    const mentions = mentionsOf(project, record);
    const named = own.includes(record) ? [...mentions.inFields, ...mentions.inProse] : [];
    const needed = [
      ...named.filter(({ kind }) => kind !== 'ADR'),
      ...idsUnder(mentions, dependencyKeys(project)),
    ];
    for (const neighbour of needed.flatMap(({ id }) => byId.get(keyOf(id)) ?? []))
      found.add(neighbour);
  }
  return [...found];
}
