import DataLoader from 'dataloader';

/** Looks up each key once. What `lookUp` does not find stays out of the answer. */
export function remembering<Key, Value>(
  lookUp: (keys: readonly Key[]) => Promise<ReadonlyMap<Key, Value>>,
): (keys: readonly Key[]) => Promise<Map<Key, Value>> {
  const loader = new DataLoader<Key, [Key, Value][]>(async (keys) => {
    const found = await lookUp(keys);
    return keys.map((key) => {
      const value = found.get(key);
      return value === undefined ? [] : [[key, value]];
    });
  });
  return async (keys) => new Map((await Promise.all(keys.map((key) => loader.load(key)))).flat());
}
