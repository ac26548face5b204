import { groupBy, unique } from '../../../collections';
import { findTagFlaws, type TagFlaws } from '../../../evidence/tagFlaws';
import { memoize } from '../../../memoize';
import type { Project } from '../../../project/project';
import { gzkitFormat } from '../../../specs/gzkit/format';
import { versionOf } from '../../../specs/gzkit/ids';
import type { Citation } from '../../../specs/model';
import {
  readTags,
  requirementsNamedIn,
  testFilesOf,
  type TagReading,
} from '../../../tests/projectTags';
import { prepareJudges } from '../../../tests/strength/judge';
import { compareText } from '../../../text/order';
import type { SourceFile } from '../../../text/sourceFile';

function isReq({ format }: Citation): boolean {
  return format === gzkitFormat.name;
}

const versionsOf = memoize((citations: readonly Citation[]) =>
  unique(citations.filter(isReq).flatMap(({ id }) => versionOf(id) ?? [])),
);

const filesByVersion = memoize((project: Project) => {
  const mentions = testFilesOf(project).flatMap((file) =>
    versionsOf(requirementsNamedIn(file, project.host)).map((version) => ({ version, file })),
  );
  return groupBy(mentions, ({ version }) => version);
});

/** The test files that name a REQ of one of these ADR versions, or of any, in path order. */
export function testFilesNaming(project: Project, versions?: readonly string[]): SourceFile[] {
  const index = filesByVersion(project);
  const mentions = (versions ?? [...index.keys()]).flatMap((version) => index.get(version) ?? []);
  return unique(mentions.map(({ file }) => file)).sort((a, b) => compareText(a.path, b.path));
}

export interface JudgedTags extends TagReading {
  readonly flaws: TagFlaws;
}

/** Leaves out the tags that name another format's requirements. */
export async function readReqTags(
  project: Project,
  files: readonly SourceFile[],
): Promise<JudgedTags> {
  prepareJudges(project, files);
  const { tags, problems } = await readTags(project, files);
  const own = tags.filter(({ citation }) => isReq(citation));
  return { tags: own, problems, flaws: await findTagFlaws(project, own) };
}
