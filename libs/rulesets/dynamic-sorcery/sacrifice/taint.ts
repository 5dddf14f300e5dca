import {
  counted,
  defineEvent,
  idOf,
  Modifier,
  on,
  oneOf,
  type Reducer,
  type Scene,
  type WorldRules,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { rollCheck, save, type Test } from '../characters/checks.js';
import { SorceryOptions } from '../options.js';

export const DonorSeized = defineEvent(
  'DonorSeized',
  'The character set its Spellcraft against an unwilling donor, whose save follows.',
  { donor: idOf(Character), modifiers: Type.Array(Modifier), roll: Type.Integer(), total: Type.Integer() },
  {
    shownTo: { owner: ['donor', 'modifiers', 'roll', 'total'] },
    tell: ({ donor, total }, words) =>
      `${words.subject} reached for the life force of ${words.name(Character, donor)}, with ${total}.`,
  },
);

const CorruptionGained = defineEvent(
  'CorruptionGained',
  'The character drew on an unwilling, sentient donor.',
  { total: Type.Integer(), corrupted: Type.Boolean(), cause: oneOf(['unwilling-donor']) },
  {
    shownTo: { owner: ['total', 'corrupted', 'cause'] },
    tell: ({ total, corrupted }, { subject }) =>
      `${subject} had preyed on the unwilling ${counted(total, 'time')}${corrupted ? ', and registered as Evil' : ''}.`,
  },
);

const DonorKilled = defineEvent(
  'DonorKilled',
  'The character drained a sentient donor to death.',
  { victims: Type.Integer(), obsessed: Type.Boolean() },
  {
    shownTo: { owner: ['victims', 'obsessed'] },
    tell: ({ victims, obsessed }, { subject }) =>
      `${subject} had killed ${counted(victims, 'donor')}, and ${obsessed ? 'was obsessed with it' : 'resisted the urge for more'}.`,
  },
);

export const taintReducers: Reducer<Character>[] = [
  on(DonorSeized),
  on(CorruptionGained, (character, { total }) => ({ ...character, corruption: total })),
  on(DonorKilled, (character, { victims, obsessed }) => ({ ...character, victims, obsessed })),
];

export function isCorrupted({ corruption }: Pick<Character, 'corruption'>, rules: WorldRules): boolean {
  return corruption >= rules.options(SorceryOptions).corruptedAt;
}

export function corrupt({ id, corruption }: Character, world: Scene): void {
  const total = corruption + 1;
  world.record(
    Character,
    id,
    CorruptionGained({
      total,
      corrupted: isCorrupted({ corruption: total }, world.rules),
      cause: 'unwilling-donor',
    }),
  );
}

/** For the next killing, which itself counts among the victims. */
export function obsessionTest(killer: Character): Test {
  return save(killer, 'will', 10 + killer.victims + 1);
}

export function countVictim(killer: Character, world: Scene): void {
  const obsessed = killer.obsessed || !rollCheck(killer.id, obsessionTest(killer), world, 'urge').passed;
  world.record(Character, killer.id, DonorKilled({ victims: killer.victims + 1, obsessed }));
}
