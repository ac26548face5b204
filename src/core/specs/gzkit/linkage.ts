import { groupBy, unique } from '../../collections';
import { reusing } from '../../memoize';
import type { Project } from '../../project/project';
import { compareText } from '../../text/order';
import { stemOf } from '../../text/paths';
import type { Adr } from './adr';
import type { Brief } from './brief';
import { catalogOf } from './catalog';
import { readAdrBody } from './documents/adrBody';
import type { Claim } from './documents/checklist';
import { shortId } from './ids';
import { ledgerOf, type ObpiEntry } from './ledger';

/** An OBPI that belongs to an ADR by its checklist, by the ledger or by its brief's `parent`. */
export interface Link {
  readonly id: string;
  readonly brief: Brief | undefined;
  readonly entry: ObpiEntry | undefined;
  readonly claims: readonly Claim[];
  /** The brief that has a better right to this one's id, and so keeps its receipts. */
  readonly duplicates?: Brief;
}

type Obpi = Omit<Link, 'claims'>;

/** Every OBPI that the briefs or the ledger know, withdrawn ones included. */
interface ObpiIndex {
  readonly byParentPath: ReadonlyMap<string | undefined, readonly { obpi: Obpi }[]>;
  readonly byShortId: ReadonlyMap<string, Obpi[]>;
}

const reuseIndex = reusing<ObpiIndex>();
const reuseLinks = reusing<Promise<Link[]>>();

/** The OBPIs of an ADR, in id order. Withdrawn ones are out of scope for good. */
export async function linkObpis(project: Project, adr: Adr): Promise<Link[]> {
  const catalog = catalogOf(project);
  const index = reuseIndex(catalog.outline(), [ledgerOf(project)], () => indexObpis(project));
  const links = await reuseLinks(adr, [index], () => findLinks(project, index, adr));
  return links.map((link) => {
    const brief = link.brief && catalog.current(link.brief);
    const duplicates = link.duplicates && catalog.current(link.duplicates);
    return brief === link.brief && duplicates === link.duplicates
      ? link
      : { ...link, brief, duplicates };
  });
}

function indexObpis(project: Project): ObpiIndex {
  const catalog = catalogOf(project);
  const ledger = ledgerOf(project);
  const briefed = [...groupBy(catalog.briefs(), (brief) => catalog.obpiId(brief))].flatMap(
    ([id, briefs]) => {
      const owner = briefs.find((brief) => stemOf(brief.file.path) === brief.id) ?? briefs[0];
      return briefs.map((brief): Obpi =>
        brief === owner
          ? { id, brief, entry: ledger.obpis.get(id) }
          : { id, brief, entry: undefined, duplicates: owner },
      );
    },
  );
  const briefedIds = new Set(briefed.map(({ id }) => id));
  const unbriefed = [...ledger.obpis.values()]
    .filter(({ id }) => !briefedIds.has(id))
    .map((entry): Obpi => ({ id: entry.id, brief: undefined, entry }));

  const obpis = [...briefed, ...unbriefed];
  const parentages = obpis.flatMap((obpi) =>
    unique([obpi.brief?.parent, ...(obpi.entry?.parents ?? [])]).flatMap((parent) =>
      parent === undefined ? [] : { obpi, adr: catalog.adrNamed(parent) },
    ),
  );
  return {
    byParentPath: groupBy(parentages, ({ adr }) => adr?.file.path),
    byShortId: groupBy(obpis, ({ id }) => shortId(id)),
  };
}

async function findLinks(
  project: Project,
  { byParentPath, byShortId }: ObpiIndex,
  adr: Adr,
): Promise<Link[]> {
  const ledger = ledgerOf(project);
  const children = new Set(byParentPath.get(adr.file.path)?.map(({ obpi }) => obpi));
  const claims = new Map<Obpi, Claim[]>([...children].map((obpi) => [obpi, []]));

  const claimsById = groupBy((await readAdrBody(adr.file, project.host)).claims, ({ id }) =>
    ledger.currentId(id),
  );
  for (const [id, rows] of claimsById) {
    const candidates = byShortId.get(shortId(id)) ?? [{ id, brief: undefined, entry: undefined }];
    const meant = narrow(
      candidates,
      (obpi) => obpi.id === id,
      (obpi) => children.has(obpi),
    );
    for (const obpi of meant) claims.set(obpi, [...(claims.get(obpi) ?? []), ...rows]);
  }

  return [...claims]
    .filter(([{ id }]) => !ledger.obpis.get(id)?.withdrawal)
    .map(([obpi, rows]) => ({ ...obpi, claims: rows }))
    .sort((a, b) => compareText(a.id, b.id));
}

/** The candidates that pass the first test that any passes, or else all of them. */
function narrow(candidates: Obpi[], ...tests: ((obpi: Obpi) => boolean)[]): Obpi[] {
  return (
    tests.map((test) => candidates.filter(test)).find(({ length }) => length > 0) ?? candidates
  );
}
