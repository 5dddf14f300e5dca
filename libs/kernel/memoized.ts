/**
 * Works something out once for each object, and keeps that for as long as the object lives. The object must never
 * change, as no state, table or schema does, and nor may the answer.
 */
export function memoized<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}
