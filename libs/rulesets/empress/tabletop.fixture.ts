import { JUDGE } from '@leyline/kernel/testing';
import { Party } from '../game.fixture.js';
import { empress } from './index.js';
import { BOOK_SPELLS } from './spells/list/index.js';

const EVERY_SPELL = [...BOOK_SPELLS.keys()];

/** Power 7. */
export const SORCERER = {
  name: 'Vex',
  tradition: 'sorcerer',
  level: 5,
  modifiers: { mind: 2, spirit: 0 },
  toughness: 10,
  hitPoints: 20,
  spells: EVERY_SPELL,
};

/** Power 4, and unmarked. */
export const MYSTIC = {
  name: 'Oona',
  tradition: 'mystic',
  level: 3,
  modifiers: { mind: 0, spirit: 1 },
  toughness: 12,
  spells: EVERY_SPELL,
  startingMarks: 'none',
};

export const SOLDIER = { name: 'Bran', tradition: 'none', level: 0, toughness: 14, hitPoints: 10 };

/** An empress world, with shorthand for what most examples do. */
export class Game extends Party {
  constructor(choices: object = {}) {
    super(empress, choices);
  }

  cast(character: string, spell: string, more: object = {}, caller = JUDGE): any {
    return this.act('CastSpell', character, { spell, ...more }, caller);
  }

  /** The spells that a character bears. */
  under(id: string): string[] {
    return this.sheet(id).effects.map(({ spell }: any) => spell);
  }

  /** The average of something over many tries of one command. */
  mean(command: string, body: object, of: (result: any) => number | boolean, tries = 600): number {
    return this.trials(command, body, tries).reduce((sum, result) => sum + Number(of(result)), 0) / tries;
  }
}
