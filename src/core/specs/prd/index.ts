import type { Project } from '../../project/project';
import type { SourceFile } from '../../text/sourceFile';
import { readFormat } from '../formats';
import { prdFormat } from './format';
import { filesOf } from './split';

/** One for each PRD. That of a split PRD is a `SplitPrd`, which joins several files. */
export function prdFilesOf(project: Project): readonly SourceFile[] {
  return readFormat(project, prdFormat);
}

/** The PRD that is saved at a path, as a whole or in part. */
export function prdFileAt(project: Project, path: string): SourceFile | undefined {
  return prdFilesOf(project).find((prd) => filesOf(prd).some((file) => file.path === path));
}

/** The split PRD that a file belongs to, or else the file. */
export function wholePrdOf(project: Project, file: SourceFile): SourceFile {
  return prdFilesOf(project).find((prd) => filesOf(prd).includes(file)) ?? file;
}
