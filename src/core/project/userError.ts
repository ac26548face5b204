import { formatLocation } from '../text/position';
import type { Problem } from '../text/problem';

/** A fault in the user's request or in an input file. It is not a bug. */
export class UserError extends Error {
  static from(problems: readonly Problem[]): UserError {
    return new UserError(problems.map(formatProblem).join('\n'));
  }

  static throwIfAny(problems: readonly Problem[]): void {
    if (problems.length > 0) throw UserError.from(problems);
  }
}

export function formatProblem({ location, message }: Problem): string {
  return `${formatLocation(location)}: ${message}`;
}
