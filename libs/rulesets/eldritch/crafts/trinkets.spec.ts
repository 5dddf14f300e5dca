import { describe, expect, it } from '@jest/globals';
import { DAY, range } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { PEASANT } from '../tabletop.fixture.js';
import { CRAFTS_BODIES, HIS_PLAYER, OCCULTIST, STATUETTE, Workbench } from './workbench.fixture.js';

const ASHANTI = { ...OCCULTIST, name: 'Ashanti' };
const CLOCKED = { pacing: 'clocked' };

describe('the book’s examples', () => {
  it('Ra-Ramses stores fear in a silver dagger on 6+, and the mummy wrappings are consumed', () => {
    const game = new Workbench();
    game.does('AcquireComponents', { name: 'mummy wrappings', value: 100, spell: 'fear' });
    const rolls = { ceremony: [11], corruption: [5] };
    expect(
      game.does('CreateTrinket', { spell: 'fear', name: 'a silver dagger', pace: 'methodical', rolls }),
    ).toMatchObject({
      outcome: 'success',
      target: 8,
      needed: 6,
      baseCost: 25,
      cost: 25,
      item: { kind: 'disposable', tradition: 'chthonic', spell: 'fear', charged: true },
    });
    expect(game.his).toMatchObject({ corruption: 0, specialComponents: [{ value: 75 }] });
  });

  it('he uses it in a round with no throw, and it is destroyed', () => {
    const game = new Workbench();
    game.store('fear');
    game.update('ra-ramses', { stigma: 5, implements: {} });
    expect(game.does('UseTrinket', { spell: 'fear' }, HIS_PLAYER)).toMatchObject({
      outcome: 'success',
      duration: 10,
      item: null,
      effect: { spell: 'fear', level: 9 },
    });
    expect(game.his).toMatchObject({ trinkets: [], corruption: 1 });
  });

  it('had he been hurt first, even a rechargeable one would be destroyed to no effect', () => {
    const game = new Workbench();
    game.store('fear', { kind: 'rechargeable' });
    expect(game.does('UseTrinket', { spell: 'fear', interrupted: true })).toMatchObject({
      outcome: 'failure',
      effect: null,
    });
    expect(game.his).toMatchObject({ trinkets: [], corruption: 0, stigma: 0 });
  });

  it.each([
    [10, { known: 'nothing' }],
    [11, { known: 'nature', nature: 'trinket' }],
    [15, { known: 'tradition', nature: 'trinket', tradition: 'theurgical', kind: 'rechargeable' }],
  ])('a %i tells him only so much of the statuette', (roll, learned) => {
    const game = new Workbench();
    const item = game.find(STATUETTE);
    game.does('IdentifyItem', { item, rolls: { identify: [roll] } });
    expect([...game.his.curios, ...game.his.trinkets]).toEqual([
      { id: item, name: STATUETTE.name, ...learned },
    ]);
    expect(JSON.stringify([game.history(HIS_PLAYER), game.story(HIS_PLAYER)])).not.toMatch(
      /"charged"|of Phoenix/,
    );
    for (const command of ['SalvageTrinket', 'RechargeTrinket'])
      expect(game.cannot(command, { item })).toBe('not-identified');
  });

  it('an 18 names its ceremony, and he salvages it for 300 gp toward his own', () => {
    const game = new Workbench();
    const item = game.find(STATUETTE);
    expect(game.does('IdentifyItem', { item, rolls: { identify: [18] } }).item).toMatchObject({
      spell: 'phoenix-aura',
      own: false,
      marketPrice: 600,
    });
    expect(game.cannot('UseTrinket', { spell: 'phoenix aura', item })).toBe('not-own-trinket');
    expect(game.cannot('RechargeTrinket', { item })).toBe('foreign-tradition');
    const { lot } = game.does('SalvageTrinket', { item });
    expect(lot).toMatchObject({ value: 300, spell: 'phoenix-aura' });
    expect(game.cannot('CreateTrinket', { spell: 'fear', components: [lot.id] })).toBe(
      'components-unsuitable',
    );
    expect(
      game.weighs('CreateTrinket', { spell: 'phoenix aura', kind: 'rechargeable' }, HIS_PLAYER),
    ).toMatchObject({ needed: 12, cost: 300 });
  });

  it('were he a theurge, he could recharge it and use it as his own', () => {
    const game = new Workbench({ traditions: ['theurgical'], implements: { theurgical: 5 } });
    const item = game.find(STATUETTE);
    expect(game.does('IdentifyItem', { item, rolls: { identify: [1] } }).item.known).toBe('tradition');
    expect(game.cannot('IdentifyItem', { item }, HIS_PLAYER)).toBe('already-inspected');
    game.does('IdentifyItem', { item, rolls: { identify: [11] } });
    expect(game.does('RechargeTrinket', { item, rolls: { ceremony: [12] } }).item.own).toBe(true);
    expect(game.cannot('RechargeTrinket', { item })).toBe('already-charged');
    expect(game.does('UseTrinket', { spell: 'phoenix aura' }).item.charged).toBe(false);
    expect(game.cannot('UseTrinket', { spell: 'phoenix aura', item })).toBe('trinket-empty');
  });

  it.each([
    [{ theology: 1 }, 11, 'nature'],
    [{ theology: 1 }, 10, 'nothing'],
    [{}, 20, 'nothing'],
  ])('a cutpurse with %j who rolls %i knows its %s', (proficiencies, roll, known) => {
    const game = new Workbench({ proficiencies: { theology: 1 } }).with({ ...PEASANT, proficiencies });
    const { item } = game.does('GiveItem', { item: game.store('fear'), to: 'peasant', taken: true });
    expect(
      game.does('IdentifyItem', { character: 'peasant', item, rolls: { identify: [roll] } }).item.known,
    ).toBe(known);
    expect(
      JSON.stringify([game.history(player('peasant')), game.sheet('peasant', player('peasant'))]),
    ).not.toMatch(/fear|chthonic/);
  });

  it('Alchemy 3 and Knowledge (occult) 2 give +5, and chanting +1', () => {
    const game = new Workbench({
      proficiencies: { Alchemy: 3, 'Knowledge (occult)': 2, 'Performance (chanting)': 1 },
    });
    expect(game.weighs('CreateTrinket', { spell: 'fear' }).needed).toBe(10 - 5 - 1);
    expect(game.weighs('CreateTalisman', { bonus: 1, types: ['death'] }).needed).toBe(7 - 5);
    expect(game.weighs('PerformCeremony', { spell: 'fear' }).needed).toBe(6 - 1);
  });

  it('a craft counts under the name that Foundry VTT gives it', () => {
    const game = new Workbench({ proficiencies: { 'Craft: Smithing': 2 } });
    for (const crafting of [undefined, 'Craft: Smithing', 'Craft (weapon-smithing)'])
      expect(game.weighs('CreateTrinket', { spell: 'fear', crafting }).needed).toBe(10 - 2);
  });

  it('Lucius gains +2 on his scroll and +3 on his crystal', () => {
    const proficiencies = {
      'Art (illumination)': 1,
      'Craft (jewelling)': 2,
      'Knowledge (astrology)': 1,
      Theology: 1,
    };
    const game = new Workbench({ proficiencies });
    const scroll = { spell: 'fear', crafting: 'Art (illumination)', knowledge: 'Knowledge (astrology)' };
    const crystal = { bonus: 1, types: ['death'], crafting: 'Craft (jewelling)', knowledge: 'Theology' };
    expect(game.weighs('CreateTrinket', scroll).needed).toBe(10 - 2);
    expect(game.weighs('CreateTalisman', crystal).needed).toBe(7 - 3);
    expect(game.cannot('CreateTrinket', { spell: 'fear', crafting: 'Alchemy' })).toBe('not-proficient');
  });
});

