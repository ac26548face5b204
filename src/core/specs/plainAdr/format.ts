import type { SpecFormat } from '../format';
import { findPlainAdrs, mayBePlainAdr } from './discover';
import { homeOf } from './names';
import { statusText, type PlainAdr } from './plainAdr';

/** ADRs that follow Nygard, MADR or log4brains. They record a decision, and claim no work. */
export const plainAdrFormat: SpecFormat<readonly PlainAdr[]> = {
  name: 'plain ADR',
  matches: mayBePlainAdr,
  read: findPlainAdrs,
  specsIn: (adrs) =>
    adrs.map((adr) => ({
      scope: homeOf(adr.file.path),
      id: adr.id,
      kind: 'ADR',
      file: adr.file,
      status: statusText(adr),
      parentId: undefined,
      requirements: () => [],
      workItems: () => [],
    })),
};
