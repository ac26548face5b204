/**
 * Remembers one result for each argument, for as long as that argument lives. Files and projects
 * are immutable, so an edit makes new ones and nothing ever has to be invalidated.
 */
export function memoize<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Value;
    const value = compute(key);
    results.set(key, value);
    return value;
  };
}

/** Computes a value on first use. */
export function lazy<Value>(compute: () => Value): () => Value {
  let result: { value: Value } | undefined;
  return () => (result ??= { value: compute() }).value;
}

interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The map's value for a key, computed and stored if it is not there yet. */
export function remember<Key, Value>(
  map: Store<Key, Value>,
  key: Key,
  compute: () => Value,
): Value {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known as Value;
  const value = compute();
  map.set(key, value);
  return value;
}

/**
 * Keeps the last result for each key while its inputs stay identical, across snapshots. The list
 * of inputs must be complete, so use it only where the benchmark shows `memoize` to be too slow.
 */
export function reusing<Value>(): (
  key: object,
  inputs: readonly unknown[],
  compute: () => Value,
) => Value {
  const results = new WeakMap<object, { inputs: readonly unknown[]; value: Value }>();
  return (key, inputs, compute) => {
    const last = results.get(key);
    if (last && areSame(last.inputs, inputs)) return last.value;
    const value = compute();
    results.set(key, { inputs, value });
    return value;
  };
}

/**
 * A `map` for a long list of which an edit changes little. An item that is where it was in the last
 * call with this key keeps its result, so the result must depend on the key and the item alone.
 * Comparing places is many times quicker than looking each item up.
 */
export function reusingMap<Item extends object, Value>(): (
  key: object,
  items: readonly Item[],
  compute: (item: Item) => Value,
) => readonly Value[] {
  const results = new WeakMap<object, { items: readonly Item[]; values: readonly Value[] }>();
  return (key, items, compute) => {
    const last = results.get(key) ?? { items: [], values: [] };
    // Items that were added or removed have moved the later ones by this much.
    const shift = last.items.length - items.length;
    const values = items.map((item, index) => {
      const place = last.items[index] === item ? index : Math.max(0, index + shift);
      return last.items[place] === item ? (last.values[place] as Value) : compute(item);
    });
    results.set(key, { items, values });
    return values;
  };
}

/** The same for `filter`. */
export function reusingFilter<Item extends object>(): (
  key: object,
  items: readonly Item[],
  passes: (item: Item) => boolean,
) => Item[] {
  const map = reusingMap<Item, boolean>();
  return (key, items, passes) => {
    const verdicts = map(key, items, passes);
    return items.filter((_, index) => verdicts[index]);
  };
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
