import { ExitCode } from '../../findings/exitCode';

/** Every way that a run can end. A language model's answer never changes the reason. */
export const EXIT_CODES = {
  package_generated: ExitCode.ok,
  package_generated_degraded: ExitCode.ok,
  target_not_found: ExitCode.userError,
  target_ambiguous: ExitCode.userError,
  invalid_input: ExitCode.userError,
  write_failed: ExitCode.systemError,
  cancelled: ExitCode.interrupted,
} as const;

export type ExitReason = keyof typeof EXIT_CODES;
export type Success = Extract<ExitReason, `package_${string}`>;

/** Why no dossier was written. */
export class NoDossier extends Error {
  constructor(
    readonly reason: Exclude<ExitReason, Success>,
    message: string,
    /** Targets that may have been meant. */
    readonly candidates: readonly string[] = [],
  ) {
    super(message);
  }
}
