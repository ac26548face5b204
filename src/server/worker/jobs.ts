/** The work that reads all of a project's code. It would hold up typing on the server's own thread. */

import { NoDossier } from '../../core/engines/dossier';
import type { Project } from '../../core/project/project';
import * as operations from '../../core/service/operations';
import { sectionsOf, summaryOf, verdictOf, verifyChange } from '../../core/service/verify';
import type { Section, Verdict } from '../../core/service/verify';
import type { DossierAnswer } from '../protocol';

export interface CurrentChange {
  readonly verdict: Verdict;
  readonly summary: string;
  readonly range: string;
  readonly sections: readonly Section[];
}

export const JOBS = {
  async dossier(
    project: Project,
    target: string,
    progress: (message: string) => void,
  ): Promise<DossierAnswer> {
    try {
      return { dossier: await operations.dossier(project, target, progress) };
    } catch (error) {
      if (!(error instanceof NoDossier)) throw error;
      const { reason, message, candidates } = error;
      return { reason, message, candidates };
    }
  },

  /** An empty base is HEAD. */
  async verify(project: Project, base: string): Promise<CurrentChange> {
    operations.requireValidConfig(project);
    const verification = await verifyChange(project, { base: base || undefined });
    return {
      verdict: verdictOf(verification),
      summary: summaryOf(verification),
      range: verification.range,
      sections: sectionsOf(verification),
    };
  },
};

export type JobName = keyof typeof JOBS;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface Job<Name extends JobName = JobName> {
  readonly name: Name;
  readonly argument: string;
  readonly root: string;
  readonly isTrusted: boolean;
  /** Texts to read in place of the disk's, by path. */
  readonly unsaved?: ReadonlyMap<string, string>;
}

export type JobMessage<Name extends JobName = JobName> =
  { readonly progress: string } | { readonly result: JobResult<Name> };
