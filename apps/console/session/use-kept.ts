import { randomKey } from '@leyline/client';
import { useEffect, useState, type Dispatch, type SetStateAction } from 'react';
import { slotIn, slotsIn } from '../parts/slots.js';
import { textAt } from '../schema/json.js';
import { useSession } from './session.js';

/** A browser goes back about 50 steps. The rest of the tab's storage is left for its keys. */
const MOST_KEPT = 100;
const LONGEST = 20_000;

/** Names this step of the tab's history. Later steps sort later. */
function visit(): string {
  const known = textAt(history.state, 'visit');
  if (known !== undefined) return known;
  const name = `${Date.now()}.${randomKey()}`;
  history.replaceState({ visit: name }, '');
  return name;
}

const slotOf = (name: string) => slotIn('kept', `${visit()}.${name}`);

function keep(slot: string, value: unknown): void {
  const text = value === undefined ? undefined : JSON.stringify(value);
  if (text === undefined || text.length > LONGEST) sessionStorage.removeItem(slot);
  else sessionStorage.setItem(slot, text);
  for (const old of slotsIn('kept').sort().slice(0, -MOST_KEPT)) sessionStorage.removeItem(old);
}

/**
 * State that a reload and Back keep, but that is no part of a link, such as a form half filled in. It is in the
 * tab's storage, which signing out clears, and not in the history's, which nothing can.
 */
export function useKept<Value>(
  name: string,
  first: Value,
  isValue: (stored: unknown) => stored is Value,
): [Value, Dispatch<SetStateAction<Value>>] {
  const { caller } = useSession();
  const own = `${caller.id}.${name}`;
  const [value, setValue] = useState(() => {
    const stored: unknown = JSON.parse(sessionStorage.getItem(slotOf(own)) ?? 'null');
    return isValue(stored) ? stored : first;
  });
  useEffect(() => keep(slotOf(own), value), [own, value]);
  return [value, setValue];
}
