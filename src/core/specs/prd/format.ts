import { fieldValue, frontMatterOf } from '../../markdown/frontMatter';
import { isMarkdown, isNotInUse } from '../../project/documents';
import type { Project } from '../../project/project';
import { stemOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import type { SpecFormat } from '../format';
import type { Requirement, Spec } from '../model';
import { findPrds } from './discover';
import { wordingOf } from './prd';
import { prdOf } from './read';
import { SplitPrd } from './split';

/** PRDs in any template. Each is a scope of its own, since every PRD has an FR-01. */
export const prdFormat: SpecFormat<readonly SourceFile[]> = {
  name: 'PRD',
  matches: isMarkdown,
  read: findPrds,
  specsIn: (files, project) =>
    files.filter(({ path }) => !isNotInUse(path)).map((file) => prdSpecOf(project, file)),
};

/** Reads any markdown file as a PRD. */
export function prdSpecOf(project: Project, file: SourceFile): Spec {
  const field = (key: string): string | undefined => fieldValue(frontMatterOf(file), key);
  const stem = stemOf(file.path);
  return {
    scope: file.path,
    id: field('id') ?? (/^prd-/i.test(stem) ? stem : file.path),
    kind: 'PRD',
    file: file instanceof SplitPrd ? file.index : file,
    status: field('status'),
    parentId: field('parent'),
    requirements: () => requirementsIn(project, file),
    workItems: () => [],
  };
}

function requirementsIn(project: Project, file: SourceFile): Requirement[] {
  const prd = prdOf(project, file);
  return [...prd.live('FR'), ...prd.live('NFR'), ...prd.live('REQ')].map((item) => ({
    scope: file.path,
    id: item.id,
    text: wordingOf(item),
    location: file.locate(item),
    owesTest: true,
  }));
}
