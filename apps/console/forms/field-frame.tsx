import type { Issue, Schema } from '@leyline/client';
import { createContext, use, useId, useState, type ReactNode } from 'react';
import { worded } from '../schema/words.js';

export interface FieldProps {
  readonly schema: Schema;
  /** As the server names it in an issue. */
  readonly path: string;
  readonly label: string;
  readonly required?: boolean;
  /** The form is not sent while it is blank. */
  readonly mustChoose?: boolean;
  readonly draft: unknown;
  readonly onChange: (draft: unknown) => void;
}

interface Checked {
  readonly ref: (control: { setCustomValidity(fault: string): void } | null) => void;
  readonly onBlur: () => void;
  readonly onInvalid: () => void;
}

export interface Wiring extends Checked {
  readonly id: string;
  readonly 'aria-describedby': string;
  readonly 'aria-invalid': boolean;
  readonly 'aria-required'?: boolean;
}

export const IssuesContext = createContext<readonly Issue[]>([]);

/** The titles of what a hint may name. */
export const TitlesContext = createContext<ReadonlyMap<string, string>>(new Map());

/** A fault keeps its form from being sent. It is not said of what is still being typed. */
export function useFault(fault: string | undefined): [said: string[], checked: Checked] {
  const [isSaid, setSaid] = useState(false);
  if (isSaid && fault === undefined) setSaid(false);
  const say = () => setSaid(fault !== undefined);
  return [
    isSaid && fault !== undefined ? [fault] : [],
    { ref: (control) => control?.setCustomValidity(fault ?? ''), onBlur: say, onInvalid: say },
  ];
}

/** With `deep`, also the issues of its parts, which then have no field of their own. */
function useIssues(path: string, deep: boolean): string[] {
  const own = use(IssuesContext).filter(
    (each) => each.path === path || (deep && each.path.startsWith(`${path}.`)),
  );
  return [...new Set(own.map(({ message }) => message))];
}

function Notes({ id, schema, issues }: { id: string; schema: Schema; issues: readonly string[] }) {
  const titles = use(TitlesContext);
  return (
    <div id={id} className="notes">
      {issues.map((issue) => (
        <p key={issue} className="issue" role="alert">
          {issue}
        </p>
      ))}
      {schema.description && <p className="hint">{worded(schema.description, titles)}</p>}
    </div>
  );
}

interface FrameProps {
  readonly field: FieldProps;
  readonly className?: string;
  /** What is wrong with it, as the form can tell by itself. */
  readonly fault?: string;
  readonly children: (wiring: Wiring) => ReactNode;
}

/** One control with its label, its hint and whatever there is to say against it. */
export function Frame({ field, className = '', fault, children }: FrameProps) {
  const { schema, path, label, required, mustChoose, draft } = field;
  const id = useId();
  const isUnchosen = mustChoose && (draft === undefined || draft === '');
  const [said, checked] = useFault(isUnchosen ? 'Choose one. This is not decided for you.' : fault);
  const issues = [...said, ...useIssues(path, true)];
  return (
    <div className={`field ${className}`} data-required={required || undefined}>
      <label id={`${id}label`} htmlFor={id}>
        {label}
      </label>
      {children({
        ...checked,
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
  readonly faults?: readonly string[];
  readonly children: ReactNode;
}

export function Group({
  field: { schema, path, label, required },
  className = '',
  deep = false,
  faults = [],
  children,
}: GroupProps) {
  const id = useId();
  return (
    <fieldset className={`field ${className}`} aria-describedby={id} data-required={required || undefined}>
      <legend>{label}</legend>
      {children}
      <Notes id={id} schema={schema} issues={[...faults, ...useIssues(path, deep)]} />
    </fieldset>
  );
}
