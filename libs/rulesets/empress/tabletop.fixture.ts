import { JUDGE, Tabletop } from '@leyline/kernel/testing';
import { Character } from './characters/character.js';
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
export class Game extends Tabletop {
  constructor(choices: object = {}) {
    super(empress, choices);
  }

  with(...sheets: object[]): this {
    for (const sheet of sheets) this.send('CreateCharacter', sheet);
    return this;
  }

  act(command: string, character: string, more: object = {}, caller = JUDGE): any {
    return this.send(command, { character, ...more }, caller).result;
  }

  refused(command: string, character: string, more: object = {}, caller = JUDGE): string {
    return this.refusal(command, { character, ...more }, caller).code;
  }

  cast(character: string, spell: string, more: object = {}, caller = JUDGE): any {
    return this.act('CastSpell', character, { spell, ...more }, caller);
  }

  update(character: string, changes: object): void {
    this.act('UpdateCharacter', character, { reason: 'The Judge says so', ...changes });
  }

  sheet(id: string, caller = JUDGE): any {
    return this.view(Character, id, caller);
  }

  /** The spells that a character bears. */
  under(id: string): string[] {
    return this.sheet(id).effects.map(({ spell }: any) => spell);
  }

  recorded(type: string): any[] {
    return this.log.filter((event) => event.type === type).map(({ data }) => data);
  }

  /** The average of something over many tries of one command. */
  mean(command: string, body: object, of: (result: any) => number | boolean, tries = 600): number {
    return this.trials(command, body, tries).reduce((sum, result) => sum + Number(of(result)), 0) / tries;
  }
}
