import { plainAdrSummariesOf, type PlainAdrSummary } from '../../../core/engines/adr';
import { baseName } from '../../../core/text/paths';
import { capitalize } from '../../../core/text/wording';
import type { Branch, ViewContent } from '../../features/branch';
import { EXEMPT, GOOD, joinFacts, PENDING } from '../../features/labels';
import type { Icon } from '../../protocol';
import type { Session } from '../../session';

export function plainAdrTree({ project }: Session): ViewContent {
  return { branches: plainAdrSummariesOf(project).map(plainAdrBranch) };
}

/** A plain ADR has no audit, so its node shows the status that it declares. */
function plainAdrBranch(adr: PlainAdrSummary): Branch {
  const { id, title, date, location } = adr;
  const status = capitalize(adr.status ?? '');
  return {
    key: location.path,
    label: id,
    isPlainAdr: true,
    description: joinFacts([status.replace(/ by .*/i, ''), title || baseName(location.path)]),
    tooltip: [title, joinFacts([status, date]), location.path].filter(Boolean).join('\n'),
    icon: statusIcon(status),
    location,
  };
}

function statusIcon(status: string): Icon {
  if (/^(?:accepted|approved|adopted|implemented|active|decided)/i.test(status)) return GOOD;
  return /^(?:super[sc]eded|deprecated|rejected|withdrawn|obsolete|reverted)/i.test(status)
    ? EXEMPT
    : PENDING;
}
