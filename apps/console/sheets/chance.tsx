import { percent } from '../schema/words.js';

/** A chance as a bar and a figure, after its name in an item of a `chances` list. */
export function Chance({ of: chance }: { of: number }) {
  return (
    <>
      <span className="bar" aria-hidden>
        <span style={{ width: `${chance * 100}%` }} />
      </span>
      <strong>{percent(chance)}</strong>
    </>
  );
}
