import type { CommandDescription, Json } from '@leyline/client';
import { useMemo, useState, type ReactNode } from 'react';
import { bodyAsEdited, draftAsSent, schemaAsSent } from '../forms/as-sent.js';
import { Form } from '../forms/form.js';
import { NO_WRITE } from '../forms/use-write.js';
import { formSchema } from './command-screen.js';

interface ActFormProps {
  readonly command: CommandDescription;
  readonly body: Json;
  readonly submit: string;
  readonly onSubmit: (body: Json) => void;
  /** What `body` has met. It goes with the first edit. */
  readonly refusal?: unknown;
  /** More buttons. */
  readonly children?: ReactNode;
}

/** A command's own form, for an act of the past or of a forecast. It sends nothing, and hands back the body. */
export function ActForm({ command, body, submit, onSubmit, refusal, children }: ActFormProps) {
  const [realDice, setRealDice] = useState('rolls' in body);
  const whole = useMemo(() => schemaAsSent(formSchema(command, true), body), [command, body]);
  const shown = useMemo(() => schemaAsSent(formSchema(command, realDice), body), [command, realDice, body]);
  const [edits, setEdits] = useState<Json>();
  const draft = edits ?? draftAsSent(whole, body);
  return (
    <Form
      schema={shown}
      draft={draft}
      onChange={setEdits}
      onSubmit={() => onSubmit(bodyAsEdited(whole, body, realDice ? draft : { ...draft, rolls: undefined }))}
      submit={submit}
      write={NO_WRITE}
      error={edits ? undefined : refusal}
    >
      {children}
      {command.schema.properties?.rolls && (
        <label className="check">
          <input type="checkbox" checked={realDice} onChange={({ target }) => setRealDice(target.checked)} />
          Enter real dice
        </label>
      )}
    </Form>
  );
}
