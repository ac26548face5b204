import DataLoader from 'dataloader';

/** The output of one process is held whole, and twice over while it is joined. */
const LARGEST_BATCH = 2500;

/** Runs one batch at a time. Requests that arrive meanwhile share the next batch's process. */
export function batched<Key, Value>(
  read: (keys: readonly Key[]) => Promise<(Value | Error)[]>,
  { cache = true } = {},
): DataLoader<Key, Value> {
  let running = Promise.resolve<(Value | Error)[]>([]);
  const settled = (): Promise<unknown> => Promise.allSettled([running]);
  return new DataLoader((keys) => (running = settled().then(() => read(keys))), {
    batchScheduleFn: (dispatch) => void settled().then(() => setImmediate(dispatch)),
    maxBatchSize: LARGEST_BATCH,
    cache,
  });
}
