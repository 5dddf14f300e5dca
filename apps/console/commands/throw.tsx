import type { Json } from '@leyline/client';
import { listAt, numberAt, textAt } from '../schema/json.js';
import { figure, inWords, signed } from '../schema/words.js';
import { Sheet } from '../sheets/sheet.js';

export const THROW_FIELDS = ['target', 'modifiers', 'needed'];

/** How a throw's number comes about, as a sum: the target, each modifier, and what is needed on the die. */
export function Throw({ of }: { of: Json }) {
  const [target, needed] = [numberAt(of, 'target'), numberAt(of, 'needed')];
  const modifiers = listAt(of, 'modifiers').flatMap((each) => {
    const [source, value] = [textAt(each, 'source'), numberAt(each, 'value')];
    return source === undefined || value === undefined ? [] : { source, value };
  });
  if (modifiers.length === 0 && needed === undefined) {
    return <Sheet schema={{}} value={Object.fromEntries(THROW_FIELDS.map((key) => [key, of[key]]))} brief />;
  }
  return (
    <dl className="sum">
      {target !== undefined && (
        <div>
          <dt>Target</dt>
          <dd>{figure(target)}</dd>
        </div>
      )}
      {modifiers.map(({ source, value }) => (
        <div key={`${source}${value}`} className={`modifier ${value > 0 ? 'good' : 'bad'}`}>
          <dt>{inWords(source)}</dt>
          <dd>{signed(value)}</dd>
        </div>
      ))}
      {needed !== undefined && (
        <div className="total">
          <dt>Needed on the dice</dt>
          <dd>{figure(needed)}</dd>
        </div>
      )}
    </dl>
  );
}
