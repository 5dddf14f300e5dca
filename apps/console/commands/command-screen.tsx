import { isRefusal, type CommandDescription, type Json, type Reply, type Schema } from '@leyline/client';
import { useMemo, useState } from 'react';
import { Form } from '../forms/form.js';
import type { Chosen } from '../forms/issues.js';
import { Card, Page } from '../parts/page.js';
import { useKept } from '../session/use-kept.js';
import { useSettled } from '../parts/use-settled.js';
import { at, isList, textAt } from '../schema/json.js';
import { fieldsOf, REFERS_TO, withoutNull } from '../schema/shapes.js';
import { inWords, plain } from '../schema/words.js';
import type { LiveState } from '../world/live.js';
import { isJudge, nameOf, useTable } from '../world/table.js';
import { useCurrentReading } from '../world/use-reading.js';
import { Gist, Odds } from './odds.js';
import { Outcome } from './outcome.js';
import { useDraft } from './use-draft.js';
import { useSend } from './use-send.js';

/** The timekeeper's own field, and the dice, which a Judge asks for. */
export function formSchema({ schema }: CommandDescription, realDice: boolean): Schema {
  const fields = fieldsOf(withoutNull(schema)).filter(
    ([key]) => key !== 'keeps' && (realDice || key !== 'rolls'),
  );
  const titled = fields.map(([key, field]): [string, Schema] => [
    key,
    key === 'rolls'
      ? { ...field, title: 'Real dice', description: 'Any that you leave blank are rolled for you.' }
      : field,
  ]);
  return { ...schema, properties: Object.fromEntries(titled) };
}

/** They follow the form and the world, and are asked for only once the form has all that it needs. */
function useOdds({ name, odds, schema }: CommandDescription, { rolls, ...body }: Json) {
  const { world } = useTable();
  const text = JSON.stringify(body);
  const isSettled = useSettled(text) === text;
  const isReady = odds !== undefined && (schema.required ?? []).every((key) => key in body);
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
}

function isAnswered(stored: unknown): stored is Answered {
  return isList(at(stored, 'reply', 'events'));
}

export function CommandScreen({ command, given }: { command: CommandDescription; given: Json }) {
  const table = useTable();
  const [only, ...others] = table.seat.characters;
  const [realDice, setRealDice] = useKept<boolean>(
    'real dice',
    false,
    (stored) => typeof stored === 'boolean',
  );
  const schema = useMemo(() => formSchema(command, realDice), [command, realDice]);
  const first = { character: others.length === 0 ? only : undefined, ...given };
  const { draft, body, objection, change, spend } = useDraft(command.name, schema, first);
  const [objected, setObjected] = useState<string>();
  const odds = useOdds(command, body);
  const send = useSend(command.name);
  const [answered, setAnswered] = useKept<Answered | undefined>('result', undefined, isAnswered);

  const edit = (next: Json) => {
    if (send.isError) send.reset();
    setObjected(undefined);
    change(next);
  };
  const submit = () => {
    setObjected(objection);
    if (objection !== undefined) return;
    setAnswered(undefined);
    send.start(body, (reply) => {
      spend();
      setAnswered({ reply, actor: textAt(body, 'character') });
    });
  };
  // A refusal of the same again would read as if the one just sent had failed.
  const isSpent =
    send.isSuccess && JSON.stringify({ ...send.variables, rolls: undefined }) === JSON.stringify(body);
  const takesDice = isJudge(table) && command.schema.properties?.rolls !== undefined;
  const diceBox = takesDice && (
    <label className="check">
      <input type="checkbox" checked={realDice} onChange={({ target }) => setRealDice(target.checked)} />
      Enter real dice
    </label>
  );
  const title = inWords(command.name);
  const rollsNow = command.odds && !realDice && !(command.takesTime && table.settings.pacing === 'clocked');

  return (
    <Page title={title} lead={plain(command.summary)}>
      <div className="columns">
        <div className="card">
          <Form
            schema={schema}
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
            {diceBox}
          </Form>
        </div>
        <div className="stack">
          {answered && (
            <Outcome key={answered.reply.commandId} command={command} {...answered} onUndone={send.reset} />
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
