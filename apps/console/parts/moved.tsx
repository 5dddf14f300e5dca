import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';

/** Says that an answer was for a world that has moved since, and offers to ask again. */
export function Moved({
  again,
  onAgain,
  children,
}: {
  again: string;
  onAgain: () => void;
  children: ReactNode;
}) {
  return (
    <div className="notice warn moved" role="status">
      <p>{children}</p>
      <button onClick={() => onAgain()}>
        <RefreshCw aria-hidden /> {again}
      </button>
    </div>
  );
}
