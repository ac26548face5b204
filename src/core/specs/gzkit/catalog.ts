import { groupBy, only, unique } from '../../collections';
import { lazy, memoize, reusing } from '../../memoize';
import type { Project } from '../../project/project';
import { compareText, naturalKey } from '../../text/order';
import { baseName, folderOf, isWithin, stemOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { isAdrPath, readAdr, type Adr } from './adr';
import { isBriefPath, readBrief, type Brief } from './brief';
import { normalizeId, shortId } from './ids';
import { ledgerOf, type Ledger } from './ledger';

/** A project's ADRs and briefs, and which of them an id means once renames are applied. */
export class Catalog {
  /** In version order. */
  readonly adrs: readonly Adr[];
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
    const named = this.#records('ADRs', isAdrPath).map(readAdr);
    this.adrs = withoutNotes(named).sort((a, b) => compareText(versionOrder(a), versionOrder(b)));
  }

  readonly briefs = lazy((): readonly Brief[] =>
    this.#records('briefs', isBriefPath).map(readBrief),
  );

  /** The very same object for as long as no record changes its path, id or parent. */
  readonly outline = lazy((): object =>
    reuseOutline(this.#project.host, [...this.adrs, ...this.briefs()].map(outlineOf), () => ({})),
  );

  /** A brief as it reads now, given an earlier reading under the same outline. */
  current(brief: Brief): Brief {
    const file = this.#project.file(brief.file.path) ?? brief.file;
    return file === brief.file ? brief : readBrief(file);
  }

  /** The ADRs that an id may mean. More than one is an ambiguity. */
  adrsNamed(id: string): readonly Adr[] {
    const current = this.#ledger.currentId(id);
    const exact = this.#adrsByName().get(current);
    const hits = exact ?? this.#adrsByShortId().get(shortId(current)) ?? [];
    // Two different slugs are two different ADRs, even under one version.
    const meant = hits.filter(
      (adr) => exact ?? (isBare(current) || this.#namesOf(adr).every(isBare)),
    );
    const promoted = meant.filter(({ kind }) => kind !== 'pool');
    return promoted.length > 0 ? promoted : meant;
  }

  adrNamed(id: string): Adr | undefined {
    return only(this.adrsNamed(id));
  }

  /** For navigation, where a slug that is out of date should still lead somewhere. */
  adrMeantBy(id: string): Adr | undefined {
    return this.adrNamed(id) ?? this.adrNamed(shortId(id));
  }

  /** The id that the ledger knows the ADR by, or else the file's own. */
  adrId(adr: Adr): string {
    const known = this.#namesOf(adr).find((name) => this.#ledger.adrLanes.has(name));
    if (known !== undefined) return known;
    return only(this.#recordedIds().get(adr) ?? []) ?? this.#ledger.currentId(adr.id);
  }

  readonly #recordedIds = lazy(() =>
    groupBy(this.#ledger.adrLanes.keys(), (id) => this.adrNamed(id)),
  );

  /** The id that the ledger knows the OBPI by, or else the brief's own. */
  obpiId(brief: Brief): string {
    const names = this.#namesOf(brief);
    return (
      names.find((name) => this.#ledger.obpis.has(name)) ??
      this.#ledger.obpi(brief.id)?.id ??
      this.#bareIdOf(brief) ??
      this.#ledger.currentId(brief.id)
    );
  }

  /** The ledger may know an OBPI without its slug, which is enough if no other brief has that number. */
  #bareIdOf({ id }: Brief): string | undefined {
    const isAlone = this.#briefsByShortId().get(shortId(id))?.length === 1;
    return isAlone ? this.#ledger.obpis.get(shortId(id))?.id : undefined;
  }

  readonly #briefsByShortId = lazy(() => groupBy(this.briefs(), ({ id }) => shortId(id)));

  get #ledger(): Ledger {
    return ledgerOf(this.#project);
  }

  readonly #adrsByName = lazy(() => this.#indexAdrs((name) => name));
  readonly #adrsByShortId = lazy(() => this.#indexAdrs(shortId));

  #indexAdrs(keyOf: (name: string) => string): Map<string, Adr[]> {
    const pairs = this.adrs.flatMap((adr) =>
      unique(this.#namesOf(adr).map(keyOf)).map((key) => ({ key, adr })),
    );
    const groups = [...groupBy(pairs, ({ key }) => key)];
    return new Map(groups.map(([key, group]) => [key, group.map(({ adr }) => adr)]));
  }

  #namesOf(record: Adr | Brief): string[] {
    const ledger = this.#ledger;
    return writtenNames(record).map((name) => ledger.currentId(name));
  }

  #records(kind: string, isRecord: (path: string) => boolean): SourceFile[] {
    const folders = this.#project.config().paths.adrs;
    return this.#project.select({
      key: [kind, folders],
      isWanted: (path) => isRecord(path) && folders.some((folder) => isWithin(folder, path)),
    });
  }
}

/** A record answers to the id written in it and to its file name. */
const writtenNames = memoize(({ id, file }: Adr | Brief) => [id, normalizeId(stemOf(file.path))]);

const reuseOutline = reusing<object>();
const outlineOf = memoize((record: Adr | Brief) =>
  JSON.stringify([record.file.path, record.id, 'parent' in record && record.parent]),
);

const versionOrder = memoize(({ id }: Adr) => naturalKey(id));

export const catalogOf = memoize((project: Project) => new Catalog(project));

/** The front matter keys that say what a record waits on. */
export function dependencyKeys(project: Project): string[] {
  const added = project.config().settings.ranking?.dependencyKeys ?? [];
  return ['depends_on', ...added.map((key) => key.toLowerCase())];
}

/** In an ADR's own folder, another file named for its version, such as a review, is only a note. */
function withoutNotes(adrs: readonly Adr[]): Adr[] {
  const hasOwnFolder = ({ file: { path } }: Adr): boolean =>
    baseName(folderOf(path)) === stemOf(path);
  const owners = new Map(adrs.filter(hasOwnFolder).map((adr) => [shortId(adr.id), adr]));
  return adrs.filter((adr) => {
    const owner = owners.get(shortId(adr.id));
    return !owner || owner === adr || !isWithin(folderOf(owner.file.path), adr.file.path);
  });
}

function isBare(id: string): boolean {
  return id === shortId(id);
}
