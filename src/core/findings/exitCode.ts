export const ExitCode = {
  ok: 0,
  userError: 1,
  systemError: 2,
  policyBreach: 3,
  interrupted: 130,
} as const;
export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

/** The codes of a run that came to its end. */
export type VerdictCode = Exclude<ExitCode, typeof ExitCode.interrupted>;

const WORST_FIRST = [ExitCode.userError, ExitCode.policyBreach, ExitCode.systemError];

export function worstExitCode(codes: readonly ExitCode[]): VerdictCode {
  return WORST_FIRST.find((code) => codes.includes(code)) ?? ExitCode.ok;
}
