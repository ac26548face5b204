import type { Project } from '../../project/project';
import { readFormat } from '../formats';
import type { Catalog } from './catalog';
import { gzkitFormat } from './format';

export function catalogOf(project: Project): Catalog {
  return readFormat(project, gzkitFormat);
}
