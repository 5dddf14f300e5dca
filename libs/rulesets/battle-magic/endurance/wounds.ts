import { because, abandonActivity, counted, defineEvent, on, oneOf, type Scene } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character, MOST_HIT_POINTS } from '../characters/character.js';
import type { Affliction } from '../corruption/affliction.js';
import { disturb } from '../effects/phases.js';

const CAUSES = ['attack', 'corruption', 'decay'] as const;

const DamageTaken = defineEvent(
  'DamageTaken',
  'The character lost hit points.',
  { points: Type.Integer(), cause: oneOf(CAUSES) },
  {
    shownTo: { owner: ['points', 'cause'] },
    tell: ({ points, cause }, { subject }) => `${subject} lost ${counted(points, 'hit point')} to ${cause}.`,
    tally: ({ points }) => ({ damageTaken: points }),
  },
);

export const DamageHealed = defineEvent(
  'DamageHealed',
  'The character regained hit points.',
  { points: Type.Integer(), cause: oneOf(['healing', 'magical-healing', 'revival']) },
  {
    shownTo: { owner: ['points', 'cause'] },
    tell: ({ points }, { subject }) => `${subject} regained ${counted(points, 'hit point')}.`,
  },
);

const CharacterDied = defineEvent(
  'CharacterDied',
  'The character is dead, and its corruptions stand still.',
  {},
  {
    shownTo: { owner: [] },
    tell: (_, { subject }) => `${subject} died.`,
    tally: () => ({ deaths: 1 }),
  },
);

export const CharacterRaised = defineEvent(
  'CharacterRaised',
  'The character lives again, and its corruptions go on from where they stood.',
  { reason: Type.String() },
  {
    shownTo: { owner: [] },
    tell: ({ reason }, { subject }) => `${subject} was raised from the dead${because(reason)}.`,
  },
);

function postponed(affliction: Affliction, by: number): Affliction {
  const { course, decaysAt } = affliction;
  return {
    ...affliction,
    course: course.map((stage) => ({ ...stage, startsAt: stage.startsAt + by })),
    decaysAt: decaysAt === null ? null : decaysAt + by,
  };
}

export const woundReducers = [
  on(DamageTaken, (character: Character, { points }) => ({
    ...character,
    damage: character.damage + points,
  })),
  on(DamageHealed, (character: Character, { points }) => ({
    ...character,
    damage: character.damage - points,
  })),
  on(CharacterDied, (character: Character, _, time) => ({ ...character, diedAt: time })),
  on(CharacterRaised, (character: Character, _, time) => ({
    ...character,
    diedAt: null,
    // A second more, since a stage may have been due at the very moment of death.
    corruptions: character.corruptions.map((each) => postponed(each, time - (character.diedAt ?? time) + 1)),
  })),
];

/** Without hit points on the sheet, the most that a sheet could have: decay must end some day. */
export function lethalDamage({ hitPoints }: Character): number {
  return hitPoints ?? MOST_HIT_POINTS;
}

export function die(id: string, world: Scene): void {
  if (world.get(Character, id).diedAt !== null) return;
  world.record(Character, id, CharacterDied({}));
  abandonActivity(id, world);
  disturb(id, 'killed', world);
}

export function dieOfWounds(character: Character, world: Scene): void {
  if (character.damage >= lethalDamage(character)) die(character.id, world);
}

export function wound(id: string, points: number, cause: (typeof CAUSES)[number], world: Scene): void {
  dieOfWounds(world.record(Character, id, DamageTaken({ points, cause })), world);
}
