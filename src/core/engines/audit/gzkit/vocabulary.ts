import { lazy, memoize, remember, reusing } from '../../../memoize';
import type { Project } from '../../../project/project';
import { catalogOf } from '../../../specs/gzkit/catalog';
import { obpiOf, shortId, type GzkitId } from '../../../specs/gzkit/ids';
import { ledgerOf } from '../../../specs/gzkit/ledger';
import type { ObpiAudit } from './model';

/** Which ids exist, apart from where they are written. Few edits change that. */
export class Vocabulary {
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

  /** An id with another slug, or one that only the ledger knows, still means something. */
  has(mention: GzkitId): boolean {
    return remember(this.#answers, mention.id, () => this.#lookUp(mention));
  }

  /** The place among the audit's OBPIs of the one that an id means, old or current, with its slug or without. */
  placeOfObpi(id: string): number | undefined {
    const current = ledgerOf(this.#project).currentId(id);
    return this.#places().get(current) ?? this.#places().get(shortId(current));
  }

  /** Later entries win: so an id as it is written beats a short one, and the first OBPI the rest. */
  readonly #places = lazy(() => {
    const backwards = [...this.#obpis.entries()].reverse();
    return new Map(
      [shortId, String].flatMap((nameOf) =>
        backwards.map(([place, { id }]) => [nameOf(id), place] as const),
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
    if (kind === 'OBPI') return this.placeOfObpi(id) !== undefined || ledger.obpi(id) !== undefined;
    if (this.requirements.has(id)) return true;
    // The REQs of a brief that lists none readably are unknown rather than absent.
    const place = this.placeOfObpi(obpiOf(id));
    return place !== undefined && this.#obpis[place]?.requirements.length === 0;
  }
}

const reuse = reusing<Vocabulary>();

export function vocabularyOf(project: Project, obpis: readonly ObpiAudit[]): Vocabulary {
  return reuse(
    project.host,
    [ledgerOf(project), catalogOf(project).outline(), ...obpis.map(idsIn)],
    () => new Vocabulary(project, obpis),
  );
}

const idsIn = memoize((obpi: ObpiAudit) => [obpi.id, ...requirementsDefinedIn(obpi)].join());

function requirementsDefinedIn({ body }: ObpiAudit): string[] {
  return body ? [...body.requirements, ...body.repeats].map(({ id }) => id) : [];
}
