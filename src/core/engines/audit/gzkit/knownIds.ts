import { lazy, remember, reusing, reusingMap } from '../../../memoize';
import type { Project } from '../../../project/project';
import { catalogOf } from '../../../specs/gzkit';
import { obpiOf, shortId, type GzkitId } from '../../../specs/gzkit/ids';
import { ledgerOf } from '../../../specs/gzkit/ledger';
import type { ObpiAudit } from './model';

/** The ids that exist in a project. Few edits change them, so one object serves many snapshots. */
export class KnownIds {
  readonly requirements: ReadonlySet<string>;
  /** Whether any ADR or REQ is defined twice, counting those of withdrawn briefs. */
  readonly hasRepeats: boolean;
  readonly #project: Project;
  readonly #obpis: readonly ObpiAudit[];
  readonly #answers = new Map<string, boolean>();

  constructor(project: Project, obpis: readonly ObpiAudit[]) {
    this.#project = project;
    this.#obpis = obpis;
    const adrs = catalogOf(project).adrs.map(({ id }) => shortId(id));
    const definitions = obpis.flatMap(requirementsDefinedIn);
    this.requirements = new Set(definitions);
    this.hasRepeats =
      this.requirements.size < definitions.length || new Set(adrs).size < adrs.length;
  }

  /** Every id, with its slug and without. */
  readonly all = lazy((): readonly string[] => {
    const named = [...catalogOf(this.#project).adrs, ...this.#obpis].map(({ id }) => id);
    return [...named.map(shortId), ...named, ...this.requirements];
  });

  /** An id with another slug counts, and so does one that only the ledger knows. */
  has(mention: GzkitId): boolean {
    return remember(this.#answers, mention.id, () => this.#lookUp(mention));
  }

  /** Index of the OBPI with this id. Accepts renamed and slugless ids. */
  indexOfObpi(id: string): number | undefined {
    const current = ledgerOf(this.#project).currentId(id);
    return this.#obpiIndexes().get(current) ?? this.#obpiIndexes().get(shortId(current));
  }

  /** Index of the OBPI that defines this REQ. */
  indexOfOwner(requirement: string): number | undefined {
    return this.#ownerIndexes().get(requirement);
  }

  /** Backwards, so that a live brief wins over a withdrawn one that defines the same REQ. */
  readonly #ownerIndexes = lazy(
    () =>
      new Map(
        [...this.#obpis.entries()]
          .reverse()
          .flatMap(([index, { requirements }]) =>
            requirements.map(({ id }) => [id, index] as const),
          ),
      ),
  );

  /** Later entries of a map win, so a full id beats a short one, and the first OBPI beats the rest. */
  readonly #obpiIndexes = lazy(() => {
    const backwards = [...this.#obpis.entries()].reverse();
    return new Map(
      [shortId, String].flatMap((nameOf) =>
        backwards.map(([index, { id }]) => [nameOf(id), index] as const),
      ),
    );
  });

  #lookUp({ kind, id }: GzkitId): boolean {
    const [catalog, ledger] = [catalogOf(this.#project), ledgerOf(this.#project)];
    if (ledger.currentId(id) !== id) return true;
    if (kind === 'ADR')
      return (
        ledger.adrLanes.has(id) ||
        [id, shortId(id)].some((name) => catalog.adrsNamed(name).length > 0)
      );
    if (kind === 'OBPI') return this.indexOfObpi(id) !== undefined || ledger.obpi(id) !== undefined;
    if (this.requirements.has(id)) return true;
    // If a brief lists no readable REQ, nobody can say that this one does not exist.
    const index = this.indexOfObpi(obpiOf(id));
    return index !== undefined && this.#obpis[index]?.requirements.length === 0;
  }
}

const reuse = reusing<KnownIds>();
const mapIds = reusingMap<ObpiAudit, string>();

export function knownIdsOf(project: Project, obpis: readonly ObpiAudit[]): KnownIds {
  return reuse(
    project.host,
    [
      project.config().settings,
      ledgerOf(project),
      catalogOf(project).structure(),
      ...mapIds(project.host, obpis, idsIn),
    ],
    () => new KnownIds(project, obpis),
  );
}

function idsIn(obpi: ObpiAudit): string {
  return [obpi.id, ...requirementsDefinedIn(obpi)].join();
}

function requirementsDefinedIn({ body }: ObpiAudit): string[] {
  return body ? [...body.requirements, ...body.repeats].map(({ id }) => id) : [];
}
