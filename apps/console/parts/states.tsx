import { isRefusal, Unreachable } from '@leyline/client';
import { LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { reasonFor } from './refusal-words.js';
import { WaysOut } from './ways-out.js';

export function messageOf(error: unknown): string {
  if (error instanceof Unreachable)
    return 'Leyline does not answer. Check that it is running, and try again.';
  if (isRefusal(error)) return reasonFor(error);
  return error instanceof Error ? error.message : String(error);
}

/** With `page`, it is all that the window shows. */
function Whole({ page, children }: { page?: boolean; children: ReactNode }) {
  return page ? <main className="door">{children}</main> : children;
}

export function Loading({ what, page }: { what: string; page?: boolean }) {
  return (
    <Whole page={page}>
      <p className="loading" role="status">
        <LoaderCircle aria-hidden /> {what}…
      </p>
    </Whole>
  );
}

export function Empty({ children }: { children: ReactNode }) {
  return <div className="empty">{children}</div>;
}

interface FailureProps {
  readonly error: unknown;
  readonly page?: boolean;
  readonly retry?: () => unknown;
  readonly children?: ReactNode;
}

export function Failure({ error, page, retry, children }: FailureProps) {
  if (error === null || error === undefined) return null;
  return (
    <Whole page={page}>
      <div className="notice bad" role="alert">
        <TriangleAlert aria-hidden />
        <p>{messageOf(error)}</p>
        <WaysOut from={error} />
        {retry && (
          <button type="button" onClick={() => void retry()}>
            Try again
          </button>
        )}
        {children}
      </div>
    </Whole>
  );
}