describe('storing', () => {
  it.each([
    [9, 'failure', 25, 0, 5],
    [1, 'botch', undefined, 25, 4],
  ])('on a %i is a %s', (roll, outcome, left, cost, chthonic) => {
    const game = new Workbench();
    game.does('AcquireComponents', { value: 25, spell: 'fear' });
    expect(
      game.does('CreateTrinket', { spell: 'fear', rolls: { ceremony: [roll], mishap: [20] } }),
    ).toMatchObject({ outcome, cost, item: null });
    expect(game.his).toMatchObject({ stigma: 1, implements: { chthonic } });
    expect(game.his.specialComponents[0]?.value).toBe(left);
  });

  it('takes a player’s own components, or substitutes at -1 a level', () => {
    const game = new Workbench();
    game.does('AcquireComponents', { value: 10 });
    game.does('AcquireComponents', { value: 25, spell: 'fear', tradition: 'runic' });
    expect(game.cannot('CreateTrinket', { spell: 'fear' }, HIS_PLAYER)).toBe('components-lacking');
    expect(game.weighs('CreateTrinket', { spell: 'fear', substitutes: true }, HIS_PLAYER)).toMatchObject({
      needed: 14,
      cost: 25 + 15,
    });
    expect(game.weighs('CreateTrinket', { spell: 'fear', components: ['item-2'] }, HIS_PLAYER)).toMatchObject(
      { needed: 14, cost: 25 },
    );
  });

  it('needs a known ceremony, a worthy object and a maker free of stigma', () => {
    expect(new Workbench().cannot('CreateTrinket', { spell: 'enslave' })).toBe('not-in-repertoire');
    expect(new Workbench().cannot('CreateTrinket', { spell: 'fear', objectValue: 24 })).toBe(
      'object-too-cheap',
    );
    expect(new Workbench({ stigma: 5 }).cannot('CreateTrinket', { spell: 'fear' })).toBe('stigmatized');
  });

  it.each([
    [4, 1],
    [5, 0],
  ])('black magic of level 4 on a %i corrupts the maker by %i, and an assistant by 1', (roll, points) => {
    const game = new Workbench().with(ASHANTI);
    game.store('fear', { assistants: ['ashanti'], rolls: { ceremony: [20], corruption: [roll] } });
    expect([game.his.corruption, game.sheet('ashanti').corruption]).toEqual([points, 1]);
  });

  it('counts against no limit of use, as using does', () => {
    const game = new Workbench();
    range(1, 2).forEach(() => game.store('conjure imp'));
    game.does('UseTrinket', { spell: 'conjure imp' });
    expect(game.cannot('UseTrinket', { spell: 'conjure imp' })).toBe('limit-reached');
    game.advance(DAY);
    expect(game.does('UseTrinket', { spell: 'conjure imp' }).outcome).toBe('success');
  });

  it('has the odds that it states', () => {
    const game = new Workbench().with(ASHANTI);
    const body = { character: 'ra-ramses', spell: 'fear', assistants: ['ashanti'] };
    const odds = game.weighs('CreateTrinket', body);
    const made = game.trials('CreateTrinket', body, 600).filter(({ item }) => item !== null);
    expect(made.length / 600).toBeCloseTo(odds.success, 1);
    expect(odds).toMatchObject({ success: 0.575, corruption: 0.4 });
  });

  it('is botched if the trinket is taken during its recharging', () => {
    const game = new Workbench({}, CLOCKED);
    const item = game.find({ ...STATUETTE, tradition: 'chthonic', identified: true });
    game.does('RechargeTrinket', { item, rolls: { mishap: [20] } });
    expect(game.cannot('LoseItem', { item }, HIS_PLAYER)).toBe('busy');
    game.does('LoseItem', { item });
    game.advance(600);
    expect(game.recorded('CeremonyPerformed')).toMatchObject([{ outcome: 'botch', interrupted: true }]);
  });
});

