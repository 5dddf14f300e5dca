import {
  counted,
  DAY,
  defineEvent,
  nullable,
  on,
  oneOf,
  type Reaction,
  type RuleContext,
  type Timer,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { beginCondition } from '../effects/conditions.js';
import { abilitiesOf } from '../effects/effects.js';
import { BattleOptions } from '../options.js';
import { Character } from '../sheet/character.js';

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
    tell: ({ points }, { subject }) =>
      points === 0
        ? `The CON of ${subject} began or ceased to return.`
        : `${subject} recovered ${counted(points, 'point')} of CON.`,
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

/** Whatever lowers CON, but for the Judge's own edit of the scores. */
export const fainting: Reaction<Character> = {
  react({ before, after: weakened }, world) {
    const { id, conSpent, corruptions, effects: borne, diedAt } = weakened;
    const isSame =
      conSpent === before.conSpent && corruptions === before.corruptions && borne === before.effects;
    if (isSame || diedAt !== null) return;
    const { con } = abilitiesOf(weakened);
    if (con >= COMA_BELOW || con >= abilitiesOf(before).con) return;
    beginCondition(id, 'comatose', world.now + world.rollTotal(Character, id, 'coma', 2, 6) * DAY, world);
  },
};

function nextRecovery(due: number | null, { now, rules }: RuleContext): number | null {
  if (rules.options(BattleOptions).conRecoveryPerDay === 0) return null;
  return due !== null && due > now ? due : now + DAY;
}

export function spendCon(id: string, points: number, world: RuleContext): void {
  const recoversAt = nextRecovery(world.get(Character, id).conRecoversAt, world);
  world.record(Character, id, ConSpent({ points, cause: 'battle-magic', recoversAt }));
}

export function recoverCon(
  { id, conSpent, conRecoversAt }: Character,
  most: number,
  cause: 'recovery' | 'judge',
  world: RuleContext,
): void {
  const points = Math.min(most, conSpent);
  const next = nextRecovery(conRecoversAt, world);
  world.record(Character, id, ConRecovered({ points, cause, recoversAt: points < conSpent ? next : null }));
}

export const conTimer: Timer<Character> = {
  kind: 'con',
  due: ({ conRecoversAt }) => conRecoversAt,
  fire: (character, world) =>
    recoverCon(character, world.rules.options(BattleOptions).conRecoveryPerDay, 'recovery', world),
};

const STALLED = 'recovery-stalled';

export function recoveryTags({ conSpent, conRecoversAt }: Character): string[] {
  return conSpent > 0 && conRecoversAt === null ? [STALLED] : [];
}

/** For a world that has had no recovery, and is amended to have some. */
export function resumeRecovery(world: RuleContext): void {
  if (nextRecovery(null, world) === null) return;
  for (const character of world.affected(Character, STALLED))
    if (!character.retired) recoverCon(character, 0, 'recovery', world);
}
