import type { CommandDescription, Json, Reply, Schema } from '@leyline/client';
import { useEffect, useRef } from 'react';
import { UndoButton } from '../history/undo.js';
import { Card } from '../parts/page.js';
import { Failure } from '../parts/states.js';
import { at, listAt, numberAt, textAt } from '../schema/json.js';
import { narrowed, REFERS_TO } from '../schema/shapes.js';
import { inWords } from '../schema/words.js';
import { Reference } from '../sheets/reference.js';
import { Sheet } from '../sheets/sheet.js';
import { collectionOf, isJudge, useTable } from '../world/table.js';
import { THROW_FIELDS } from './throw.js';
import { asReplied, useFate } from './use-fate.js';

const MOST_DICE = 30;
const NOT_FOR_READERS = ['outcome', 'id', 'activityId', 'roll', ...THROW_FIELDS];
/** What is told of an act that takes time, though the schema of its result may lack it. */
const OF_TIMED_ACTS: Record<string, Schema> = {
  spell: { type: 'string', [REFERS_TO]: 'spell' },
  completesAt: { type: 'integer', 'x-unit': 'moment', 'x-title': 'Ends' },
};

function Dice({ command, events }: Pick<Reply, 'events'> & { command: CommandDescription }) {
  const dice = events.flatMap(({ data }) => listAt(data, 'dice')).slice(0, MOST_DICE);
  if (dice.length === 0) return null;
  const titleOf = (purpose = '') =>
    command.dice.find((each) => each.purpose === purpose)?.title ?? inWords(purpose);
  return (
    <ul className="dice" aria-label="Dice">
      {dice.map((die, index) => (
        <li key={index}>
          <strong>{numberAt(die, 'face')}</strong>
          {titleOf(textAt(die, 'purpose'))}, d{numberAt(die, 'sides')}
          {at(die, 'given') === true && ', real'}
        </li>
      ))}
    </ul>
  );
}

/** The leading fields that fit on a line, which stand under the headline. The others would push the story out of sight. */
function briefLeads({ leads, result: declared }: CommandDescription, result: Json) {
  const wanted = ['spell', ...(result.outcome === 'pending' ? ['completesAt'] : leads)];
  const keys = wanted.filter((key) => typeof result[key] !== 'object');
  const { properties } = narrowed(declared, result);
  return {
    leads: keys,
    schema: { properties: { ...OF_TIMED_ACTS, ...properties } },
    value: Object.fromEntries(keys.map((key) => [key, result[key]])),
  };
}

interface OutcomeProps {
  readonly command: CommandDescription;
  readonly reply: Reply;
  readonly actor?: string;
  readonly onUndone: () => void;
}

export function Outcome({ command, reply, actor, onUndone }: OutcomeProps) {
  const table = useTable();
  const heading = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    heading.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  const { commandId } = reply;
  const [first] = reply.events;
  const fate = useFate(command, reply);
  const { headline, result, events, isWithdrawn } = fate.data ?? asReplied(command, reply);
  const leading = briefLeads(command, result);
  const [kind = '', id = ''] = actor === undefined ? (first?.stream.split('/') ?? []) : ['character', actor];
  const undo = isJudge(table) && first && !isWithdrawn && (
    <UndoButton commandId={commandId} what={command.title} onUndone={onUndone} />
  );

  return (
    <Card title="Result" actions={undo}>
      <p ref={heading} className={`verdict ${headline.tone}`} role="status">
        {headline.text}
      </p>
      <Sheet {...leading} brief />
      {!isWithdrawn && <Dice command={command} events={events} />}
      <ul className="sentences">
        {fate.data?.events.map(({ position, sentence }) => (
          <li key={position}>{isWithdrawn ? <del>{sentence}</del> : sentence}</li>
        ))}
      </ul>
      <Failure error={fate.error} retry={fate.refetch} />
      <Sheet
        schema={command.result}
        value={result}
        omit={[...NOT_FOR_READERS, ...leading.leads]}
        leads={command.leads}
        brief
      />
      {collectionOf(table, kind) && (
        <p>
          See <Reference kind={kind} id={id} />
        </p>
      )}
    </Card>
  );
}
