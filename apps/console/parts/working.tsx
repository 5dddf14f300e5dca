import { percent } from '../schema/words.js';

interface WorkingProps {
  readonly what: string;
  /** From 0 to 1. Without it, the bar only moves. */
  readonly progress?: number;
  readonly onStop?: () => void;
}

export function Working({ what, progress, onStop }: WorkingProps) {
  return (
    <div className="working">
      <progress aria-label={what} value={progress} />
      <div className="spread">
        <span>
          <span role="status">{what}…</span> {progress !== undefined && percent(progress)}
        </span>
        {onStop && <button onClick={onStop}>Stop</button>}
      </div>
    </div>
  );
}
