import { isRefusal, type CommandDescription, type Json, type Reply, type Schema } from '@leyline/client';
import { useMemo, useState } from 'react';
import { isComplete } from '../forms/draft.js';
import { Form } from '../forms/form.js';
import type { Chosen } from '../forms/issues.js';
import { Card, Page } from '../parts/page.js';
import { useKept } from '../session/use-kept.js';
import { useSettled } from '../parts/use-settled.js';
import { at, isList, textAt } from '../schema/json.js';
import { isSame } from '../schema/same.js';
import { fieldsOf, REFERS_TO } from '../schema/shapes.js';
import type { LiveState } from '../world/live.js';
import { isJudge, nameOf, useTable } from '../world/table.js';
import { useCurrentReading } from '../world/use-reading.js';
import { Confirmation } from './confirmation.js';
import { formSchema, summaryOf, withDiceFor } from './form-schema.js';
import { Gist, Odds } from './odds.js';
import { Outcome } from './outcome.js';
import { RealDiceBox, UnusedDice } from './real-dice.js';
import { useDraft } from './use-draft.js';
import { useSend } from './use-send.js';

/** They follow the form and the world, and are asked for only once the form has all that it needs. */
function useOdds({ name, odds, schema }: CommandDescription, { rolls, ...body }: Json) {
  const { world } = useTable();
  const text = JSON.stringify(body);
  const isSettled = useSettled(text) === text;
  const isReady = odds !== undefined && isComplete(schema, body);
  const reading = useCurrentReading(
    ['odds', name, text],
    (signal) => world.odds(name, body, { signal }),
    isReady && isSettled,
  );
  return isReady ? reading : undefined;
}

function chosenIn(schema: Schema, draft: Json, { mirrors }: LiveState): Chosen {
  return fieldsOf(schema).flatMap(([key, field]) => {
    const view = mirrors.get(field[REFERS_TO] ?? '')?.views.get(textAt(draft, key) ?? '');
    return view ? [[key, nameOf(view)] as const] : [];
  });
}

interface Answered {
  readonly reply: Reply;
  readonly actor?: string;
  /** The real dice that it was sent with. */
  readonly rolls?: unknown;
}

function isAnswered(stored: unknown): stored is Answered {
  return isList(at(stored, 'reply', 'events'));
}

export function CommandScreen({ command, given }: { command: CommandDescription; given: Json }) {
  const table = useTable();
  const [only, ...others] = table.seat.characters;
  const [wantsDice, setRealDice] = useKept<boolean>(
    'real dice',
    false,
    (stored) => typeof stored === 'boolean',
  );
  const realDice = wantsDice && isJudge(table);
  const schema = useMemo(() => formSchema(command, realDice), [command, realDice]);
  const first = { character: others.length === 0 ? only : undefined, ...given };
  const { draft, body, objection, change, spend } = useDraft(command, schema, first);
  const [objected, setObjected] = useState<string>();
  const [isAsking, setAsking] = useState(false);
  const odds = useOdds(command, body);
  const send = useSend(command.name);
  const [answered, setAnswered] = useKept<Answered | undefined>('result', undefined, isAnswered);

  const edit = (next: Json) => {
    if (send.isError) send.reset();
    setObjected(undefined);
    change(next);
  };
  const record = () => {
    setAnswered(undefined);
    send.start(body, (reply) => {
      spend();
      setAnswered({ reply, actor: textAt(body, 'character'), rolls: body.rolls });
    });
  };
  const submit = () => {
    setObjected(objection);
    if (objection !== undefined) return;
    // One that lacks something can only be refused, which says what it lacks.
    if (command.grave && isComplete(schema, body)) setAsking(true);
    else record();
  };
  // A refusal of the same again would read as if the one just sent had failed.
  const isSpent = send.isSuccess && isSame({ ...send.variables, rolls: undefined }, body);
  const { title } = command;
  const rollsNow = command.odds && !realDice && !(command.takesTime && table.settings.pacing === 'clocked');

  return (
    <Page title={title} lead={summaryOf(command, table.ruleset)}>
      <div className="columns">
        <div className="card">
          <Form
            schema={withDiceFor(command, schema, draft)}
            draft={draft}
            onChange={edit}
            onSubmit={submit}
            submit={rollsNow ? 'Roll' : title}
            write={send}
            error={objected ?? send.error}
            chosen={chosenIn(schema, draft, table.live.current())}
            warning={!isSpent && isRefusal(odds?.error) ? odds.error : undefined}
            aside={command.odds && odds?.isSuccess && <Gist schema={command.odds} odds={odds.data} />}
          >
            {isJudge(table) && <RealDiceBox command={command} checked={realDice} onChange={setRealDice} />}
          </Form>
          {isAsking && (
            <Confirmation command={command} body={body} onConfirm={record} onClose={() => setAsking(false)} />
          )}
        </div>
        <div className="stack">
          {answered?.rolls !== undefined && (
            <UnusedDice
              key={`dice ${answered.reply.commandId}`}
              command={command}
              reply={answered.reply}
              rolls={answered.rolls}
            />
          )}
          {answered && (
            <Outcome
              key={answered.reply.commandId}
              command={command}
              reply={answered.reply}
              actor={answered.actor}
              onUndone={send.reset}
            />
          )}
          {command.odds && (
            <Card title="Odds">
              <Odds schema={command.odds} reading={odds} />
            </Card>
          )}
        </div>
      </div>
    </Page>
  );
}
