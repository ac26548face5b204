import { UserError } from '../../core/project/userError';
import type { Refusable } from '../protocol';

/** Turns a `UserError` into a refusal. Any other error is a bug, and is rethrown. */
export async function refusable<Result>(
  act: () => Result | Promise<Result>,
): Promise<Refusable<Result>> {
  try {
    return { result: await act() };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message };
    throw error;
  }
}
