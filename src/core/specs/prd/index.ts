import type { Project } from '../../project/project';
import type { SourceFile } from '../../text/sourceFile';
import { readFormat } from '../formats';
import { prdFormat } from './format';

export function prdFilesOf(project: Project): readonly SourceFile[] {
  return readFormat(project, prdFormat);
}
