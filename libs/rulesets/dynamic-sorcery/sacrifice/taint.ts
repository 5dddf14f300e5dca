import {
  counted,
  defineEvent,
  idOf,
  Modifier,
  on,
  oneOf,
  type Reducer,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { withFailedCheck } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { rollCheck, testOf, type Test } from '../effects/checks.js';
import { Character, isCorrupted } from '../sheet/character.js';

export const DonorSeized = defineEvent(
  'DonorSeized',
  'The character set its Spellcraft against an unwilling donor, whose save follows.',
  {
    donor: idOf(Character),
    modifiers: Type.Array(Modifier),
    roll: Type.Integer(),
    total: Type.Integer(),
    resisted: Type.Optional(Type.Boolean()),
  },
  {
    shownTo: { owner: ['donor', 'modifiers', 'roll', 'total', 'resisted'] },
    tell: ({ donor, total, resisted }, words) =>
      `${words.subject} reached for the life force of ${words.name(Character, donor)}, with ${total}${resisted ? ', and was resisted' : ''}.`,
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

export const seizing = (donor: string) => `seizing ${donor}`;

export const taintReducers: Reducer<Character>[] = [
  on(DonorSeized, (character, { donor, resisted }, time) =>
    resisted ? withFailedCheck(character, seizing(donor), time) : character,
  ),
  on(CorruptionGained, (character, { total }) => ({ ...character, corruption: total })),
  on(DonorKilled, (character, { victims, obsessed }) => ({ ...character, victims, obsessed })),
];

export function corrupt({ id, corruption }: Character, world: RuleContext): void {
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
export function obsessionTest(killer: Character, rules: WorldRules): Test {
  return testOf(killer, 'will', 10 + killer.victims + 1, rules);
}

export function countVictim(killer: Character, world: RuleContext): void {
  const obsessed =
    killer.obsessed || !rollCheck(killer.id, obsessionTest(killer, world.rules), world, 'urge').passed;
  world.record(Character, killer.id, DonorKilled({ victims: killer.victims + 1, obsessed }));
}
