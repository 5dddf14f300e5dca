import { hinted, idOf, objectShowing, term } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Spell } from '../spells/spell.js';

export const BySpellLevel = hinted(Type.Array(Type.Integer(), { description: 'By spell level, from 0' }), {
  numbered: { by: 'Level', from: 0 },
});

export const Study = objectShowing(['mood', 'moods', 'slotsSpent'], {
  mood: term({ description: 'What each spell needs, unless `moods` has it' }),
  moods: Type.Array(objectShowing(['spell', 'mood'], { spell: idOf(Spell), mood: term() })),
  slotsSpent: BySpellLevel,
});
export type Study = Static<typeof Study>;

/** What an arcanist has beside the spellbook itself. */
export interface Arcana {
  readonly spellLevels: number;
  readonly reservedLevels: number;
  /** For each arcanist level, the Charisma bonus that its pages have been dictated for. */
  readonly charismaBonuses: number[];
  /** The Charisma bonus, without effects, with which the book was begun. */
  readonly firstBonus: number;
  /** Unspent spell levels that went with a lapsed Charisma bonus. */
  readonly withheldLevels: number;
  /** Has rested since the last study. */
  readonly rested: boolean;
  readonly mood: string | null;
  readonly study: Study | null;
}

export const UNSCHOOLED: Arcana = {
  spellLevels: 0,
  reservedLevels: 0,
  charismaBonuses: [],
  firstBonus: 0,
  withheldLevels: 0,
  rested: true,
  mood: null,
  study: null,
};
