import { BALBUS, BALDUR, Game } from '../tabletop.fixture.js';

const CLEANSING = ['bless', 'bane', 'dispel evil'];

export const PRIEST = {
  ...BALBUS,
  name: 'Priest',
  level: 9,
  implements: { liturgical: 5 },
  repertoire: CLEANSING,
};
export const MAGE = { ...BALDUR, name: 'Mage', level: 11, repertoire: CLEANSING };

const FIRE_SPELLS = ['kindle flame', 'burning sparks', 'glitterdust', 'weave fire', 'boil blood', 'inferno'];
export const ARCHMAGE = {
  ...BALDUR,
  name: 'Archmage',
  level: 14,
  alignment: 'lawful',
  repertoire: [...FIRE_SPELLS, 'lair of power'],
};

/** A world with one place, `site`. */
export class Site extends Game {
  constructor(place: object = {}, choices: object = {}) {
    super(choices);
    this.send('CreatePlace', { name: 'Site', area: 2500, ...place });
  }

  at(name: string, body: object = {}): any {
    return this.send(name, { place: 'site', ...body }).result;
  }

  refusalAt(name: string, body: object = {}): string {
    return this.refusal(name, { place: 'site', ...body }).code;
  }

  housing(...sheets: { name: string }[]): this {
    for (const sheet of sheets) this.with(sheet).reside(sheet.name.toLowerCase(), 'site');
    return this;
  }

  altar(alignment: string, value = 2500): this {
    this.at('ErectAltar', { alignment, value });
    return this;
  }

  /** As many as there are square feet, so that the first yearly roll is sure. */
  swayedBy(presence: 'dead' | 'creatures'): this {
    const { area } = this.site;
    if (presence === 'dead') this.at('InterDead', { count: area });
    else this.at('SettleCreatures', { hitDice: area });
    this.advance({ years: 1 });
    return this;
  }

  get site(): any {
    return this.place('site');
  }
}

export const byFiat = (source: string, rank: string, more: object = {}, choices: object = {}) =>
  new Site({ power: { source, rank }, ...more }, choices);
