import { figure } from '../schema/words.js';
import type { Reading } from './gauges.js';

const MOST_PIPS = 8;

/** The figures say it all; the drawing is for a glance. */
export function Meter({ reading: { value, limit, note }, hue }: { reading: Reading; hue: string }) {
  return (
    <span className={`meter ${hue}`} title={note}>
      <span className="figures">
        <strong>{figure(value)}</strong>
        {!!limit && <span className="muted"> / {figure(limit)}</span>}
      </span>
      {!!limit && limit <= MOST_PIPS && (
        <span className="pips" aria-hidden>
          {Array.from({ length: limit }, (_, index) => (
            <span key={index} data-lit={index < value} />
          ))}
        </span>
      )}
      {!!limit && limit > MOST_PIPS && (
        <span className="bar" aria-hidden>
          <span style={{ width: `${Math.max(0, Math.min(1, value / limit)) * 100}%` }} />
        </span>
      )}
    </span>
  );
}
