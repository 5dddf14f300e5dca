import type { Issue, Schema } from '@leyline/client';
import { createContext, use, useId, type ReactNode } from 'react';
import { plain } from '../schema/words.js';

export interface FieldProps {
  readonly schema: Schema;
  /** As the server names it in an issue. */
  readonly path: string;
  readonly label: string;
  readonly required?: boolean;
  readonly draft: unknown;
  readonly onChange: (draft: unknown) => void;
}

export interface Wiring {
  readonly id: string;
  readonly 'aria-describedby': string;
  readonly 'aria-invalid': boolean;
  readonly 'aria-required'?: boolean;
}

export const IssuesContext = createContext<readonly Issue[]>([]);

/** With `deep`, also the issues of its parts, which then have no field of their own. */
function useIssues(path: string, deep: boolean): string[] {
  const own = use(IssuesContext).filter(
    (each) => each.path === path || (deep && each.path.startsWith(`${path}.`)),
  );
  return [...new Set(own.map(({ message }) => message))];
}

function Notes({ id, schema, issues }: { id: string; schema: Schema; issues: readonly string[] }) {
  return (
    <div id={id} className="notes">
      {issues.map((issue) => (
        <p key={issue} className="issue" role="alert">
          {issue}
        </p>
      ))}
      {schema.description && <p className="hint">{plain(schema.description)}</p>}
    </div>
  );
}

interface FrameProps {
  readonly field: FieldProps;
  readonly className?: string;
  readonly children: (wiring: Wiring) => ReactNode;
}

/** One control with its label, its hint and whatever the server said against it. */
export function Frame({ field: { schema, path, label, required }, className = '', children }: FrameProps) {
  const id = useId();
  const issues = useIssues(path, true);
  return (
    <div className={`field ${className}`} data-required={required || undefined}>
      <label id={`${id}label`} htmlFor={id}>
        {label}
      </label>
      {children({
        id,
        'aria-describedby': `${id}notes`,
        'aria-invalid': issues.length > 0,
        'aria-required': required,
      })}
      <Notes id={`${id}notes`} schema={schema} issues={issues} />
    </div>
  );
}

interface GroupProps {
  readonly field: FieldProps;
  readonly className?: string;
  readonly deep?: boolean;
  readonly children: ReactNode;
}

export function Group({
  field: { schema, path, label, required },
  className = '',
  deep = false,
  children,
}: GroupProps) {
  const id = useId();
  return (
    <fieldset className={`field ${className}`} aria-describedby={id} data-required={required || undefined}>
      <legend>{label}</legend>
      {children}
      <Notes id={id} schema={schema} issues={useIssues(path, deep)} />
    </fieldset>
  );
}
