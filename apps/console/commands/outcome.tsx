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
import { THROW_FIELDS } from './throw.js';
import { toneOf } from './tone.js';
import { useFate } from './use-fate.js';

const MOST_DICE = 30;
/** For a command whose result has no outcome, or that no longer has a result. */
const VERDICTS = {
  stands: 'Done',
  finished: 'Finished',
  interrupted: 'Interrupted',
  abandoned: 'Abandoned',
  undone: 'Undone',
  replaced: 'Changed by a correction of the past',
};

function Dice({ events }: Pick<Reply, 'events'>) {
  const dice = events.flatMap(({ data }) => listAt(data, 'dice')).slice(0, MOST_DICE);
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

export function Outcome({ command, reply, actor, onUndone }: OutcomeProps) {
  const table = useTable();
  const headline = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    headline.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  const { commandId } = reply;
  const [first] = reply.events;
  const fate = useFate(command, reply);
  const { state, result, events } = fate.data ?? { ...reply, state: 'stands' };
  const isWithdrawn = state === 'undone' || state === 'replaced';
  const outcome = textAt(result, 'outcome');
  const [kind = '', id = ''] = actor === undefined ? (first?.stream.split('/') ?? []) : ['character', actor];
  const undo = isJudge(table) && first && !isWithdrawn && (
    <UndoButton commandId={commandId} what={inWords(command.name).toLowerCase()} onUndone={onUndone} />
  );

  return (
    <Card title="Result" actions={undo}>
      <p ref={headline} className={`verdict ${toneOf(outcome ?? state)}`} role="status">
        {outcome === 'pending' ? 'Under way' : outcome ? inWords(outcome) : VERDICTS[state]}
      </p>
      {!isWithdrawn && <Dice events={events} />}
      <ul className="sentences">
        {fate.data?.events.map(({ position, sentence }) => (
          <li key={position}>{isWithdrawn ? <del>{sentence}</del> : sentence}</li>
        ))}
      </ul>
      <Failure error={fate.error} retry={fate.refetch} />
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
