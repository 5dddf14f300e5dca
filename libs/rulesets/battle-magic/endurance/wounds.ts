import {
  because,
  counted,
  defineEvent,
  withArticle,
  on,
  oneOf,
  type RuleContext,
} from '@leyline/kernel/public';
import { isLaid, type Blow } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { endEach } from '../effects/conditions.js';
import { effects } from '../effects/effects.js';
import type { Affliction } from '../sheet/affliction.js';
import { Character, MOST_HIT_POINTS } from '../sheet/character.js';

const CAUSES = ['attack', 'corruption', 'decay', 'spell'] as const;

const DamageTaken = defineEvent(
  'DamageTaken',
  'The character lost hit points.',
  { points: Type.Integer(), cause: oneOf(CAUSES) },
  {
    shownTo: { owner: ['points', 'cause'] },
    tell: ({ points, cause }, { subject }) =>
      `${subject} lost ${counted(points, 'hit point')} to ${cause === 'attack' || cause === 'spell' ? withArticle(cause) : cause}.`,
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

/** The spells that a character bears end with its life. Its own go on as they may. */
export function die(id: string, world: RuleContext): void {
  if (world.get(Character, id).diedAt !== null) return;
  world.record(Character, id, CharacterDied({}));
  endEach(id, effects.borneBy(id, world).filter(isLaid), { ending: 'broken', reason: 'killed' }, world);
}

export function dieOfWounds(character: Character, world: RuleContext): void {
  if (character.damage >= lethalDamage(character)) die(character.id, world);
}

/** Says whether any of a blow came through. The event is recorded either way, for the sake of its dice. */
export function wound(id: string, blow: Blow, cause: (typeof CAUSES)[number], world: RuleContext): boolean {
  const points = effects.damageTaken(id, blow, world);
  dieOfWounds(world.record(Character, id, DamageTaken({ points, cause })), world);
  if (points > 0) effects.endOn(id, 'harmed', world);
  return points > 0;
}
