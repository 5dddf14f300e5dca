import { use, useEffect, useRef, type ReactNode } from 'react';
import { IssuesContext } from './field-frame.js';

interface FoldProps {
  readonly summary: string;
  /** Those of its fields. */
  readonly paths: readonly string[];
  /** One of its fields holds a value. */
  readonly isInUse: boolean;
  readonly children: ReactNode;
}

/** It opens by itself, but never shuts, so that a field does not vanish while it is being put right. */
export function Fold({ summary, paths, isInUse, children }: FoldProps) {
  const details = useRef<HTMLDetailsElement>(null);
  const faults = use(IssuesContext)
    .filter((issue) => paths.some((path) => `${issue.path}.`.startsWith(`${path}.`)))
    .map(({ message }) => message)
    .join();
  useEffect(() => {
    if (details.current && (isInUse || faults !== '')) details.current.open = true;
  }, [isInUse, faults]);
  return (
    <details ref={details} className="fold">
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
