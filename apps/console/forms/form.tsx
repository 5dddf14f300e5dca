import { isRefusal, type Json, type Schema } from '@leyline/client';
import { use, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { Failure } from '../parts/states.js';
import { WaysOut } from '../parts/ways-out.js';
import { titlesIn } from '../schema/titles.js';
import { TableContext } from '../world/table.js';
import { DraftContext, SchemaContext } from './choices.js';
import { IssuesContext, TitlesContext } from './field-frame.js';
import { Fields } from './field.js';
import { issuesIn, type Chosen } from './issues.js';
import type { WriteStatus } from './use-write.js';

interface FormProps {
  readonly schema: Schema;
  readonly draft: Json;
  readonly onChange: (draft: Json) => void;
  readonly onSubmit: () => void;
  /** The label of its button. */
  readonly submit: string;
  readonly write: WriteStatus;
  readonly error: unknown;
  /** A refusal that sending it would meet. It is shown like one that it did meet, but leaves the focus alone. */
  readonly warning?: unknown;
  readonly chosen?: Chosen;
  /** Between the fields and the buttons. */
  readonly aside?: ReactNode;
  /** More buttons. */
  readonly children?: ReactNode;
}

/** Unfolds the controls at fault, and leads to the first. */
function leadTo(form: HTMLFormElement, atFault: string): void {
  for (const fold of form.querySelectorAll(`details:has(${atFault}, .issue)`)) fold.setAttribute('open', '');
  form.querySelector<HTMLElement>(atFault)?.focus();
}

/** A form made from a JSON Schema. The server validates it, but for a name or a number that it cannot read, and a choice not made. */
export function Form({
  schema,
  draft,
  onChange,
  onSubmit,
  submit,
  write,
  error,
  warning,
  chosen,
  aside,
  children,
}: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const problem = error ?? warning;
  const ruleset = use(TableContext)?.ruleset;
  const titles = useMemo(() => titlesIn(schema, ruleset), [schema, ruleset]);
  const issues = useMemo(() => issuesIn(problem, schema, chosen, titles), [problem, schema, chosen, titles]);
  const [unshown, setUnshown] = useState('');

  useEffect(() => {
    if (error && form.current) leadTo(form.current, '[aria-invalid=true]');
  }, [error]);
  // An issue at no field, or at a key that the server has respelt, must not go unsaid.
  useEffect(() => {
    const shown = [...(form.current?.querySelectorAll('.issue') ?? [])].map(({ textContent }) => textContent);
    const rest = issues.filter(({ message }) => !shown.includes(message));
    setUnshown(rest.map(({ message }) => message).join(' '));
  }, [issues]);

  const change = (next: Json) => {
    write.edited();
    onChange(next);
  };

  return (
    <form
      ref={form}
      className="form"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        if (write.isBusy) return;
        if (event.currentTarget.checkValidity()) onSubmit();
        else leadTo(event.currentTarget, ':invalid:not(fieldset)');
      }}
      // A key that is held down would send the form again after each pause.
      onKeyDown={(event) => {
        if (event.repeat && event.key === 'Enter' && !(event.target instanceof HTMLTextAreaElement))
          event.preventDefault();
      }}
    >
      <SchemaContext value={schema}>
        <DraftContext value={draft}>
          <IssuesContext value={issues}>
            <TitlesContext value={titles}>
              <Fields schema={schema} draft={draft} onChange={change} />
            </TitlesContext>
          </IssuesContext>
        </DraftContext>
      </SchemaContext>
      {aside}
      <Failure error={isRefusal(problem) ? unshown || undefined : problem} />
      <WaysOut from={error} />
      {write.isRetry && (
        <p className="notice" role="status">
          An earlier try at this got no answer. The two are recorded as one.
        </p>
      )}
      <div className="actions">
        {/* The second half of a double click may be meant for a dialog that the first has closed. */}
        <button
          className="primary"
          aria-disabled={write.isBusy}
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {submit}
        </button>
        {children}
      </div>
    </form>
  );
}
