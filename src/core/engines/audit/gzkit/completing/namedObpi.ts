import { fieldValue, frontMatterOf } from '../../../../markdown/frontMatter';
import type { Project } from '../../../../project/project';
import { UserError } from '../../../../project/userError';
import { normalizeId, shortId } from '../../../../specs/gzkit/ids';
import { ledgerOf } from '../../../../specs/gzkit/ledger';
import { formatLocation } from '../../../../text/position';
import type { AdrReading, ObpiAudit } from '../model';
import { readProjectWork } from '../projectReading';

/** An OBPI that the user has named, with the ADR that it belongs to. */
export interface NamedObpi {
  readonly project: Project;
  readonly adr: AdrReading;
  readonly obpi: ObpiAudit;
}

/** The id may be bare, slugged or a former one. Throws if the ledger or the configuration is damaged. */
export async function findObpi(project: Project, typed: string): Promise<NamedObpi> {
  UserError.throwIfAny([...project.config().problems, ...ledgerOf(project).problems]);
  const id = normalizeId(/^\s*obpi-/i.test(typed) ? typed : `OBPI-${typed}`);
  const { adrs, obpis, obpiNamed } = await readProjectWork(project);
  const obpi = obpiNamed(id);
  if (!obpi) {
    const open = obpis.filter(({ state }) => state === 'open').map((each) => shortId(each.id));
    const hint = open.length > 0 ? ` Open ones include ${open.slice(0, 5).join(', ')}.` : '';
    throw new UserError(`There is no ${id} in this project.${hint}`);
  }
  const adr = adrs.find((each) => each.obpis.includes(obpi));
  if (adr) return { project, adr, obpi };
  const cause =
    obpi.state === 'withdrawn'
      ? 'has been withdrawn'
      : 'belongs to no ADR. Give its brief a "parent", or list it in the Checklist of an ADR';
  throw new UserError(`${formatLocation(obpi.location)}: ${shortId(obpi.id)} ${cause}.`);
}

/** A foundation and the heavy lane need a person's word that the work is done. */
export function needsAttestation({ adr, obpi: { brief } }: NamedObpi): boolean {
  const ownLane = brief && fieldValue(frontMatterOf(brief.file), 'lane');
  return adr.failsClosed || /^heavy\b/i.test(ownLane ?? '');
}
