import {
  asPatch,
  because,
  CHARACTER,
  defineCommand,
  defineEvent,
  field,
  IdResult,
  kind,
  NameAndId,
  on,
  optional,
  Refusal,
  startsWith,
  Type,
  withDefault,
  withFields,
  type Participant,
} from 'leyline/kernel';

/** A state is plain JSON, and is never changed in place. */
export interface Character extends Participant {
  readonly level: number;
  readonly wax: number;
  /** When its candle goes out, in seconds of game time. */
  readonly litUntil: number | null;
}

export const Character = kind<Character>(CHARACTER);

const LEVEL = field.integer(1, 20);

const CharacterCreated = defineEvent(
  'CharacterCreated',
  'A character entered play.',
  { name: Type.String(), level: Type.Integer(), wax: Type.Integer() },
  {
    // A field that is not named here is the Judge's alone.
    shownTo: { everyone: ['name', 'level'], owner: ['wax'] },
    tell: ({ name, level }) => `${name} entered play at level ${level}.`,
  },
);

const CharacterUpdated = defineEvent(
  'CharacterUpdated',
  'The Judge changed a sheet.',
  { name: Type.String(), level: Type.Integer(), reason: Type.String() },
  {
    shownTo: { everyone: ['name', 'level'] },
    tell: ({ name, level, reason }) => `${name} is now of level ${level}${because(reason)}.`,
  },
);

/** Its fields are the columns of the roster. */
export const createCharacter = defineCommand({
  name: 'CreateCharacter',
  summary: 'Brings a character into play.',
  role: 'judge',
  body: withFields(NameAndId, {
    level: withDefault(1, LEVEL),
    wax: withDefault(10, field.integer(0, 1000), 'In ounces'),
  }),
  result: IdResult,
  decide({ id: chosen, name, level, wax }, world) {
    const id = world.newId(Character, { id: chosen, name });
    if (id instanceof Refusal) return id;
    world.record(Character, id, CharacterCreated({ name, level, wax }));
    return { id };
  },
});

export const updateCharacter = defineCommand({
  name: 'UpdateCharacter',
  summary: 'Changes a sheet.',
  role: 'judge',
  body: asPatch(
    withFields({
      character: field.ref(Character),
      name: optional(field.name),
      level: optional(LEVEL),
      reason: field.prose,
    }),
  ),
  result: IdResult,
  decide(command, world) {
    const before = world.get(Character, command.character);
    const { name = before.name, level = before.level, reason } = command;
    world.record(Character, before.id, CharacterUpdated({ name, level, reason }));
    return { id: before.id };
  },
});

export const sheetReducers = [
  startsWith(CharacterCreated, (id, { name, level, wax }): Character => {
    return { id, name, level, wax, litUntil: null, activity: null, retired: false };
  }),
  on(CharacterUpdated, (character: Character, { name, level }) => ({ ...character, name, level })),
];
