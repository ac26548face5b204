/** What the editor and the report page ask about plain ADRs. */

import { uniqueBy } from '../../collections';
import { isProse } from '../../markdown/blocks';
import { plainText } from '../../markdown/plainText';
import type { Project } from '../../project/project';
import { plainAdrsOf } from '../../specs/plainAdr';
import { DECISION, sectionNamed } from '../../specs/plainAdr/layout';
import { statusText, titleSpan, type PlainAdr } from '../../specs/plainAdr/plainAdr';
import { resolveReference } from '../../specs/plainAdr/references';
import { successionsOf } from '../../specs/plainAdr/successions';
import type { Location } from '../../text/position';

export interface PlainAdrSummary {
  readonly id: string;
  readonly title: string;
  /** Of the title. */
  readonly location: Location;
  readonly status: string | undefined;
  readonly date: string | undefined;
}

export interface PlainAdrDetails extends PlainAdrSummary {
  /** The first paragraph of the decision, as plain text. */
  readonly decision: string;
  /** The ADRs that this one supersedes or is superseded by. */
  readonly related: readonly { other: PlainAdrSummary; isOlder: boolean }[];
}

export function plainAdrSummariesOf(project: Project): PlainAdrSummary[] {
  return plainAdrsOf(project).map(summaryOf);
}

export function plainAdrDetailsOf(project: Project, adr: PlainAdr): PlainAdrDetails {
  const related = successionsOf(adr.file).flatMap(({ role, reference }) => {
    const other = resolveReference(plainAdrsOf(project), reference, adr.file.path);
    return other ? { other: summaryOf(other), isOlder: role === 'supersedes' } : [];
  });
  return {
    ...summaryOf(adr),
    decision: plainText(sectionNamed(adr.file, DECISION)?.blocks.find(isProse)?.text ?? ''),
    related: uniqueBy(related, ({ other }) => other.location.path),
  };
}

function summaryOf(adr: PlainAdr): PlainAdrSummary {
  const { id, title, file, date } = adr;
  return {
    id,
    title,
    location: file.locate(titleSpan(adr)),
    status: statusText(adr),
    date: date?.text,
  };
}
