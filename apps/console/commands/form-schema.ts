import {
  hintsOf,
  type CommandDescription,
  type DieDescription,
  type Json,
  type RulesetDescription,
  type Schema,
} from '@leyline/client';
import { valueOf } from '../forms/draft.js';
import { at, isBlank } from '../schema/json.js';
import { fieldOf, fieldsOf, withoutNull } from '../schema/shapes.js';
import { titlesIn } from '../schema/titles.js';
import { worded } from '../schema/words.js';

function facesOf({ sides, count }: DieDescription): string {
  if (count === undefined) return `Each die in turn, up to d${sides}`;
  return count === 1 ? `d${sides}` : `${count}d${sides}: each die by itself`;
}

/** In the order of the throw. */
function diceSchema(
  { dice, schema }: CommandDescription,
  isUnlikely: (die: DieDescription) => boolean,
): Schema {
  const box = (die: DieDescription): [string, Schema] => [
    die.purpose,
    {
      ...fieldOf(fieldOf(schema, 'rolls'), die.purpose),
      title: die.title,
      description: facesOf(die),
      ...(isUnlikely(die) && { 'x-rare': true }),
    },
  ];
  return {
    type: 'object',
    title: 'Real dice',
    description: 'Any that you leave blank are rolled for you.',
    properties: Object.fromEntries(dice.map(box)),
  };
}

/** Of a moment that may be given in seconds or as a date, the date. */
function withoutSeconds(field: Schema): Schema {
  const others = field.anyOf?.filter((each) => each['x-unit'] !== 'moment') ?? [];
  return others.some(({ properties }) => properties) ? withoutNull({ ...field, anyOf: others }) : field;
}

/** A command's body as people give it. */
export function formSchema(command: CommandDescription, realDice: boolean): Schema {
  const fields = fieldsOf(withoutNull(command.schema))
    .filter(([key, field]) => key !== 'rolls' && hintsOf(field).shown !== false)
    .map(([key, field]) => [key, withoutSeconds(field)] as const);
  const rolls = realDice && command.dice.length > 0 && { rolls: diceSchema(command, ({ rare }) => rare) };
  return { ...command.schema, properties: { ...Object.fromEntries(fields), ...rolls } };
}

/** The same form, with the dice folded away that this draft does not call for. */
export function withDiceFor(command: CommandDescription, form: Schema, draft: Json): Schema {
  if (!form.properties?.rolls) return form;
  const isUnlikely = ({ rare, onlyWith }: DieDescription) =>
    rare || (onlyWith !== undefined && isBlank(valueOf(fieldOf(form, onlyWith), at(draft, onlyWith))));
  return { ...form, properties: { ...form.properties, rolls: diceSchema(command, isUnlikely) } };
}

export function summaryOf({ summary, schema }: CommandDescription, ruleset: RulesetDescription): string {
  return worded(summary, titlesIn(schema, ruleset));
}
