import type { Rule } from '../../../findings/rule';
import type { Project } from '../../../project/project';
import type { PlainAdr } from '../../../specs/plainAdr/plainAdr';

export type AdrRule = Rule<{
  readonly project: Project;
  readonly adrs: readonly PlainAdr[];
  readonly adr: PlainAdr;
}>;
