/**
 * Work is shared between checks through memoized promises, so a signal is never passed into it: a
 * cancelled promise would spoil the next check. A check stops between its stages instead.
 */

/** Lets waiting events in, since one may cancel the check, and throws if it is cancelled. */
export async function yieldUnlessCancelled(signal: AbortSignal | undefined): Promise<void> {
  if (!signal) return;
  await new Promise((resolve) => setImmediate(resolve));
  signal.throwIfAborted();
}

/** Rejects as soon as the signal is aborted, without waiting for the work. */
export async function unlessCancelled<Result>(
  work: Promise<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  if (!signal) return work;
  const cancelled = new Promise<never>((_, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason as Error), { once: true });
  });
  return Promise.race([work, cancelled]);
}
