import {
  byUse,
  hintsOf,
  type Calendar,
  type CommandDescription,
  type Json,
  type Schema,
} from '@leyline/client';
import { useState } from 'react';
import { controlFor } from '../forms/draft.js';
import { issuesIn } from '../forms/issues.js';
import { useLabelling } from '../forms/use-suggestions.js';
import { Failure } from '../parts/states.js';
import { at, isRecord } from '../schema/json.js';
import { fieldOf, fieldsOf, REFERS_TO } from '../schema/shapes.js';
import { counted } from '../schema/words.js';
import { Value } from '../sheets/value.js';
import { spanInWords } from '../world/calendar.js';
import { collectionOf, commandNamed, useTable, type Table } from '../world/table.js';
import { ActForm } from './act-form.js';
import { inFormWords } from './amendment-form.js';
import { summaryOf } from './form-schema.js';

/** These act on the log, the seed or the pace of the clock. Neither a correction nor a forecast can play one. */
const OUTSIDE_THE_STORY = [
  'UndoCommand',
  'Retcon',
  'EraseCharacter',
  'RevealSeed',
  'SetClock',
  'CancelAdvance',
];
const MOST_IN_BRIEF = 4;

export interface Act {
  readonly command: string;
  readonly body: Json;
}

export function isOfTheStory(command: string): boolean {
  return !OUTSIDE_THE_STORY.includes(command);
}

export function readAct(stored: unknown): Act | undefined {
  const [command, body] = [at(stored, 'command'), at(stored, 'body')];
  return typeof command === 'string' && isRecord(body) ? { command, body } : undefined;
}

function spoken(field: Schema, value: unknown, calendar: Calendar): unknown {
  if (controlFor(field) !== 'span') return value;
  if (typeof value === 'number') return spanInWords(value, calendar);
  if (!isRecord(value)) return value;
  const parts = Object.entries(value).map(([unit, amount]) =>
    unit === 'seconds' ? spanInWords(Number(amount), calendar) : counted(Number(amount), unit.slice(0, -1)),
  );
  return parts.join(', ');
}

/** That of its form. The journal also has commands that are not the ruleset's, and have none. */
export function schemaOfAct(table: Table, name: string): Schema {
  const command = commandNamed(table, name);
  return command ? inFormWords(command, table.ruleset).schema : {};
}

function legible(table: Table, command: string, body: unknown): Json {
  const fields = fieldsOf(schemaOfAct(table, command)).filter(([key, field]) => {
    const kind = field[REFERS_TO];
    if (!isOfTheStory(command)) return key === 'reason';
    return kind === undefined ? hintsOf(field).shown !== false : collectionOf(table, kind) !== undefined;
  });
  const entries = fields.map(
    ([key, field]) => [key, spoken(field, at(body, key), table.settings.calendar)] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Gives the fields of a body that mean something to a person, in the order and the words of its form. */
export function useLegible(command: string): (body: unknown) => Json {
  const table = useTable();
  const labelled = useLabelling();
  return (body) => labelled(schemaOfAct(table, command), legible(table, command, body));
}

/** Enough of a command's body to tell it from others. */
export function ActInBrief({ command, body }: { command: string; body: unknown }) {
  const schema = schemaOfAct(useTable(), command);
  const rank = ([key, value]: [string, unknown]) =>
    typeof value === 'object' ? 2 : schema.required?.includes(key) ? 0 : 1;
  const fields = Object.entries(useLegible(command)(body))
    .filter(([key]) => key !== 'id')
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_IN_BRIEF);
  if (fields.length === 0) return null;
  const properties = Object.fromEntries(fields.map(([key]) => [key, fieldOf(schema, key)]));
  return <Value schema={{ type: 'object', properties }} value={Object.fromEntries(fields)} />;
}

/** What an act has met, away from its form. */
export function ActRefusal({ command, refusal }: { command: string; refusal: unknown }) {
  const issues = issuesIn(refusal, schemaOfAct(useTable(), command));
  return <Failure error={issues.map(({ message }) => message).join(' ') || undefined} />;
}

interface ActChooserProps {
  readonly act?: Act;
  /** What the form of a newly chosen command begins with. */
  readonly first?: (command: CommandDescription) => Json;
  readonly submit: string;
  readonly onSubmit: (act: Act) => void;
  readonly refusal?: unknown;
}

/** Any command of the story, and then its form. */
export function ActChooser({ act, first, submit, onSubmit, refusal }: ActChooserProps) {
  const table = useTable();
  const [chosen, choose] = useState(act);
  const command = commandNamed(table, chosen?.command ?? '');
  const offered = table.ruleset.commands.filter(({ name }) => isOfTheStory(name)).sort(byUse);
  const topics = table.ruleset.topics.filter((topic) => offered.some((each) => each.topic === topic));
  const pick = (name: string) => {
    const picked = commandNamed(table, name);
    choose(picked && { command: name, body: first?.(picked) ?? {} });
  };
  return (
    <>
      <div className="field">
        <label htmlFor="act">Act</label>
        <select id="act" value={command?.name ?? ''} onChange={({ target }) => pick(target.value)}>
          <option value="">Choose…</option>
          {topics.map((topic) => (
            <optgroup key={topic} label={topic}>
              {offered.map(
                (each) =>
                  each.topic === topic && (
                    <option key={each.name} value={each.name}>
                      {each.title}
                    </option>
                  ),
              )}
            </optgroup>
          ))}
        </select>
        {command && <p className="hint">{summaryOf(command, table.ruleset)}</p>}
      </div>
      {command && chosen && (
        <ActForm
          key={command.name}
          command={command}
          body={chosen.body}
          submit={submit}
          onSubmit={(body) => onSubmit({ command: command.name, body })}
          refusal={command.name === act?.command ? refusal : undefined}
        />
      )}
    </>
  );
}
