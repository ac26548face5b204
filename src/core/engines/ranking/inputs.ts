import { unique } from '../../collections';
import { frontMatterOf } from '../../markdown/frontMatter';
import { Listing } from '../../project/listing';
import type { Host } from '../../project/ports';
import type { Project } from '../../project/project';
import { catalogOf } from '../../specs/gzkit';
import { isAdrPath } from '../../specs/gzkit/adr';
import type { Problem } from '../../text/problem';
import type { RankOptions } from './rank';

/** The paths of the ADRs in a backlog folder. */
export function backlogPaths(folder: Host['files']): readonly string[] {
  return new Listing(folder, []).find(isAdrPath);
}

/** Broken front matter can hide an ADR's status or dependencies, and so change the ranking. */
export function frontMatterProblems(project: Project, { backlog = [] }: RankOptions): Problem[] {
  const files = unique([...catalogOf(project).adrs.map(({ file }) => file), ...backlog]);
  return files.flatMap((file) => frontMatterOf(file).problem ?? []);
}
