import { earliest, type Timer } from '@leyline/kernel/public';
import { Character } from '../sheet/character.js';
import { CorruptionEnded, CorruptionProgressed } from './events.js';

export const courseTimer: Timer<Character> = {
  kind: 'corruption',
  due: ({ corruptions, diedAt }) =>
    diedAt === null ? earliest(corruptions.map(({ course }) => course[0]?.startsAt ?? null)) : null,
  fire({ id, corruptions }, world) {
    for (const { number, result, course } of corruptions) {
      for (const { marks } of course.filter(({ startsAt }) => startsAt <= world.now)) {
        const event = marks
          ? CorruptionProgressed({ number, result, cause: 'corruption', marks })
          : CorruptionEnded({ number, result, cause: 'healed' });
        world.record(Character, id, event);
      }
    }
  },
};
