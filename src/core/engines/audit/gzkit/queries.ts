/** What the editor and the report page ask about ADRs, briefs and their tests. */

import { uniqueBy } from '../../../collections';
import { originOf } from '../../../evidence/origin';
import type { Commit } from '../../../project/ports';
import { catalogOf } from '../../../specs/gzkit';
import { isAdrPath, type Adr } from '../../../specs/gzkit/adr';
import { isBriefPath } from '../../../specs/gzkit/brief';
import { headingOf } from '../../../specs/gzkit/header';
import { findIds, shortId, type GzkitId } from '../../../specs/gzkit/ids';
import { testName, type Tag } from '../../../tests/projectTags';
import { contains, type Location, type Position, type Range } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import type { RequirementAudit } from './model';
import type { ProjectAudit } from './projectAudit';

/** Judges by the name alone, so that other files need not wait for an audit. */
export function mayBeAudited(path: string): boolean {
  return isAdrPath(path) || isBriefPath(path);
}

/** The id of an ADR or OBPI as labels show it: without its slug. */
export function displayId({ id }: { readonly id: string }): string {
  return shortId(id);
}
import { formerIdsIn } from './formerIds';
import type { ProjectReading } from './projectReading';

export function adrHeading({ file }: Adr): { title: string; location: Location } {
  return headingOf(file);
}

/** Accepts renamed and slugless ids. */
export function adrNamed({ project }: ProjectAudit, id: string): Adr | undefined {
  return catalogOf(project).adrMeantBy(id);
}

export interface CoveringTest {
  /** With the names of its suites. */
  readonly name: string;
  readonly shortName: string;
  /** The first of the test's tags for these REQs, and its location. */
  readonly tag: Tag;
  readonly location: Location;
}

/** Each test once, however many of these REQs it names. */
export function testsOf(requirements: readonly RequirementAudit[]): CoveringTest[] {
  const tags = requirements.flatMap((requirement) => requirement.tags);
  return uniqueBy(tags, ({ test }) => test).map((tag) => {
    const name = testName(tag);
    return { name, shortName: tag.test.names.at(-1) ?? name, tag, location: tag.location };
  });
}

export interface Mention extends Pick<GzkitId, 'kind' | 'id'> {
  readonly range: Range;
  /** Set if the id is in a `@covers` tag. */
  readonly tag: Tag | undefined;
}

/** The id or the tag at a position. */
export function mentionAt(
  { tags }: ProjectAudit,
  file: SourceFile,
  position: Position,
): Mention | undefined {
  const line = file.line(position.line);
  const found = findIds(line.text, line.start).find((id) => contains(file.rangeOf(id), position));
  const tag = tags.find(
    ({ location, requirement }) =>
      location.path === file.path &&
      contains(location.range, position) &&
      (found?.id ?? requirement) === requirement,
  );
  if (tag)
    return { kind: found?.kind ?? 'REQ', id: tag.requirement, range: tag.location.range, tag };
  return found && { kind: found.kind, id: found.id, range: file.rangeOf(found), tag };
}

/** When a tag was written: no commit if it is uncommitted. Undefined for a scenario, or with no history. */
export async function tagOriginOf(
  { project: { host }, requirementNamed }: ProjectReading,
  tag: Tag,
): Promise<{ commit?: Commit | undefined } | undefined> {
  const formerIds = formerIdsIn(requirementNamed(tag.requirement)?.obpi, tag.requirement, host);
  return tag.isScenario ? undefined : originOf(tag, formerIds, host).catch(() => undefined);
}
