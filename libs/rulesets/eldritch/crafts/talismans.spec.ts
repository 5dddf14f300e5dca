import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { BALDUR } from '../tabletop.fixture.js';
import { HIS_PLAYER, OCCULTIST, Workbench } from './workbench.fixture.js';

const SKULL = { name: 'an ebony skull', bonus: 2, types: ['Death & Necromancy', 'enchantment'] };
const FOUND = { ...SKULL, tradition: 'chthonic', identified: true };

describe('making a talisman', () => {
  it('of necromancy is aided by a sinkhole, as other research is', () => {
    const game = new Workbench().withPlace('pit', 'chaos', 'major');
    game.reside('ra-ramses', 'pit');
    const bonus = { source: 'place', value: 2 };
    expect(game.weighs('CreateTalisman', SKULL).modifiers).toContainEqual(bonus);
    expect(game.weighs('CreateTalisman', { bonus: 1, types: ['fire'] }).modifiers).not.toContainEqual(bonus);
  });

  it('takes Ra-Ramses 4 months, 20,000 gp, as much in components, and a 10', () => {
    const game = new Workbench();
    game.does('AcquireComponents', { value: 20_000, talismanType: 'necromancy' });
    expect(game.does('CreateTalisman', { ...SKULL, rolls: { research: [14] } })).toMatchObject({
      outcome: 'success',
      target: 8,
      needed: 10,
      duration: 120 * DAY,
      cost: 20_000,
      item: { bonus: 2, types: ['death-and-necromancy', 'enchantment-and-illusion'], marketPrice: 40_000 },
    });
    // Animate Dead and Fear are both black, and of level 4.
    expect(game.his).toMatchObject({ specialComponents: [], corruption: 8 });
    expect(game.does('LoseItem', { item: 'item-2', fate: 'sold' }).salePrice).toBe(20_000);
  });

  it('fails on 1 to 3 whatever the bonus, and wastes the components', () => {
    const game = new Workbench({ proficiencies: { alchemy: 3, theology: 3, 'magical engineering': 1 } });
    const body = { bonus: 1, types: ['protection'] };
    game.does('AcquireComponents', { value: 5000, talismanType: 'protection' });
    expect(game.weighs('CreateTalisman', body)).toMatchObject({ needed: 0, success: 0.85, warnings: [] });
    const made = game
      .trials('CreateTalisman', { character: 'ra-ramses', ...body }, 400)
      .filter(({ item }) => item);
    expect(made.length / 400).toBeCloseTo(0.85, 1);
    expect(game.does('CreateTalisman', { ...body, rolls: { research: [3] } }).item).toBeNull();
    expect(game.his).toMatchObject({ specialComponents: [], stigma: 0, corruption: 0 });
  });

  it.each([
    [{ substitutes: true }, { needed: 12, cost: 40_000 }],
    [{ formula: true }, { needed: 8, cost: 20_000, duration: 60 * DAY }],
    [{ preciousMaterials: 30_000 }, { needed: 8, cost: 70_000 }],
    [{ workshop: 25_999 }, { needed: 9 }],
    [{ workshop: 900_000 }, { needed: 7 }],
  ])('with %j has %j', (aid, odds) => {
    expect(new Workbench().weighs('CreateTalisman', { ...SKULL, ...aid })).toMatchObject(odds);
  });

  it('is aided by the maker’s own workshop, and by Black Lore if it is of necromancy', () => {
    const game = new Workbench({ proficiencies: { 'Black Lore of Zahar': 1 } });
    game.does('InvestInFacility', { facility: 'workshop', gp: 16_000 });
    expect(game.weighs('CreateTalisman', SKULL).needed).toBe(10 - 1 - 2);
    expect(game.weighs('CreateTalisman', { bonus: 2, types: ['fire', 'protection'] }).needed).toBe(10 - 1);
  });

  it('gives its maker the formula, from which a supervised assistant of any level can work', () => {
    const game = new Workbench().with({ ...OCCULTIST, name: 'Pupil', level: 1, repertoire: [] });
    const supervised = { ...SKULL, character: 'pupil', supervisor: 'ra-ramses' };
    expect(game.cannot('CreateTalisman', supervised)).toBe('no-formula');
    game.does('LoseItem', {
      item: game.does('CreateTalisman', { ...SKULL, rolls: { research: [20] } }).item.id,
    });
    const copy = { ...SKULL, formula: true, substitutes: true };
    expect(game.weighs('CreateTalisman', copy, HIS_PLAYER).duration).toBe(60 * DAY);
    expect(game.cannot('CreateTalisman', { ...copy, bonus: 1 }, HIS_PLAYER)).toBe('no-sample');
    expect(game.weighs('CreateTalisman', supervised)).toMatchObject({
      target: 16,
      needed: 16,
      duration: 60 * DAY,
    });
  });

  it('takes divine power for components, as any magic item does', () => {
    const game = new Workbench();
    game.rule('AdjustDivinePower', 'ra-ramses', { gp: 30_000 });
    expect(game.does('CreateTalisman', SKULL, HIS_PLAYER)).toMatchObject({
      cost: 20_000,
      divinePower: 30_000,
      needed: 9,
    });
    expect(game.his.divinePower).toBe(0);
  });

  it('ends as release 0.1.0 planned it', () => {
    const completesAt = 30 * DAY;
    const plan = {
      maker: 'ra-ramses',
      name: 'a curio',
      tradition: 'chthonic',
      bonus: 1,
      types: ['protection'],
      baseCost: 5000,
      outlay: 5000,
      duration: completesAt,
      bonuses: {
        difficulty: -1,
        crafting: 0,
        knowledge: 0,
        substitutes: 0,
        'precious-materials': 0,
        workshop: 0,
        sunlight: -2,
      },
      skills: {},
      supply: { drawn: [], bought: 5000, substitutes: false },
    };
    const work = { command: 'CreateTalisman', completesAt };
    const game = new Workbench({}, { pacing: 'clocked' }).resume([
      {
        stream: 'activity/old',
        type: 'ActivityPlanned',
        data: { ...work, participants: ['ra-ramses'], plan, rolls: { research: [9] } },
      },
      {
        stream: 'character/ra-ramses',
        type: 'ActivityBegan',
        data: { ...work, activityId: 'old', lead: 'ra-ramses', startedAt: 0 },
      },
    ]);
    game.advance(completesAt);
    expect(game.recorded('TalismanAttempted')).toMatchObject([
      { outcome: 'success', needed: 9, cost: 10_000 },
    ]);
  });

  it('needs level 5, implements, and a ceremony of each type or a sample', () => {
    expect(new Workbench({ level: 4 }).cannot('CreateTalisman', SKULL)).toBe('level-too-low');
    expect(new Workbench({ implements: {} }).cannot('CreateTalisman', SKULL)).toBe('implements-inadequate');
    const game = new Workbench({ repertoire: ['fear'] });
    const copy = { ...SKULL, formula: true, substitutes: true };
    expect(game.cannot('CreateTalisman', SKULL)).toBe('not-in-repertoire');
    expect(game.cannot('CreateTalisman', copy, HIS_PLAYER)).toBe('no-sample');
    game.find(FOUND);
    expect(game.weighs('CreateTalisman', copy, HIS_PLAYER).duration).toBe(60 * DAY);
  });
});

