/** Each batch asks git again, so a project of usual size should need only one. */
const ADRS_A_BATCH = 100;

/** Works on some ADRs at a time, so that the tags of all of them are never being traced at once. */
export async function mapInBatches<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += ADRS_A_BATCH)
    results.push(...(await Promise.all(items.slice(start, start + ADRS_A_BATCH).map(work))));
  return results;
}
