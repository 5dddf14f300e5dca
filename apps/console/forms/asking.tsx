import type { Json, Schema } from '@leyline/client';
import { useState } from 'react';
import { bodyOf } from './draft.js';
import { Form } from './form.js';
import { useWrite } from './use-write.js';

interface AskingProps {
  readonly schema: Schema;
  readonly submit: string;
  readonly first?: Json;
  /** All that the act depends on besides the form, such as its world. */
  readonly subject: readonly unknown[];
  readonly act: (body: Json, idempotencyKey: string) => Promise<unknown>;
}

/** A form that keeps its own draft, and begins afresh once its act has succeeded. */
export function Asking({ schema, submit, first = {}, subject, act }: AskingProps) {
  const [draft, setDraft] = useState(first);
  const write = useWrite([submit, ...subject], act);
  return (
    <Form
      schema={schema}
      draft={draft}
      onChange={setDraft}
      onSubmit={() => write.start(bodyOf(schema, draft), () => setDraft(first))}
      submit={submit}
      write={write}
      error={write.error}
    />
  );
}
