import { abandonActivity, DAY, earliest, type Scene, type Timer } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { disturb } from '../effects/phases.js';
import { faintIfWeakened } from '../endurance/constitution.js';
import { wound } from '../endurance/wounds.js';
import { CorruptionEnded, CorruptionProgressed, DecayDeferred } from './events.js';

export const courseTimer: Timer<Character> = {
  kind: 'corruption',
  due: ({ corruptions, diedAt }) =>
    diedAt === null ? earliest(corruptions.map(({ course }) => course[0]?.startsAt ?? null)) : null,
  fire(before, world) {
    const { id } = before;
    for (const { number, result, course } of before.corruptions) {
      for (const { marks } of course.filter(({ startsAt }) => startsAt <= world.now)) {
        const event = marks
          ? CorruptionProgressed({ number, result, cause: 'corruption', marks })
          : CorruptionEnded({ number, result, cause: 'healed' });
        world.record(Character, id, event);
        if (marks?.fate !== 'seemingly-dead') continue;
        abandonActivity(id, world);
        disturb(id, 'killed', world);
      }
    }
    faintIfWeakened(before, world);
  },
};

export const decayTimer: Timer<Character> = {
  kind: 'decay',
  due: ({ corruptions, diedAt }) =>
    diedAt === null ? earliest(corruptions.map(({ decaysAt }) => decaysAt)) : null,
  fire({ id, corruptions }, world) {
    const rotting = corruptions.filter(({ decaysAt }) => decaysAt !== null && decaysAt <= world.now);
    for (const { number } of rotting) {
      world.record(Character, id, DecayDeferred({ number, decaysAt: world.now + DAY, staved: false }));
    }
    wound(id, world.rollTotal(Character, id, 'decay', rotting.length, 4), 'decay', world);
  },
};

/** Spares the loss that is due within a day. Healing twice in a day spares no more. */
export function staveOffDecay({ id, corruptions }: Character, world: Scene): void {
  for (const { number, decaysAt } of corruptions) {
    if (decaysAt === null || decaysAt > world.now + DAY) continue;
    world.record(Character, id, DecayDeferred({ number, decaysAt: decaysAt + DAY, staved: true }));
  }
}
