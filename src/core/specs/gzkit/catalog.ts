import { concat, groupBy, only, unique } from '../../collections';
import { lazy, memoize, reusing, reusingMap } from '../../memoize';
import type { Paths } from '../../project/config';
import type { Project } from '../../project/project';
import { compareText, naturalKey } from '../../text/order';
import { baseName, folderOf, isWithin, stemOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { isAdrPath, readAdr, type Adr } from './adr';
import { isBriefPath, readBrief, type Brief } from './brief';
import { normalizeId, shortId } from './ids';
import { ledgerOf, type Ledger } from './ledger';
import type { GzkitRecord } from './record';

/** A project's ADRs and briefs, and which of them an id means once renames are applied. */
export class Catalog {
  /** In version order. */
  readonly adrs: readonly Adr[];
  readonly project: Project;
  readonly #paths: RecordPaths;

  /** `paths` are those of the files that are named like records, in any folder. */
  constructor(paths: readonly string[], project: Project) {
    this.project = project;
    this.#paths = recordPathsIn(paths)(project.config().paths);
    const files = project.filesAt(this.#paths.adrs);
    this.adrs = reuseAdrs(this.#paths, files, () =>
      withoutNotes(files.map((file) => readAdr(file, project.host))).sort((a, b) =>
        compareText(versionOrder(a), versionOrder(b)),
      ),
    );
  }

  readonly briefs = lazy((): readonly Brief[] =>
    mapBriefs(this.#paths, this.project.filesAt(this.#paths.briefs), (file) =>
      readBrief(file, this.project.host),
    ),
  );

  /** The ADRs, and then the briefs. */
  readonly records = lazy((): readonly GzkitRecord[] =>
    concat<GzkitRecord>([this.adrs, this.briefs()]),
  );

  /** A token that stays the same object until a record changes its path, id or parent. */
  readonly structure = lazy((): object =>
    reuseStructure(
      this.project.host,
      mapStructures(this.#paths, this.records(), structureOf),
      () => ({}),
    ),
  );

  get ledger(): Ledger {
    return ledgerOf(this.project);
  }

  /** The ADRs that an id may mean. More than one is an ambiguity. */
  adrsNamed(id: string): readonly Adr[] {
    const current = this.ledger.currentId(id);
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

  /** For navigation, where an outdated slug should still find the ADR. */
  adrMeantBy(id: string): Adr | undefined {
    return this.adrNamed(id) ?? this.adrNamed(shortId(id));
  }

  /** The id that the ledger knows the ADR by, or else the file's own. */
  adrId(adr: Adr): string {
    const known = this.#namesOf(adr).find((name) => this.ledger.adrLanes.has(name));
    if (known !== undefined) return known;
    return only(this.#recordedIds().get(adr) ?? []) ?? this.ledger.currentId(adr.id);
  }

  readonly #recordedIds = lazy(() =>
    groupBy(this.ledger.adrLanes.keys(), (id) => this.adrNamed(id)),
  );

  /** The id that the ledger knows the OBPI by, or else the brief's own. */
  obpiId(brief: Brief): string {
    const names = this.#namesOf(brief);
    return (
      names.find((name) => this.ledger.obpis.has(name)) ??
      this.ledger.obpi(brief.id)?.id ??
      this.#bareIdOf(brief) ??
      this.ledger.currentId(brief.id)
    );
  }

  /** The ledger may know an OBPI without its slug, which is enough if no other brief has that number. */
  #bareIdOf({ id }: Brief): string | undefined {
    const isAlone = this.#briefsByShortId().get(shortId(id))?.length === 1;
    return isAlone ? this.ledger.obpis.get(shortId(id))?.id : undefined;
  }

  readonly #briefsByShortId = lazy(() => groupBy(this.briefs(), ({ id }) => shortId(id)));

  readonly #adrsByName = lazy(() => this.#indexAdrs((name) => name));
  readonly #adrsByShortId = lazy(() => this.#indexAdrs(shortId));

  #indexAdrs(keyOf: (name: string) => string): Map<string, Adr[]> {
    const pairs = this.adrs.flatMap((adr) =>
      unique(this.#namesOf(adr).map(keyOf)).map((key) => ({ key, adr })),
    );
    const groups = [...groupBy(pairs, ({ key }) => key)];
    return new Map(groups.map(([key, group]) => [key, group.map(({ adr }) => adr)]));
  }

  #namesOf(record: GzkitRecord): string[] {
    const ledger = this.ledger;
    return writtenNames(record).map((name) => ledger.currentId(name));
  }
}

interface RecordPaths {
  readonly adrs: readonly string[];
  readonly briefs: readonly string[];
}

const recordPathsIn = memoize((paths: readonly string[]) =>
  memoize(({ adrs: folders }: Paths): RecordPaths => {
    const inFolders = paths.filter((path) => folders.some((folder) => isWithin(folder, path)));
    return { adrs: inFolders.filter(isAdrPath), briefs: inFolders.filter(isBriefPath) };
  }),
);

/** A record can be named by the id written in it, or by its file name. */
const writtenNames = memoize(({ id, file }: GzkitRecord) => [id, normalizeId(stemOf(file.path))]);

const reuseAdrs = reusing<readonly Adr[]>();
const mapBriefs = reusingMap<SourceFile, Brief>();
const mapStructures = reusingMap<GzkitRecord, string>();
const reuseStructure = reusing<object>();

function structureOf({ file, id, parent }: GzkitRecord): string {
  return JSON.stringify([file.path, id, parent]);
}

const versionOrder = memoize(({ id }: Adr) => naturalKey(id));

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
