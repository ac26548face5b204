import { groupBy, unique } from '../../collections';
import { memoize, remember, reusing } from '../../memoize';
import { compareText } from '../../text/order';
import { stemOf } from '../../text/paths';
import type { Claim } from '../model';
import type { Adr } from './adr';
import type { Brief } from './brief';
import type { Catalog } from './catalog';
import { readAdrBody } from './documents/adrBody';
import { shortId } from './ids';
import type { Ledger, ObpiEntry } from './ledger';

/** An OBPI that belongs to an ADR by its checklist, by the ledger or by its brief's `parent`. */
export interface ObpiLink {
  readonly id: string;
  readonly brief: Brief | undefined;
  readonly entry: ObpiEntry | undefined;
  /** The rows of the ADR's checklist that name it. */
  readonly rows: readonly Claim[];
  /** Another brief with the same id. That one owns the id, and so its receipts. */
  readonly duplicates?: Brief;
}

type KnownObpi = Omit<ObpiLink, 'rows'>;

/** Every OBPI that the briefs or the ledger know, withdrawn ones included. */
interface ObpiIndex {
  readonly byParentPath: ReadonlyMap<string | undefined, readonly { obpi: KnownObpi }[]>;
  readonly byShortId: ReadonlyMap<string, KnownObpi[]>;
  /** Where each brief is among those of any catalog with this structure. */
  readonly places: ReadonlyMap<Brief | undefined, number>;
  /** Filled as ADRs are asked about. `places` are those of the briefs that the links hold. */
  readonly linksByAdr: WeakMap<Adr, { links: readonly ObpiLink[]; places: readonly number[] }>;
}

/** By a catalog's structure and then by its ledger, which are all that an index depends on. */
const indexesOf = memoize<object, WeakMap<Ledger, ObpiIndex>>(() => new WeakMap());

const reuseLinks = reusing<readonly ObpiLink[]>();

/** The OBPIs of an ADR, in id order. Withdrawn ones are left out. */
export function linkObpis(catalog: Catalog, adr: Adr): readonly ObpiLink[] {
  const index = indexOf(catalog);
  const placeOf = (brief: Brief | undefined): number => index.places.get(brief) ?? -1;
  const { links, places } = remember(index.linksByAdr, adr, () => {
    const links = findLinks(catalog, index, adr);
    const briefs = links.flatMap(({ brief, duplicates }) => [brief ?? [], duplicates ?? []].flat());
    return { links, places: briefs.map(placeOf) };
  });
  // The index may hold earlier versions of the briefs.
  const briefs = catalog.briefs();
  return reuseLinks(
    links,
    places.map((place) => briefs[place]),
    () =>
      links.map((link) => ({
        ...link,
        brief: briefs[placeOf(link.brief)],
        duplicates: briefs[placeOf(link.duplicates)],
      })),
  );
}

const reuseUnlinked = reusing<readonly number[]>();

/** The briefs that belong to none of these ADRs, in path order. */
export function briefsOutside(catalog: Catalog, adrs: readonly Adr[]): Brief[] {
  const briefs = catalog.briefs();
  const places = reuseUnlinked(indexOf(catalog), adrs, () => {
    const linked = new Set(
      adrs.flatMap((adr) => linkObpis(catalog, adr).map(({ brief }) => brief)),
    );
    return briefs.flatMap((brief, place) => (linked.has(brief) ? [] : place));
  });
  return places.flatMap((place) => briefs[place] ?? []);
}

function indexOf(catalog: Catalog): ObpiIndex {
  return remember(indexesOf(catalog.structure()), catalog.ledger, () => indexObpis(catalog));
}

function indexObpis(catalog: Catalog): ObpiIndex {
  const { ledger } = catalog;
  const briefed = [...groupBy(catalog.briefs(), (brief) => catalog.obpiId(brief))].flatMap(
    ([id, briefs]) => {
      const owner = briefs.find((brief) => stemOf(brief.file.path) === brief.id) ?? briefs[0];
      return briefs.map((brief): KnownObpi =>
        brief === owner
          ? { id, brief, entry: ledger.obpis.get(id) }
          : { id, brief, entry: undefined, duplicates: owner },
      );
    },
  );
  const briefedIds = new Set(briefed.map(({ id }) => id));
  const unbriefed = [...ledger.obpis.values()]
    .filter(({ id }) => !briefedIds.has(id))
    .map((entry): KnownObpi => ({ id: entry.id, brief: undefined, entry }));

  const obpis = [...briefed, ...unbriefed];
  const parentages = obpis.flatMap((obpi) =>
    unique([obpi.brief?.parent, ...(obpi.entry?.parents ?? [])]).flatMap((parent) =>
      parent === undefined ? [] : { obpi, adr: catalog.adrNamed(parent) },
    ),
  );
  return {
    byParentPath: groupBy(parentages, ({ adr }) => adr?.file.path),
    byShortId: groupBy(obpis, ({ id }) => shortId(id)),
    places: new Map(catalog.briefs().map((brief, place) => [brief, place])),
    linksByAdr: new WeakMap(),
  };
}

function findLinks(
  { project, ledger }: Catalog,
  { byParentPath, byShortId }: ObpiIndex,
  adr: Adr,
): ObpiLink[] {
  const children = new Set(byParentPath.get(adr.file.path)?.map(({ obpi }) => obpi));
  const rowsByObpi = new Map<KnownObpi, Claim[]>([...children].map((obpi) => [obpi, []]));

  const rowsById = groupBy(readAdrBody(adr.file, project.host).rows, ({ id }) =>
    ledger.currentId(id),
  );
  for (const [id, rows] of rowsById) {
    const candidates = byShortId.get(shortId(id)) ?? [{ id, brief: undefined, entry: undefined }];
    const meant = narrow(
      candidates,
      (obpi) => obpi.id === id,
      (obpi) => children.has(obpi),
    );
    for (const obpi of meant) rowsByObpi.set(obpi, [...(rowsByObpi.get(obpi) ?? []), ...rows]);
  }

  return [...rowsByObpi]
    .filter(([{ id }]) => !ledger.obpis.get(id)?.withdrawal)
    .map(([obpi, rows]) => ({ ...obpi, rows }))
    .sort((a, b) => compareText(a.id, b.id));
}

/** The candidates that pass the first test that any passes, or else all of them. */
function narrow(candidates: KnownObpi[], ...tests: ((obpi: KnownObpi) => boolean)[]): KnownObpi[] {
  return (
    tests.map((test) => candidates.filter(test)).find(({ length }) => length > 0) ?? candidates
  );
}
