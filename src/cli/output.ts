import type { ExitCode } from '../core/findings/exitCode';
import type { OperationResult } from '../core/service/operations';
import { toJson } from '../core/text/json';

/** Results go to stdout, and everything else to stderr. */
export interface CommandOutput {
  readonly stdout: string;
  readonly stderr?: string;
  readonly exitCode: ExitCode;
}

export interface JsonFlag {
  readonly json?: boolean;
}

export function outputOf(
  { report, text, notes, exitCode }: OperationResult<unknown>,
  { json }: JsonFlag,
): CommandOutput {
  return { stdout: json ? toJson(report) : text(), stderr: notes, exitCode };
}
