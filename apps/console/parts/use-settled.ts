import { useEffect, useState } from 'react';

/** The value once it has stopped changing for a moment, as when a slider rests. */
export function useSettled<Value extends string | number>(value: Value, ms = 150): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}
