import type { FormerIds } from '../../../evidence/origin';
import { formerIdsOf } from '../../../evidence/rewordings';
import type { Host } from '../../../project/ports';
import { briefRequirements } from '../../../specs/gzkit/documents/wordings';
import type { Obpi } from '../../../specs/gzkit/obpi';

/** The ids that a REQ had in earlier versions of its brief. */
export function formerIdsIn(obpi: Obpi | undefined, requirement: string, host: Host): FormerIds {
  const file = obpi?.brief?.file;
  return async () => (file ? formerIdsOf(requirement, file, briefRequirements, host) : []);
}
