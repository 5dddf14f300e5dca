import { JUDGE, player } from '@leyline/kernel/testing';
import { Game, RA_RAMSES } from '../tabletop.fixture.js';

export const OCCULTIST = {
  ...RA_RAMSES,
  abilities: { int: 16, wis: 16 },
  implements: { chthonic: 5 },
  repertoire: ['fear', 'animate dead', 'counterspell', 'phoenix aura', 'conjure imp'],
};

export const STATUETTE = {
  name: 'an alabaster eagle',
  tradition: 'theurgical',
  spell: 'phoenix aura',
  kind: 'rechargeable',
};
export const HIS_PLAYER = player('ra-ramses');

const item = 'item-1';

/** The least that each of the players' commands takes, besides `character`. */
export const CRAFTS_BODIES: Record<string, object> = {
  CreateTrinket: { spell: 'animate dead' },
  UseTrinket: { spell: 'animate dead' },
  RechargeTrinket: { item },
  IdentifyItem: { item },
  SalvageTrinket: { item },
  CreateTalisman: { bonus: 1, types: ['death'] },
  StoreComponents: { item },
  GiveItem: { item, to: 'ra-ramses' },
  AcceptGifts: { from: ['ra-ramses'] },
  LoseItem: { item },
};

/** A world in which Ra-Ramses acts, unless a body names another. */
export class Workbench extends Game {
  constructor(sheet: object = {}, choices: object = {}) {
    super(choices);
    this.with({ ...OCCULTIST, ...sheet });
  }

  does(name: string, body: object = {}, caller = JUDGE): any {
    return this.send(name, { character: 'ra-ramses', ...body }, caller).result;
  }

  cannot(name: string, body: object, caller = JUDGE): string {
    return this.refusal(name, { character: 'ra-ramses', ...body }, caller).code;
  }

  weighs(name: string, body: object = {}, caller = JUDGE): any {
    return this.odds(name, { character: 'ra-ramses', ...body }, caller);
  }

  /** Makes a trinket without mishap or taint, and returns its id. */
  store(spell: string, more: object = {}): string {
    return this.does('CreateTrinket', { spell, rolls: { ceremony: [20], corruption: [10] }, ...more }).item
      .id;
  }

  find(found: object): string {
    return this.does('PlaceItem', found).item.id;
  }

  get his(): any {
    return this.sheet('ra-ramses', HIS_PLAYER);
  }
}
