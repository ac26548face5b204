import type { Project } from '../../project/project';
import { readFormat } from '../formats';
import { plainAdrFormat } from './format';
import type { PlainAdr } from './plainAdr';

export function plainAdrsOf(project: Project): readonly PlainAdr[] {
  return readFormat(project.part('plain ADRs'), plainAdrFormat);
}
