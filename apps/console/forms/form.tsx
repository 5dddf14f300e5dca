import { isRefusal, type Json, type Schema } from '@leyline/client';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { Failure } from '../parts/states.js';
import { DraftContext } from './choices.js';
import { IssuesContext } from './field-frame.js';
import { Fields } from './field.js';
import { issuesIn, type Chosen } from './issues.js';

interface FormProps {
  readonly schema: Schema;
  readonly draft: Json;
  readonly onChange: (draft: Json) => void;
  readonly onSubmit: () => void;
  /** The label of its button. */
  readonly submit: string;
  readonly pending?: boolean;
  readonly error: unknown;
  /** A refusal that sending it would meet. It is shown like one that it did meet, but leaves the focus alone. */
  readonly warning?: unknown;
  readonly chosen?: Chosen;
  /** Between the fields and the buttons. */
  readonly aside?: ReactNode;
  /** More buttons. */
  readonly children?: ReactNode;
}

/** A form made from a JSON Schema. The server alone validates it. */
export function Form({
  schema,
  draft,
  onChange,
  onSubmit,
  submit,
  pending,
  error,
  warning,
  chosen,
  aside,
  children,
}: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const problem = error ?? warning;
  const issues = useMemo(() => issuesIn(problem, schema, chosen), [problem, schema, chosen]);
  const [unshown, setUnshown] = useState('');

  useEffect(() => {
    if (error) form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [error]);
  // An issue at no field, or at a key that the server has respelt, must not go unsaid.
  useEffect(() => {
    const shown = [...(form.current?.querySelectorAll('.issue') ?? [])].map(({ textContent }) => textContent);
    const rest = issues.filter(({ message }) => !shown.includes(message));
    setUnshown(rest.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join(' '));
  }, [issues]);

  return (
    <form
      ref={form}
      className="form"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        if (!pending) onSubmit();
      }}
    >
      <DraftContext value={draft}>
        <IssuesContext value={issues}>
          <Fields schema={schema} draft={draft} onChange={onChange} />
        </IssuesContext>
      </DraftContext>
      {aside}
      <Failure error={isRefusal(problem) ? unshown || undefined : problem} />
      <div className="actions">
        <button className="primary" aria-disabled={pending}>
          {submit}
        </button>
        {children}
      </div>
    </form>
  );
}
