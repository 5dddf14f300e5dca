import {
  counted,
  defineEvent,
  hinted,
  idOf,
  kind,
  objectShowing,
  on,
  quantity,
  type Entity,
} from '@leyline/kernel/public';
import { withEffect } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { Condition, effectFrom } from '../conditions/condition.js';

const DailySave = objectShowing(['thrownAt', 'bonus', 'needed', 'roll'], {
  thrownAt: quantity('moment'),
  bonus: quantity('modifier'),
  needed: hinted(Type.Integer({ description: 'After the bonus' }), { title: 'Needed on the die' }),
  roll: Type.Integer(),
});
export type DailySave = Static<typeof DailySave>;

const saves = Type.Array(DailySave, { description: 'Each day’s since the last bout; only the last fails' });

/** The next bout of one Mad character, whose id it shares. Only the Judge reads its stream. */
export interface Madness extends Entity {
  /** Empty while no bout is coming. */
  readonly saves: readonly DailySave[];
  readonly hours: number;
}

export const Madness = kind<Madness>('madness');

export const MadnessForeseen = defineEvent(
  'MadnessForeseen',
  'The daily saves against madness were rolled ahead, as far as the first that fails.',
  { character: idOf(Character), saves, hours: Type.Integer() },
  {
    tell: ({ character, saves }, words) =>
      `The dice set the next madness of ${words.name(Character, character)} for ${words.date(saves.at(-1)?.thrownAt ?? 0)}.`,
  },
);

export const MadnessAverted = defineEvent(
  'MadnessAverted',
  'The bout that was foreseen will not come.',
  { character: idOf(Character) },
  { tell: ({ character }, words) => `Madness no longer lay ahead of ${words.name(Character, character)}.` },
);

export const MadnessStruck = defineEvent(
  'MadnessStruck',
  'The character failed a daily save, and is the Judge’s until the bout ends.',
  { saves, hours: Type.Integer(), condition: Condition },
  {
    shownTo: { owner: ['saves', 'hours', 'condition', 'dice'] },
    tell: ({ saves, hours }, { subject }) =>
      `${subject} went mad for ${counted(hours, 'hour')}, after ${counted(saves.length - 1, 'save')} made.`,
    tally: ({ hours }) => ({ boutsOfMadness: 1, hoursMad: hours }),
  },
);

export const boutReducers = [
  on(MadnessStruck, (character: Character, bout) => withEffect(character, effectFrom(bout))),
];
