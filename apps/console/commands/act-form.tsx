import type { CommandDescription, Json } from '@leyline/client';
import { useMemo, useState, type ReactNode } from 'react';
import { bodyAsEdited, draftAsSent, schemaAsSent, withDates } from '../forms/as-sent.js';
import { Form } from '../forms/form.js';
import { NO_WRITE } from '../forms/use-write.js';
import { useTable } from '../world/table.js';
import { inFormWords } from './amendment-form.js';
import { formSchema, withDiceFor } from './form-schema.js';
import { RealDiceBox } from './real-dice.js';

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
export function ActForm({ command: declared, body, submit, onSubmit, refusal, children }: ActFormProps) {
  const { ruleset, settings } = useTable();
  const command = useMemo(() => inFormWords(declared, ruleset), [declared, ruleset]);
  const [realDice, setRealDice] = useState('rolls' in body);
  const whole = useMemo(() => schemaAsSent(formSchema(command, true), body), [command, body]);
  const [edits, setEdits] = useState<Json>();
  const first = draftAsSent(whole, withDates(command.schema, body, settings.calendar));
  const draft = edits ?? first;
  const shown = useMemo(() => schemaAsSent(formSchema(command, realDice), body), [command, realDice, body]);
  return (
    <Form
      schema={withDiceFor(command, shown, draft)}
      draft={draft}
      onChange={setEdits}
      onSubmit={() =>
        onSubmit(bodyAsEdited(whole, body, realDice ? draft : { ...draft, rolls: undefined }, first))
      }
      submit={submit}
      write={NO_WRITE}
      error={edits ? undefined : refusal}
    >
      {children}
      <RealDiceBox command={command} checked={realDice} onChange={setRealDice} />
    </Form>
  );
}
