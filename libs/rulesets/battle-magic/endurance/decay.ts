import { DAY, defineEvent, earliest, type RuleContext, type Timer } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { wound } from './wounds.js';

export const DecayDeferred = defineEvent(
  'DecayDeferred',
  'The next loss to decay has a new time: today’s is taken, or magic has staved it off.',
  { number: Type.Integer(), decaysAt: Type.Integer(), staved: Type.Boolean() },
  {
    shownTo: { owner: ['number', 'decaysAt', 'staved'] },
    tell: ({ decaysAt, staved }, words) =>
      staved
        ? `Magic held off the decay of ${words.subject} until ${words.date(decaysAt)}.`
        : `The flesh of ${words.subject} rotted further.`,
  },
);

export const decayTimer: Timer<Character> = {
  kind: 'decay',
  due: ({ corruptions, diedAt }) =>
    diedAt === null ? earliest(corruptions.map(({ decaysAt }) => decaysAt)) : null,
  fire({ id, corruptions }, world) {
    const rotting = corruptions.filter(({ decaysAt }) => decaysAt !== null && decaysAt <= world.now);
    for (const { number } of rotting) {
      world.record(Character, id, DecayDeferred({ number, decaysAt: world.now + DAY, staved: false }));
    }
    const faces = rotting.map(() => world.roll(Character, id, 'decay', 4));
    wound(id, { faces, plus: 0, circumstances: ['decay'] }, 'decay', world);
  },
};

/** Spares the loss that is due within a day, and says whether one was. Healing twice in a day spares no more. */
export function staveOffDecay(id: string, world: RuleContext): boolean {
  const due = world
    .get(Character, id)
    .corruptions.flatMap(({ number, decaysAt }) =>
      decaysAt !== null && decaysAt <= world.now + DAY ? { number, decaysAt: decaysAt + DAY } : [],
    );
  for (const each of due) world.record(Character, id, DecayDeferred({ ...each, staved: true }));
  return due.length > 0;
}
