import type { Json, Schema } from '@leyline/client';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { bodyOf } from './draft.js';
import { Form } from './form.js';

interface AskingProps {
  readonly schema: Schema;
  readonly submit: string;
  readonly first?: Json;
  readonly act: (body: Json) => Promise<unknown>;
}

/** A form that keeps its own draft, and begins afresh once its act has succeeded. */
export function Asking({ schema, submit, first = {}, act }: AskingProps) {
  const [draft, setDraft] = useState(first);
  const { mutate, error, isPending } = useMutation({ mutationFn: act, onSuccess: () => setDraft(first) });
  return (
    <Form
      schema={schema}
      draft={draft}
      onChange={setDraft}
      onSubmit={() => mutate(bodyOf(schema, draft))}
      submit={submit}
      pending={isPending}
      error={error}
    />
  );
}