it.each(['PerformCeremony', 'UseTrinket'])('%s changes the sheet of the spell’s subject', (command) => {
  const spell = 'cure moderate wounds';
  const game = new Workbench({ repertoire: [spell] }).with({ ...PEASANT, hitPoints: 1, maxHitPoints: 40 });
  game.store(spell);
  game.does(command, {
    spell,
    subjects: ['peasant'],
    ...(command !== 'UseTrinket' && { rolls: { ceremony: [20] } }),
  });
  expect(game.sheet('peasant').hitPoints).toBeGreaterThan(1);
});

describe('purification', () => {
  it('warns, and then destroys or empties the maker’s trinkets, wherever they are, and no others', () => {
    const game = new Workbench({ stigma: 1 }).with(ASHANTI);
    expect(game.weighs('PurifyStigma').warnings).toEqual([]);
    game.store('fear');
    game.store('fear', { kind: 'rechargeable' });
    game.does('GiveItem', { item: game.store('counterspell'), to: 'ashanti' });
    game.find({ ...STATUETTE, identified: true });
    expect(game.weighs('PurifyStigma').warnings).toEqual([
      expect.stringContaining('purifying empties trinkets'),
    ]);
    game.does('PurifyStigma');
    expect(game.his.trinkets).toMatchObject([
      { spell: 'fear', charged: false },
      { spell: 'phoenix-aura', charged: true },
    ]);
    expect(game.sheet('ashanti').trinkets).toEqual([]);
  });
});

