import { Type } from '@sinclair/typebox';
import { ERASED } from '../free-text.js';
import { Field } from '../input/body.js';
import { id, prose } from '../input/scalars.js';
import { CHARACTER, type Entity } from '../kind.js';
import { on, type Aggregate } from '../model/aggregate.js';
import { decidesAtOnce, defineCommand, IdResult, type Command, type RuleCommand } from '../model/command.js';
import { defineEvent } from '../model/event.js';
import { Refusal } from '../refusal.js';
import { idOf } from '../schema.js';
import { AnyCharacter } from './participation.js';
import { retireCharacter } from './retire-character.js';

export const ERASE_CHARACTER = 'EraseCharacter';

const CharacterErased = defineEvent(
  'CharacterErased',
  'Its names, its labels and the free text about it are gone from all earlier events. Drop any copy of them.',
  { name: Type.String({ description: 'What stands for its name from now on' }) },
  { shownTo: { everyone: ['name'] }, tell: () => 'A character was erased.' },
);

export function isErased(state: Entity | undefined): boolean {
  return state !== undefined && 'erased' in state;
}

/** A ruleset's characters, with what an erasure records and shows of them. */
export function erasableAggregate(aggregate: Aggregate): Aggregate {
  const { kind, collection, reducers } = aggregate;
  if (kind.name !== CHARACTER) return aggregate;
  const erased = Type.Optional(
    Type.Literal(true, { description: 'Its names, labels and free text are gone' }),
  );
  return {
    ...aggregate,
    reducers: [
      ...reducers,
      on(CharacterErased, (state: Entity, { name }) => ({ ...state, name, erased: true })),
    ],
    collection: collection && {
      ...collection,
      schema: { ...collection.schema, properties: { ...collection.schema.properties, erased } },
      view: (state, rules) => ({
        ...collection.view(state, rules),
        ...(isErased(state) && { erased: true }),
      }),
    },
  };
}

/** No reference, which would have to exist: a creation that was undone is still in the log. */
const characterId = { ...id, schema: { ...id.schema, ...idOf(AnyCharacter) } };

export class EraseCharacter {
  @Field(characterId) character!: string;
  @Field(prose, 'It is free text about the character, and so is not kept') reason!: string;
}

/** The part of an erasure that a rule decides, and a retcon can decide again. The engine first rewrites the past. */
export function eraseCharacter(commands: readonly RuleCommand[]): Command {
  const plain = retireCharacter();
  const retirement = commands.find(({ name }) => name === plain.name);
  const retire = retirement && decidesAtOnce(retirement) ? retirement : plain;
  return defineCommand({
    name: ERASE_CHARACTER,
    summary:
      'Retires a character, and takes its names, its labels and the free text about it out of everything stored. It is final.',
    presentation: {
      topic: 'Characters',
      keywords: 'delete forget privacy personal data',
      use: 'seldom',
      grave: true,
      headlines: [['Erased', 'plain']],
    },
    role: 'judge',
    body: EraseCharacter,
    result: IdResult,
    decide({ character }, world) {
      const found = world.find(AnyCharacter, character);
      const outcome = found?.retired === false && retire.decide({ character, reason: ERASED }, world);
      // A ruleset may keep a character from retiring, but not from being erased.
      if (outcome instanceof Refusal) plain.decide({ character, reason: ERASED }, world);
      if (found) world.record(AnyCharacter, character, CharacterErased({ name: ERASED }));
      return { id: character };
    },
  });
}
