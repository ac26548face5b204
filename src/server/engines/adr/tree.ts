import { statusText, titleSpan, type PlainAdr } from '../../../core/specs/plainAdr/plainAdr';
import { baseName } from '../../../core/text/paths';
import { capitalize } from '../../../core/text/wording';
import { joinFacts, plainStatusIcon } from '../../features/labels';
import type { Branch } from '../../features/branch';

/** The ledger has nothing to say about a plain ADR, so it shows its own status. */
export function plainAdrBranch(adr: PlainAdr): Branch {
  const { file, id, title } = adr;
  const status = capitalize(statusText(adr) ?? '');
  return {
    key: file.path,
    label: id,
    isPlainAdr: true,
    description: joinFacts([status.replace(/ by .*/i, ''), title || baseName(file.path)]),
    tooltip: [title, joinFacts([status, adr.date?.text]), file.path].filter(Boolean).join('\n'),
    icon: plainStatusIcon(status),
    location: file.locate(titleSpan(adr)),
  };
}