describe('a talisman', () => {
  const needed = (game: Workbench, spell: string, more: object = {}) =>
    game.weighs('PerformCeremony', { spell, ...more }).needed;

  it('aids ceremonies of its types, stored ones too, and only the best counts', () => {
    const game = new Workbench();
    game.find({ ...FOUND, bonus: 1 });
    game.find(FOUND);
    expect([needed(game, 'fear'), needed(game, 'animate dead'), needed(game, 'counterspell')]).toEqual([
      4, 4, 0,
    ]);
    expect(game.weighs('CreateTrinket', { spell: 'fear' }).needed).toBe(8);
  });

  it('takes the place of implements, which a botch then spares', () => {
    const game = new Workbench({ implements: { chthonic: 1 } });
    game.find(FOUND);
    expect(game.perform('ra-ramses', 'fear', { ceremony: [1], mishap: [20] }).outcome).toBe('botch');
    expect(game.his).toMatchObject({ implements: { chthonic: 1 }, stigma: 1 });
    expect(game.cannot('PerformCeremony', { spell: 'conjure imp' })).toBe('implements-inadequate');
  });

  it.each([{ tradition: 'runic' }, { identified: false }])('is of no use with %j', (flaw) => {
    const game = new Workbench();
    game.find({ ...FOUND, ...flaw });
    expect(needed(game, 'fear')).toBe(6);
  });

  it('aids neither an unknown ceremony nor an assistant', () => {
    const game = new Workbench().with({ ...OCCULTIST, name: 'Ashanti' });
    game.find(FOUND);
    expect(needed(game, 'choking grip', { codex: true })).toBe(4);
    game.perform('ashanti', 'fear', { ceremony: [20] }, { assistants: ['ra-ramses'] });
    expect(game.recorded('CeremonyAssisted')).toMatchObject([{ needed: 6 }]);
  });
});

