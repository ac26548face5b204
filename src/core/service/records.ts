/** Questions about ADRs and briefs that span their formats. */

import { plainAdrSummariesOf } from '../engines/adr';
import type { Project } from '../project/project';
import { catalogOf } from '../specs/gzkit';
import type { Adr } from '../specs/gzkit/adr';
import { headingOf } from '../specs/gzkit/header';
import { shortId } from '../specs/gzkit/ids';
import { plainAdrsOf } from '../specs/plainAdr';
import type { Range } from '../text/position';
import type { SourceFile } from '../text/sourceFile';

export interface AdrListing {
  readonly path: string;
  readonly id: string;
  readonly title: string;
  readonly kind: Adr['kind'] | 'plain';
  readonly status: string | undefined;
}

/** The versioned ADRs, then the plain ones. */
export function listAdrs(project: Project): AdrListing[] {
  return [
    ...catalogOf(project).adrs.map(({ file, id, kind, status }) => ({
      path: file.path,
      id: shortId(id),
      title: headingOf(file).title,
      kind,
      status,
    })),
    ...plainAdrSummariesOf(project).map(({ location, id, title, status }) => ({
      path: location.path,
      id,
      title,
      kind: 'plain' as const,
      status,
    })),
  ];
}

/** The range of the file's title, if the file is an ADR or a brief. */
export function recordTitleRange(project: Project, file: SourceFile): Range | undefined {
  const catalog = catalogOf(project.part('records'));
  const records = [...catalog.records(), ...plainAdrsOf(project)];
  return records.some((record) => record.file === file)
    ? headingOf(file).location.range
    : undefined;
}
