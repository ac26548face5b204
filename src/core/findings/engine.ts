import type { Project } from '../project/project';
import type { Finding } from './finding';
import type { RuleInfo } from './rule';

export interface CheckOptions {
  /** Every backfilled tag blocks, and so does history that cannot be read. */
  readonly strict?: boolean;
}

/** How many of each thing a check looked at, so that finding nothing never passes for success. */
export interface Counts {
  readonly adr: number;
  readonly obpi: number;
  readonly prd: number;
  readonly triage: number;
  readonly tests: number;
}

/** What an engine gives to `check` and to the editor's diagnostics. */
export interface Engine {
  readonly name: string;
  readonly rules: readonly RuleInfo[];
  check(project: Project, options: CheckOptions): Promise<EngineResult>;
}

export interface EngineResult {
  readonly checked: Partial<Counts>;
  readonly findings: readonly Finding[];
}
