import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';

/** Retries until the attempt neither throws nor gives false. The deadline only ends a failure. */
export async function eventually(attempt) {
  const deadline = Date.now() + 25_000;
  for (;;) {
    try {
      const result = await attempt();
      assert.notEqual(result, false, `never true: ${attempt}`);
      return result;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(25);
    }
  }
}
