import { concat, groupBy, only, unique } from '../../../collections';
import { findTagFlaws, isSoundAlone, type TagFlaws } from '../../../evidence/tagFlaws';
import { memoize, reusing, reusingMap } from '../../../memoize';
import type { Paths } from '../../../project/config';
import type { Host } from '../../../project/ports';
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
import type { SourceFile } from '../../../text/sourceFile';

function isReq({ format }: Citation): boolean {
  return format === gzkitFormat.name;
}

const mapVersions = reusingMap<SourceFile, string>();
const reusePlaces = reusing<ReadonlyMap<string, readonly { place: number }[]>>();

/** For each ADR version, the places among the test files of those that name a REQ of it. */
const placesByVersion = memoize((project: Project) => {
  const { host } = project;
  // As text, so that an edit which leaves a file's versions alone leaves the index alone.
  const named = mapVersions(host, testFilesOf(project), (file) => versionsIn(file, host).join());
  return reusePlaces(host, named, () => {
    const mentions = testFilesOf(project).flatMap((file, place) =>
      versionsIn(file, host).map((version) => ({ version, place })),
    );
    return groupBy(mentions, ({ version }) => version);
  });
});

function versionsIn(file: SourceFile, host: Host): string[] {
  const citations = requirementsNamedIn(file, host).filter(isReq);
  return unique(citations.flatMap(({ id }) => versionOf(id) ?? []));
}

/** The test files that name a REQ of one of these ADR versions, or of any, in path order. */
export function testFilesNaming(project: Project, versions?: readonly string[]): SourceFile[] {
  const [files, index] = [testFilesOf(project), placesByVersion(project)];
  const mentions = concat(
    versions?.map((version) => index.get(version) ?? []) ?? [...index.values()],
  );
  return unique(mentions.map(({ place }) => place))
    .sort((a, b) => a - b)
    .map((place) => files[place] as SourceFile);
}

export interface JudgedTags extends TagReading {
  readonly flaws: TagFlaws;
}

/** Leaves out the tags that name another format's requirements. */
export async function readReqTags(
  project: Project,
  files: readonly SourceFile[],
): Promise<JudgedTags> {
  const settled = settledUnder(project.config().paths);
  const byFile = await Promise.all(
    files.map(async (file) => settled.get(file) ?? judgedIn(project)(file)),
  );
  return (
    only(byFile) ?? {
      tags: concat(byFile.map(({ tags }) => tags)),
      problems: concat(byFile.map(({ problems }) => problems)),
      flaws: new Map(concat(byFile.map(({ flaws }) => [...flaws]))),
    }
  );
}

/** The files whose tagged tests are all sound by themselves, so that no edit elsewhere bears on them. */
const settledUnder = memoize<Paths, WeakMap<SourceFile, JudgedTags>>(() => new WeakMap());

const judgedIn = memoize((project: Project) =>
  memoize(async (file: SourceFile): Promise<JudgedTags> => {
    prepareJudges(project, [file]);
    const { tags: all, problems } = await readTags(project, [file]);
    const tags = all.filter(({ citation }) => isReq(citation));
    const judged = { tags, problems, flaws: await findTagFlaws(project, tags) };
    if (problems.length === 0 && tags.every(isSoundAlone))
      settledUnder(project.config().paths).set(file, judged);
    return judged;
  }),
);