describe('components', () => {
  it('spoil on a chance that grows by 5% a day, unless they are in metamphora', () => {
    const game = new Workbench();
    range(1, 30).forEach(() => game.does('AcquireComponents', { value: 61 }));
    expect(game.does('StoreComponents', { item: 'item-1' }, HIS_PLAYER).metamphora).toEqual({
      cost: 10,
      weight: 2,
    });
    game.advance(20 * DAY);
    expect(game.his.specialComponents).toMatchObject([{ id: 'item-1' }]);
    expect(game.recorded('ComponentsSpoiled').map(({ roll, days }) => roll <= 5 * days)).toEqual(
      Array(29).fill(true),
    );
    expect(new Set(game.recorded('ComponentsAged').map(({ roll, days }) => roll > 5 * days))).toEqual(
      new Set([true]),
    );
    expect(game.advance({ years: 1 }).events).toHaveLength(1);
  });

  it('keep while they are worked with', () => {
    const game = new Workbench({}, CLOCKED);
    game.does('AcquireComponents', { value: 5000, talismanType: 'protection' });
    game.does('CreateTalisman', { bonus: 1, types: ['protection'] }, HIS_PLAYER);
    game.advance({ months: 1 });
    expect(game.recorded('ComponentsConsumed')).toMatchObject([{ value: 5000, left: 0 }]);
  });
});

describe('an item', () => {
  it('goes to another player’s character only with consent, and is its maker’s again on return', () => {
    const game = new Workbench().with(ASHANTI);
    const gift = { item: game.store('fear'), to: 'ashanti' };
    expect(game.cannot('GiveItem', gift, HIS_PLAYER)).toBe('forbidden');
    game.does('AcceptGifts', { character: 'ashanti', from: ['ra-ramses'] }, player('ashanti'));
    const { item } = game.does('GiveItem', gift, HIS_PLAYER);
    const hers = { character: 'ashanti', item };
    expect(game.cannot('UseTrinket', { ...hers, spell: 'fear' })).toBe('not-own-trinket');
    expect(game.cannot('LoseItem', hers, HIS_PLAYER)).toBe('forbidden');
    game.does('GiveItem', { ...hers, to: 'ra-ramses', taken: true });
    expect(game.his.trinkets).toMatchObject([{ own: true, charged: true }]);
  });

  it('has odds of identification that tell a player nothing of it', () => {
    const game = new Workbench({ proficiencies: { 'Ceremonial Magic': 2, theology: 1 } });
    const familiar = { item: game.find({ ...STATUETTE, tradition: 'chthonic', knowledge: 'Theology' }) };
    const strange = { item: game.find(STATUETTE) };
    expect(game.weighs('IdentifyItem', familiar, HIS_PLAYER)).toEqual(
      game.weighs('IdentifyItem', strange, HIS_PLAYER),
    );
    expect(game.weighs('IdentifyItem', familiar)).toMatchObject({ tradition: 1, everything: 0.75 });
    expect(game.weighs('IdentifyItem', strange)).toMatchObject({
      nature: 0.7,
      tradition: 0.55,
      everything: 0.35,
    });
  });

  it('is refused to one who holds 200', () => {
    const game = new Workbench();
    range(1, 200).forEach(() => game.does('AcquireComponents', { value: 1, metamphora: true }));
    expect(game.cannot('PlaceItem', STATUETTE)).toBe('too-many-items');
  });
});

it.each(Object.entries(CRAFTS_BODIES))('%s is refused for another player’s character', (name, body) => {
  expect(new Workbench().with(ASHANTI).cannot(name, { character: 'ashanti', ...body }, HIS_PLAYER)).toBe(
    'forbidden',
  );
});
