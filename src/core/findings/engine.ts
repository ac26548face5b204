import type { Project } from '../project/project';
import type { Problem } from '../text/problem';
import type { Finding } from './finding';
import type { RuleInfo } from './rule';

export interface CheckOptions {
  /** Every backfilled tag blocks, and so does history that cannot be read. */
  readonly strict?: boolean;
  /** Leaves out the rules that `use` history, for a first result that comes sooner. */
  readonly skipsHistory?: boolean;
  /** Once it is aborted, the check rejects with its reason and starts no further stage. */
  readonly signal?: AbortSignal;
}

/** How many of each thing a check looked at, so that finding nothing never passes for success. */
export type Counts = Readonly<Record<string, number>>;

/** A kind of thing that an engine counts. */
export interface CountedKind {
  /** Its key under `checked`. Engines that share a key add up. */
  readonly key: string;
  readonly noun: string;
  /** False for what only supports a spec, such as a test file. */
  readonly isSpec: boolean;
}

/** What an engine gives to `check` and to the editor's diagnostics. */
export interface Engine {
  readonly name: string;
  readonly rules: readonly RuleInfo[];
  readonly counts: readonly CountedKind[];
  check(project: Project, options: CheckOptions): Promise<EngineResult>;
  /** Some or all of one file's findings, for much less work than a whole check. */
  previewFile?(project: Project, path: string): Promise<readonly Finding[]>;
}

export interface EngineResult {
  readonly checked: Counts;
  /** The paths of the files that it checked. */
  readonly paths: readonly string[];
  readonly findings: readonly Finding[];
  /** The files that the engine needed, and could not read. */
  readonly unreadable: readonly Problem[];
}