describe('the spell Crafting', () => {
  function inspired(proficiencies: object, sheet: object = {}): Workbench {
    const game = new Workbench({ proficiencies, ...sheet }).with({ ...BALDUR, repertoire: ['crafting'] });
    game.cast('baldur', 'crafting', { subjects: ['ra-ramses'] });
    return game;
  }
  const crafting = (game: Workbench, name: string, body: object) =>
    game.weighs(name, body).modifiers.find(({ source }: any) => source === 'crafting')?.value;

  it.each([
    [{}, 1],
    [{ 'Craft (jewelling)': 2 }, 3],
    [{ 'Art (sculpting)': 3, Alchemy: 3 }, 4],
    [{ Alchemy: 3 }, 3],
  ])('makes %j worth %i', (proficiencies, bonus) => {
    expect(crafting(inspired(proficiencies), 'CreateTalisman', SKULL)).toBe(bonus);
  });

  it.each([
    ['CreateTalisman', SKULL],
    ['CreateTrinket', { spell: 'fear', rolls: { ceremony: [20] } }],
  ])('serves for one %s', (name, body) => {
    const game = inspired({});
    expect(game.does(name, body).modifiers).toContainEqual({ source: 'crafting', value: 1 });
    expect(game.conditions('ra-ramses')).not.toContain('inspired');
    expect(crafting(game, name, body)).toBeUndefined();
  });

  it('lets a grand master who is no mage make one magic item, in twice the time and for twice the cost', () => {
    const sword = { form: 'weapon', bonus: 1 };
    const smith = (ranks: number) =>
      inspired(
        { 'Craft (weapon-smithing)': ranks },
        { kind: 'none', level: 1, traditions: [], implements: {}, repertoire: [] },
      );
    const { cost, duration, needed } = new Workbench().weighs('CreateMagicItem', sword);
    const game = smith(4);
    expect(game.weighs('CreateMagicItem', sword)).toMatchObject({
      cost: 2 * cost,
      duration: 2 * duration,
      needed,
    });
    expect(game.does('CreateMagicItem', { ...sword, rolls: { research: [20] } }).item.bonus).toBe(1);
    for (const unfit of [game, smith(3)]) expect(unfit.cannot('CreateMagicItem', sword)).toBe('not-a-caster');
  });

  it('does not outlast weeks of other work', () => {
    const game = inspired({});
    game.does('ResearchItem', { name: 'A ring' });
    expect(game.conditions('ra-ramses')).toEqual([]);
  });
});

it('Magical Engineering aids a talisman by its ranks, and is no penalty on the sheet', () => {
  const game = new Workbench({ proficiencies: { 'Magical Engineering': 2 } });
  expect(game.weighs('CreateTalisman', SKULL).modifiers).toContainEqual({
    source: 'magical-engineering',
    value: 2,
  });
  expect(game.his.penalties).toEqual({});
});

it.each([
  [1, []],
  [3, [{ source: 'ceremonial-magic', value: 8 }]],
])('%i ranks of Ceremonial Magic add %j to identifying one', (ranks, modifiers) => {
  const game = new Workbench({ proficiencies: { 'Ceremonial Magic': ranks } });
  const item = game.find({ ...FOUND, identified: false });
  expect(game.weighs('IdentifyItem', { item }).modifiers).toEqual(modifiers);
});
