import { counted, DAY, defineEvent, nullable, on, oneOf, type Scene, type Timer } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { abilitiesOf, Character } from '../characters/character.js';
import { BattleOptions } from '../options.js';
import { beginCondition } from './conditions.js';

export const COMA_BELOW = 3;

const ConSpent = defineEvent(
  'ConSpent',
  'A battle spell took its toll.',
  { points: Type.Integer(), cause: oneOf(['battle-magic']), recoversAt: nullable(Type.Integer()) },
  {
    shownTo: { owner: ['points', 'cause', 'recoversAt'] },
    tell: ({ points }, { subject }) => `${subject} spent ${counted(points, 'point')} of CON.`,
    tally: ({ points }) => ({ conSpent: points }),
  },
);

const ConRecovered = defineEvent(
  'ConRecovered',
  'Spent CON returned.',
  { points: Type.Integer(), cause: oneOf(['recovery', 'judge']), recoversAt: nullable(Type.Integer()) },
  {
    shownTo: { owner: ['points', 'cause', 'recoversAt'] },
    tell: ({ points }, { subject }) => `${subject} recovered ${counted(points, 'point')} of CON.`,
    tally: ({ points }) => ({ conRecovered: points }),
  },
);

export const conReducers = [
  on(ConSpent, (character: Character, { points, recoversAt }) => ({
    ...character,
    conSpent: character.conSpent + points,
    conRecoversAt: recoversAt,
  })),
  on(ConRecovered, (character: Character, { points, recoversAt }) => ({
    ...character,
    conSpent: character.conSpent - points,
    conRecoversAt: recoversAt,
  })),
];

/** Whatever lowers CON calls this, with the character as it was before. */
export function faintIfWeakened(before: Character, world: Scene): void {
  const { id } = before;
  const { con } = abilitiesOf(world.get(Character, id));
  if (con >= COMA_BELOW || con >= abilitiesOf(before).con) return;
  beginCondition(id, 'comatose', world.now + world.rollTotal(Character, id, 'coma', 2, 6) * DAY, world);
}

export function spendCon(id: string, points: number, world: Scene): void {
  const before = world.get(Character, id);
  const recovers = world.rules.options(BattleOptions).conRecoveryPerDay > 0;
  const recoversAt = recovers ? (before.conRecoversAt ?? world.now + DAY) : null;
  world.record(Character, id, ConSpent({ points, cause: 'battle-magic', recoversAt }));
  faintIfWeakened(before, world);
}

export function recoverCon(
  { id, conSpent, conRecoversAt }: Character,
  most: number,
  cause: 'recovery' | 'judge',
  world: Scene,
): void {
  const points = Math.min(most, conSpent);
  const next = cause === 'recovery' ? world.now + DAY : conRecoversAt;
  world.record(Character, id, ConRecovered({ points, cause, recoversAt: points < conSpent ? next : null }));
}

export const conTimer: Timer<Character> = {
  kind: 'con',
  due: ({ conRecoversAt }) => conRecoversAt,
  fire: (character, world) =>
    recoverCon(character, world.rules.options(BattleOptions).conRecoveryPerDay, 'recovery', world),
};
