/** Which ADR, OBPI, REQ and tag each finding is about. Places decide it, so a new rule needs no entry here. */

import { groupBy, unique } from '../../../../collections';
import { compareFindings, type Finding } from '../../../../findings/finding';
import { lazy } from '../../../../memoize';
import { isMarkdown } from '../../../../project/documents';
import { findIds, obpiOf, shortId, versionOf } from '../../../../specs/gzkit/ids';
import type { Tag } from '../../../../tests/projectTags';
import { contains, formatLocation, type Location } from '../../../../text/position';
import type { AdrAudit, ObpiAudit, RequirementAudit } from '../model';
import type { ProjectReading } from '../projectReading';

/** A tag, or else a path, a `path:line` or an id without its slug. */
export type Subject = Tag | string;

/** Finds the findings about any of some subjects, in the order that `check` prints them. */
export type FindingIndex = (subjects: readonly Subject[]) => Finding[];

export function indexFindings(reading: ProjectReading, findings: readonly Finding[]): FindingIndex {
  const tagsByPath = lazy(() => groupBy(reading.tags, ({ location }) => location.path));
  const pairs = findings.flatMap((finding) => {
    const { location } = finding;
    const subjects = isMarkdown(location.path)
      ? [location.path, formatLocation(location)]
      : subjectsInCode(reading, finding, tagsByPath().get(location.path) ?? []);
    return subjects.map((subject) => ({ subject, finding }));
  });
  const bySubject = groupBy(pairs, ({ subject }) => subject);
  return (subjects) =>
    unique(
      subjects.flatMap((subject) => bySubject.get(subject)?.map(({ finding }) => finding) ?? []),
    ).sort(compareFindings);
}

export function adrSubjects({ adr, id, obpis }: AdrAudit): Subject[] {
  return [adr.file.path, shortId(id), ...obpis.flatMap(obpiSubjects)];
}

export function obpiSubjects({ id, brief, rows, location, requirements }: ObpiAudit): Subject[] {
  return [
    brief?.file.path ?? formatLocation(location),
    shortId(id),
    ...rows.map((row) => formatLocation(row.location)),
    ...requirements.flatMap(requirementSubjects),
  ];
}

export function requirementSubjects({ id, location }: RequirementAudit): Subject[] {
  return [id, formatLocation(location)];
}

/** A finding in a test or in the ledger is about the tags at its place, or else the ids that it names. */
function subjectsInCode(
  reading: ProjectReading,
  { location, message }: Finding,
  tagsInFile: readonly Tag[],
): Subject[] {
  const named = findIds(message).map(({ id }) => id);
  const here = tagsAt(location, tagsInFile);
  // One tag may list several REQs, of which the finding concerns only those that it names.
  const meant = here.filter(({ requirement }) => named.includes(requirement));
  const tags = named.length > 0 ? meant : here;
  const ids = tags.length > 0 ? tags.map(({ requirement }) => requirement) : named;
  // A malformed id may still say which ADR it was meant for.
  const version = /\b(?:REQ|OBPI)[-_ ](\d+\.\d+\.\d+)/i.exec(message)?.[1];
  if (ids.length === 0 && version) return [`ADR-${version}`];
  return [formatLocation(location), ...tags, ...ids.map((id) => ownerOf(reading, id))];
}

/** The tags written at a place, or else those of the test around it. */
function tagsAt({ range: { start } }: Location, tags: readonly Tag[]): Tag[] {
  const written = tags.filter(({ location }) => contains(location.range, start));
  if (written.length > 0) return written;
  return tags.filter(({ file, test }) => contains(file.rangeOf(test.span), start));
}

/** An id that nothing defines falls to the OBPI, or else the ADR, that its number names. */
function ownerOf({ requirementNamed, obpiNamed }: ProjectReading, id: string): string {
  if (requirementNamed(id)) return id;
  const obpi = obpiNamed(obpiOf(id));
  return obpi ? shortId(obpi.id) : `ADR-${versionOf(id)}`;
}
