import type { CommandDescription, Reply } from '@leyline/client';
import { useEffect, useRef } from 'react';
import { UndoButton } from '../history/undo.js';
import { Card } from '../parts/page.js';
import { Failure } from '../parts/states.js';
import { at, listAt, numberAt, textAt } from '../schema/json.js';
import { inWords } from '../schema/words.js';
import { Reference } from '../sheets/reference.js';
import { Sheet } from '../sheets/sheet.js';
import { collectionOf, isJudge, useTable } from '../world/table.js';
import { useReading } from '../world/use-reading.js';
import { THROW_FIELDS } from './throw.js';
import { toneOf } from './tone.js';

const MOST_TOLD = 30;

function Dice({ events }: Pick<Reply, 'events'>) {
  const dice = events.flatMap(({ data }) => listAt(data, 'dice')).slice(0, MOST_TOLD);
  if (dice.length === 0) return null;
  return (
    <ul className="dice" aria-label="Dice">
      {dice.map((die, index) => (
        <li key={index}>
          <strong>{numberAt(die, 'face')}</strong>
          {inWords(textAt(die, 'purpose') ?? '')}, d{numberAt(die, 'sides')}
          {at(die, 'given') === true && ', real'}
        </li>
      ))}
    </ul>
  );
}

interface OutcomeProps {
  readonly command: CommandDescription;
  readonly reply: Reply;
  readonly actor?: string;
  readonly onUndone: () => void;
}

export function Outcome({ command, reply: { commandId, result, events }, actor, onUndone }: OutcomeProps) {
  const table = useTable();
  const headline = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    headline.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  const [first] = events;
  const told = useReading(
    ['told', commandId],
    (signal) =>
      table.world.history
        .events({ after: (first?.position ?? 1) - 1, limit: MOST_TOLD, sentences: true, signal })
        .page(),
    first !== undefined,
  );
  const outcome = textAt(result, 'outcome') ?? 'done';
  const [kind = '', id = ''] = actor === undefined ? (first?.stream.split('/') ?? []) : ['character', actor];
  const undo = isJudge(table) && first && (
    <UndoButton commandId={commandId} what={inWords(command.name).toLowerCase()} onUndone={onUndone} />
  );

  return (
    <Card title="Result" actions={undo}>
      <p ref={headline} className={`verdict ${toneOf(outcome)}`} role="status">
        {outcome === 'pending' ? 'Under way' : inWords(outcome)}
      </p>
      <Dice events={events} />
      <ul className="sentences">
        {told.data?.items.map(
          (event) => event.commandId === commandId && <li key={event.position}>{event.sentence}</li>,
        )}
      </ul>
      <Failure error={told.error} retry={told.refetch} />
      <Sheet
        schema={command.result}
        value={result}
        omit={['outcome', 'id', 'activityId', 'roll', ...THROW_FIELDS]}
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
