import type { Project } from '../../project/project';
import { folderOf, isWithin } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { mayBelongTo, readFormat } from '../formats';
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

/** The file at a path, if it is a PRD by itself. This reads far fewer files than `prdFileAt`. */
export function singlePrdAt(project: Project, path: string): SourceFile | undefined {
  // The index of a split PRD is beside its parts, or above them.
  const around = project
    .paths(mayBelongTo(prdFormat))
    .filter((each) => isWithin(folderOf(each), path));
  return prdFormat.read(around, project).find((prd) => prd === project.file(path));
}

/** The split PRD that a file belongs to, or else the file. */
export function wholePrdOf(project: Project, file: SourceFile): SourceFile {
  return prdFilesOf(project).find((prd) => filesOf(prd).includes(file)) ?? file;
}
