import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Spell } from '../spells/spell.js';
import { Game, PEASANT } from '../tabletop.fixture.js';
import { MENTU, QUINTUS } from './researchers.fixture.js';

const WEEK = 7 * DAY;
const quintus = { character: 'quintus' };
const mentu = { character: 'mentu' };

const world = (changes = {}, choices = {}) => new Game(choices).with({ ...QUINTUS, ...changes }, MENTU);
const work = (game: Game, name: string, body: object, roll = 20): any =>
  game.send(name, { ...quintus, ...body, rolls: { research: [roll] } }).result;
const odds = (game: Game, name: string, body: object): any => game.odds(name, { ...quintus, ...body });
const code = (game: Game, name: string, body: object, caller?: any) =>
  game.refusal(name, { ...quintus, ...body }, caller).code;
const use = (game: Game, item: string, more = {}): any =>
  game.send('UseMagicItem', { ...quintus, item, ...more }).result;

describe('the level gates', () => {
  it.each<[string, number, object]>([
    ['ResearchSpell', 5, { spell: 'bane' }],
    ['ResearchItem', 5, { name: 'A black ring' }],
    ['ScribeScroll', 5, { spell: 'tenebrosity' }],
    ['BrewPotion', 5, { spell: 'cure light wounds' }],
    ['CreateMagicItem', 9, { form: 'weapon', bonus: 1 }],
    ['ResearchSpell', 11, { spell: 'plague' }],
    ['PerformRitual', 11, { spell: 'symbol' }],
    ['DesignConstruct', 11, { name: 'Golem', hitDice: 1 }],
    ['CreateConstruct', 11, { name: 'Golem', hitDice: 1 }],
    ['CreateCrossbreed', 11, { name: 'Owlbear', hitDice: 1, progenitors: [{ hitDice: 1 }, { hitDice: 4 }] }],
    ['CreateUndead', 11, { name: 'Wight', hitDice: 3 }],
    ['BecomeUndead', 11, {}],
  ])('open %s at level %i', (name, level, body) => {
    expect(code(world({ level: level - 1, alignment: 'chaotic' }), name, body)).toBe('level-too-low');
    expect(work(world({ level, alignment: 'chaotic' }), name, body).outcome).toBe('success');
  });
});

it.each<[string, object, object]>([
  ['ResearchSpell', { spell: 'bane' }, { library: 90_000 }],
  ['ScribeScroll', { spell: 'dispel magic' }, { workshop: 90_000 }],
  ['ScribeScroll', { spell: 'dispel magic' }, { formula: true }],
  ['ScribeScroll', { spell: 'dispel magic' }, { supervisor: 'mentu' }],
  ['CreateUndead', { name: 'Wight', hitDice: 3 }, { willing: true }],
  [
    'CreateCrossbreed',
    { name: 'Owlbear', hitDice: 1, progenitors: [{ hitDice: 1 }, { hitDice: 4 }] },
    { willing: true },
  ],
  ['PerformBloodSacrifice', { hitDice: 1 }, { xp: 1_000_000 }],
])('a player may send %s %j, but not state the Judge’s %j', (name, body, fact) => {
  const game = world({ alignment: 'chaotic' }).withPlace('pit', 'chaos');
  game.reside('quintus', 'pit');
  expect(code(game, name, { ...body, ...fact }, player('quintus'))).toBe('forbidden');
  expect(game.act(name, 'quintus', body, player('quintus')).roll).toBeGreaterThan(0);
});

describe('researching a spell', () => {
  const ward = { name: 'Ward', level: 4, types: ['protection'] };

  it('takes a mage of level 11 eight weeks, 4,000 gp and 8+ for one of level 4', () => {
    const game = world();
    game.send('DefineSpell', { ...ward, shade: 'white' });
    expect(odds(game, 'ResearchSpell', { spell: 'ward' })).toMatchObject({
      target: 8,
      needed: 6,
      success: 0.75,
      cost: 4000,
      duration: 8 * WEEK,
    });
    const trials = game.trials('ResearchSpell', { ...quintus, spell: 'ward' }, 400);
    expect(trials.filter(({ outcome }) => outcome === 'success').length / 400).toBeCloseTo(0.75, 1);
  });

  it('fails on 1 to 3 whatever the bonus, and then teaches and corrupts nothing', () => {
    const game = world();
    expect(work(game, 'ResearchSpell', { spell: 'bane', library: 90_000 }, 3)).toMatchObject({
      outcome: 'failure',
      corruption: 0,
      modifiers: [
        { source: 'intelligence', value: 2 },
        { source: 'library', value: 3 },
      ],
    });
    expect(game.sheet('quintus').repertoire).not.toContain('bane');
  });

  it('invents one by the Judge’s leave, shaded by the checklist, and corrupts by its level if it is black', () => {
    const game = world();
    const dread = { name: 'Dread', level: 4, types: ['enchantment'], traits: ['causes fear'] };
    expect(code(game, 'ResearchSpell', dread, player('quintus'))).toBe('forbidden');
    expect(work(game, 'ResearchSpell', dread, 7)).toMatchObject({
      outcome: 'failure',
      target: 10,
      spell: null,
    });
    expect(game.view(Spell, 'dread')).toBeUndefined();
    expect(work(game, 'ResearchSpell', dread, 8)).toMatchObject({
      spell: 'dread',
      shade: 'black',
      corruption: 4,
    });
    expect(game.view(Spell, 'dread')).toMatchObject({ shade: 'black', level: 4 });
  });

  it('follows a memorial rule', () => {
    const game = world({}, { options: { memorialRule: 'lovecraft' } });
    expect(work(game, 'ResearchSpell', ward)).toMatchObject({ shade: 'black', corruption: 4 });
  });

  it('takes its weeks in a clocked world, and numbers a name that was taken meanwhile', () => {
    const game = world({}, { pacing: 'clocked' });
    expect(work(game, 'ResearchSpell', ward)).toMatchObject({ outcome: 'pending', completesAt: 8 * WEEK });
    game.send('DefineSpell', { name: 'Ward', level: 1, shade: 'grey' });
    game.advance({ weeks: 8 });
    expect(game.sheet('quintus').repertoire).toContain('ward-2');
  });

  it('needs a library fit for the level, and adds a tenth of the cost to one’s own', () => {
    const game = world();
    expect(code(game, 'ResearchSpell', { ...ward, library: 9999 })).toBe('facility-inadequate');
    game.send('InvestInFacility', { ...quintus, facility: 'library', gp: 20_000 });
    expect(work(game, 'ResearchSpell', ward).modifiers).toContainEqual({ source: 'library', value: 1 });
    expect(game.sheet('quintus').facilities).toEqual({ library: 20_400 });
  });

  it('is bound by the repertoire, and for rituals by the Intelligence bonus', () => {
    const game = world({ abilities: { int: 13 } });
    for (const name of ['ResearchSpell', 'StudySpell'])
      expect(code(game, name, { spell: 'harvest' })).toBe('repertoire-full');
    expect(odds(game, 'ResearchSpell', { spell: 'miracle' })).toMatchObject({
      target: 15,
      cost: 9000,
      duration: 18 * WEEK,
    });
    expect(code(world({ level: 5 }), 'ResearchSpell', ward)).toBe('level-too-low');
  });

  it('is hindered by sunlight for the Nocturnal', () => {
    const game = world({ weaknesses: { nocturnal: 1 } });
    expect(
      [false, true].map((sunlight) => odds(game, 'ResearchSpell', { ...ward, sunlight }).needed),
    ).toEqual([8, 10]);
  });

  it('is aided by a place of its element, and by no other', () => {
    const game = world().withPlace('crater', 'fire', 'major');
    game.reside('quintus', 'crater');
    expect(odds(game, 'ResearchSpell', { ...ward, types: ['fire'] }).needed).toBe(6);
    expect(odds(game, 'ResearchSpell', ward).needed).toBe(8);
  });

  it('is aided by a craft and a field of knowledge only with Craftsmanship of the Ancients', () => {
    const proficiencies = { Alchemy: 2, 'Craft (brewing)': 1, Theology: 1 };
    const ancient = world({ proficiencies }, { options: { craftsmanshipOfTheAncients: true } });
    expect(odds(ancient, 'ResearchSpell', ward).needed).toBe(5);
    expect(odds(ancient, 'ResearchSpell', { ...ward, crafting: 'Craft (brewing)' }).needed).toBe(6);
    expect(odds(ancient, 'BrewPotion', { spell: 'cure light wounds' }).needed).toBe(2);
    expect(odds(world({ proficiencies }), 'ResearchSpell', ward).needed).toBe(8);
    expect(code(world({ proficiencies }), 'ResearchSpell', { ...ward, crafting: 'alchemy' })).toBe(
      'option-off',
    );
  });
});

describe('a magic item', () => {
  it.each<[string, object, number, number, number]>([
    ['BrewPotion', { spell: 'cure light wounds' }, 500, 7, 7],
    ['ScribeScroll', { spell: 'dispel magic' }, 1500, 21, 9],
    ['CreateMagicItem', { form: 'wand', spell: 'dispel magic', charges: 20 }, 30_000, 120, 9],
    ['CreateMagicItem', { form: 'wand', spell: 'dispel magic', charges: 2 }, 3000, 21, 9],
    ['CreateMagicItem', { form: 'ring', spell: 'burning sparks', use: 'once a turn' }, 33_000, 160, 8],
    ['CreateMagicItem', { form: 'weapon', bonus: 1 }, 5000, 30, 7],
    ['CreateMagicItem', { form: 'weapon', bonus: 2 }, 15_000, 60, 9],
    ['CreateMagicItem', { form: 'armor', bonus: 1, armorClass: 6 }, 5000, 180, 7],
    ['CreateMagicItem', { form: 'armor', bonus: 3, armorClass: 6 }, 35_000, 240, 12],
  ])('by %s %j costs %i gp and %i days, at %i+', (name, body, cost, days, target) => {
    expect(odds(world(), name, body)).toMatchObject({ cost, components: cost, duration: days * DAY, target });
  });

  it('costs half with the formula that making it gave, or with a sample', () => {
    const game = world();
    const scroll = { spell: 'dispel magic' };
    expect(code(game, 'ScribeScroll', { ...scroll, ...mentu })).toBe('not-in-repertoire');
    const { item } = work(game, 'ScribeScroll', scroll);
    expect(code(game, 'GiveItem', { item: item.id, to: 'mentu' }, player('quintus'))).toBe('forbidden');
    game.send('GiveItem', { ...quintus, item: item.id, to: 'mentu' });
    expect(game.sheet('quintus').magicItems).toEqual([]);
    expect(odds(game, 'ScribeScroll', scroll)).toMatchObject({ cost: 750, duration: 10.5 * DAY, target: 7 });
    expect(odds(game, 'ScribeScroll', { ...scroll, ...mentu }).cost).toBe(750);
  });

  it('takes precious materials up to its base cost', () => {
    const sword = { form: 'weapon', bonus: 2, preciousMaterials: 10_000 };
    expect(odds(world(), 'CreateMagicItem', sword)).toMatchObject({ cost: 25_000, needed: 6 });
    expect(code(world(), 'CreateMagicItem', { ...sword, bonus: 1 })).toBe('invalid-request');
  });

  it('is brewed for half by a master of Alchemy, and for double by one who works no magic', () => {
    const proficiencies = { Alchemy: 3 };
    const game = world({ proficiencies }).with({ ...PEASANT, proficiencies });
    const potion = { spell: 'cure light wounds' };
    expect(odds(game, 'BrewPotion', potion)).toMatchObject({ cost: 250, needed: 2 });
    expect(odds(game, 'BrewPotion', { ...potion, character: 'peasant', formula: true })).toMatchObject({
      cost: 500,
      needed: 9,
    });
  });

  it('can be copied by a supervised assistant, at the assistant’s level', () => {
    const game = world().with({ ...MENTU, name: 'Pupil', level: 1 });
    const copy = { character: 'pupil', spell: 'dispel magic', supervisor: 'quintus' };
    expect(code(game, 'ScribeScroll', copy)).toBe('no-formula');
    work(game, 'ScribeScroll', { spell: 'dispel magic' });
    expect(odds(game, 'ScribeScroll', copy).target).toBe(17);
  });

  it('corrupts its maker and each user if its spell is black, and is gone with its last charge', () => {
    const game = world();
    const { item, corruption } = work(game, 'CreateMagicItem', {
      form: 'wand',
      spell: 'tenebrosity',
      charges: 2,
    });
    expect(corruption).toBe(1);
    expect(use(game, item.id)).toMatchObject({
      corruption: 2,
      effect: { level: 11 },
      item: { powers: [{ charges: 1 }] },
    });
    expect(use(game, item.id)).toMatchObject({ corruption: 3, item: null });
    expect(code(game, 'UseMagicItem', { item: item.id })).toBe('no-such-item');
  });

  it('takes one enchantment at a time, and rests between uses', () => {
    const game = world();
    const { id } = work(game, 'CreateMagicItem', { form: 'weapon', bonus: 1 }).item;
    expect(work(game, 'CreateMagicItem', { item: id, bonus: 2 })).toMatchObject({
      cost: 10_000,
      item: { id, name: 'Weapon +2' },
    });
    work(game, 'CreateMagicItem', { item: id, spell: 'burning sparks', use: 'three a day' });
    for (let uses = 0; uses < 3; uses++) use(game, id);
    expect(code(game, 'UseMagicItem', { item: id })).toBe('limit-reached');
    game.advance({ days: 1 });
    expect(use(game, id, { corruptPurpose: true }).corruption).toBe(1);
    game.send('LoseItem', { ...quintus, item: id });
    expect(game.sheet('quintus').magicItems).toEqual([]);
  });

  it('is given and lost as trinkets and creatures are, under one series of ids', () => {
    const game = world();
    work(game, 'ScribeScroll', { spell: 'dispel magic' });
    game.send('PlaceItem', { ...quintus, tradition: 'runic', spell: 'fear' });
    work(game, 'CreateConstruct', { name: 'Golem', hitDice: 1 });
    game.send('AcceptGifts', { ...mentu, from: ['quintus'] });
    for (const item of ['item-3', 'item-2', 'item-1'])
      game.send('GiveItem', { ...quintus, item, to: 'mentu' }, player('quintus'));
    const nothing = { magicItems: [], curios: [], creatures: [] };
    expect(game.sheet('quintus')).toMatchObject(nothing);
    expect(game.sheet('mentu')).toMatchObject({
      creatures: [{ id: 'item-1' }],
      curios: [{ id: 'item-2' }],
      magicItems: [{ id: 'item-3' }],
    });
    for (const item of ['item-1', 'item-2', 'item-3'])
      game.send('LoseItem', { ...mentu, item, fate: 'destroyed' }, player('mentu'));
    expect(game.sheet('mentu')).toMatchObject(nothing);
  });

  it.each([
    ['UseMagicItem', {}],
    ['CreateMagicItem', { bonus: 1, rolls: { research: [20] } }],
  ])('is not doubled by being stolen during %s', (name, body) => {
    const game = world({}, { pacing: 'clocked' });
    work(game, 'CreateMagicItem', { form: 'weapon', spell: 'burning sparks', charges: 2 });
    game.advance({ years: 1 });
    game.send(name, { ...quintus, item: 'item-1', ...body });
    game.send('GiveItem', { ...quintus, item: 'item-1', to: 'mentu', taken: true });
    game.advance({ years: 1 });
    expect(game.sheet('quintus').magicItems).toEqual([]);
    expect(game.sheet('mentu').magicItems).toMatchObject([{ bonus: 0, powers: [{ charges: 2 }] }]);
  });

  it('heals its drinker, if it is a potion of healing', () => {
    const game = world();
    use(game, work(game, 'BrewPotion', { spell: 'cure light wounds' }).item.id);
    expect(game.sheet('quintus').hitPoints).toBeGreaterThan(QUINTUS.hitPoints);
  });

  it('can be studied, if it is a scroll', () => {
    const game = world();
    const { item } = work(game, 'ScribeScroll', { spell: 'dispel magic' });
    const { item: id } = game.send('GiveItem', { ...quintus, item: item.id, to: 'mentu' }).result;
    game.send('ShelveScroll', { ...mentu, item: id });
    game.send('StudySpell', { ...mentu, spell: 'dispel magic' }, player('mentu'));
    expect(game.sheet('mentu')).toMatchObject({
      magicItems: [],
      scrolls: [],
      repertoire: expect.arrayContaining(['dispel-magic']),
    });
  });
});

describe('a ritual', () => {
  it('takes a week and 500 gp a level, and corrupts by the shade of its form, even in failure', () => {
    const game = world();
    expect(work(game, 'PerformRitual', { spell: 'symbol' }, 12)).toMatchObject({
      target: 14,
      cost: 4000,
      components: 4000,
      duration: 8 * WEEK,
      corruption: 0,
      effect: { spell: 'symbol', level: 11 },
    });
    expect(work(game, 'PerformRitual', { spell: 'symbol', option: 'fear' }, 11)).toMatchObject({
      effect: null,
      corruption: 1,
    });
    expect(code(game, 'PerformRitual', { spell: 'dispel magic' })).toBe('not-a-ritual');
  });

  it.each([
    ['lawful', 'major', 'holy word', {}, 2],
    ['lawful', 'major', 'holy word', { reversed: true }, undefined],
    ['neutral', 'major', 'holy word', {}, undefined],
    ['lawful', 'supreme', 'symbol', {}, 3],
  ])('of one who is %s, in a %s pinnacle, of %s %j gains %s', (alignment, rank, spell, more, bonus) => {
    const game = world({ alignment }).withPlace('peak', 'law', rank);
    game.reside('quintus', 'peak');
    game.rule('AdjustDivinePower', 'quintus', { gp: 3500 });
    const ofPlace = (name: string, body: object) =>
      odds(game, name, body).modifiers.find(({ source }: any) => source === 'place')?.value;
    expect(ofPlace('PerformRitual', { spell, ...more })).toBe(bonus);
    expect(ofPlace('ScribeScroll', { spell: 'cure light wounds' })).toBeUndefined();
  });

  it('changes the sheets of its subjects', () => {
    const game = world({ alignment: 'lawful' }).with({ ...PEASANT, alignment: 'chaotic' });
    game.rule('AdjustDivinePower', 'quintus', { gp: 3500 });
    work(game, 'PerformRitual', { spell: 'holy word', subjects: ['peasant'] });
    expect(game.conditions('peasant')).toEqual(['dead']);
  });

  it('is sent to EmpowerLair if it is Lair of Power', () => {
    const game = world({ repertoire: ['lair of power'] });
    expect(code(game, 'PerformRitual', { spell: 'lair of power' })).toBe('needs-a-lair');
  });

  it('can be stored for later', () => {
    const game = world();
    const { item, effect } = work(game, 'PerformRitual', { spell: 'symbol', store: 'ring' });
    expect([item.name, effect]).toEqual(['Ring of Symbol', null]);
    expect(use(game, item.id)).toMatchObject({ effect: { spell: 'symbol' }, item: null });
  });

  it.each([
    ['mentu', 'gate', 4500],
    ['quintus', 'holy word', 3500],
  ])('of %s, %s, needs %i gp of divine power', (character, spell, gp) => {
    const game = world();
    game.rule('AdjustDivinePower', character, { gp: gp - 1 });
    expect(code(game, 'PerformRitual', { character, spell })).toBe('no-divine-power');
    game.rule('AdjustDivinePower', character, { gp: 100 });
    expect(work(game, 'PerformRitual', { character, spell })).toMatchObject({
      outcome: 'success',
      components: 0,
    });
    expect(game.sheet(character).divinePower).toBe(0);
  });
});

describe('a creature', () => {
  it('such as a golem of 10 Hit Dice and two abilities takes 37 days and 9+ to design', () => {
    const game = world();
    expect(code(game, 'CreateConstruct', { name: 'Golem' })).toBe('no-formula');
    expect(
      work(game, 'DesignConstruct', { name: 'Golem', hitDice: 10, specialAbilities: 2, library: 40_000 }, 9),
    ).toMatchObject({
      cost: 30_000,
      duration: 37 * DAY,
      target: 12,
      needed: 9,
      design: { armorClass: 5, mostDamage: 30 },
    });
    work(game, 'CreateConstruct', { name: 'golem' });
    expect(game.sheet('quintus').creatures).toMatchObject([
      { kind: 'construct', name: 'Golem', hitDice: 10 },
    ]);
    expect(code(game, 'DesignConstruct', { name: 'Colossus', hitDice: 23 })).toBe('beyond-skill');
  });

  it('is bred from progenitors within the maker’s level and Intelligence', () => {
    const of = (hitDice: number, specialAbilities: number) => ({
      name: 'Chimera',
      hitDice: 5,
      progenitors: [
        { hitDice, specialAbilities },
        { hitDice: 2, alignment: 'chaotic' },
      ],
    });
    expect(work(world(), 'CreateCrossbreed', of(11, 3))).toMatchObject({
      cost: 10_000,
      duration: 17 * DAY,
      creature: { alignment: 'chaotic', obedient: false },
    });
    expect(code(world(), 'CreateCrossbreed', of(12, 3))).toBe('beyond-skill');
    expect(code(world(), 'CreateCrossbreed', of(11, 4))).toBe('beyond-skill');
    expect(code(world(), 'CreateCrossbreed', of(4, 0))).toBe('invalid-request');
    expect(
      odds(world({ proficiencies: { Transmogrification: 1 } }), 'CreateCrossbreed', of(13, 3)).needed,
    ).toBe(4);
  });

  it('is made undead only by the chaotic, harder if unwilling, and stronger in a forsaken sinkhole', () => {
    const game = world().withPlace('pit', 'chaos', 'supreme');
    const wight = { name: 'Wight', hitDice: 5 };
    expect(code(game, 'CreateUndead', wight)).toBe('not-chaotic');
    expect(odds(game, 'CreateUndead', { ...wight, ...mentu, willing: true })).toMatchObject({
      target: 7,
      duration: 10 * DAY,
    });
    game.reside('mentu', 'pit');
    expect(work(game, 'CreateUndead', { ...wight, ...mentu })).toMatchObject({
      target: 9,
      needed: 6,
      corruption: 1,
      creature: { extraHitPoints: 10 },
    });
  });

  it('gains 2 hit points a Hit Die for good, if it is the necromancer who rises in a forsaken sinkhole', () => {
    const game = world({ alignment: 'chaotic' }).withPlace('pit', 'chaos', 'supreme');
    game.reside('quintus', 'pit');
    work(game, 'BecomeUndead', {});
    game.act('LeavePlace', 'quintus');
    expect(game.sheet('quintus')).toMatchObject({
      hitPoints: 32,
      maxHitPoints: 52,
      undeath: { extraHitPoints: 22 },
    });
  });

  it('may be the necromancer, who stays dead if the throw fails', () => {
    const [risen, fallen] = [world(), world()];
    work(risen, 'BecomeUndead', { ...mentu, specialAbilities: 1 });
    expect(risen.sheet('mentu').undeath).toEqual({ hitDice: 12, specialAbilities: 1 });
    expect(code(risen, 'BecomeUndead', mentu)).toBe('already-undead');
    work(fallen, 'BecomeUndead', mentu, 2);
    expect(fallen.conditions('mentu')).toEqual(['dead']);
  });
});

describe('divine power', () => {
  const unicorn = { ...mentu, victim: 'a unicorn', hitDice: 4, xp: 135 };

  it('comes of a sacrifice in a sinkhole, which corrupts by the Hit Dice whatever the throw', () => {
    const game = world().withPlace('pit', 'chaos');
    expect(code(game, 'PerformBloodSacrifice', unicorn)).toBe('not-a-sinkhole');
    game.reside('mentu', 'pit');
    expect(odds(game, 'PerformBloodSacrifice', unicorn)).toMatchObject({
      needed: 5,
      success: 0.8,
      duration: 600,
    });
    expect(work(game, 'PerformBloodSacrifice', unicorn, 2)).toMatchObject({ gained: 0, corruption: 4 });
    expect(work(game, 'PerformBloodSacrifice', unicorn, 5)).toMatchObject({
      divinePower: 135,
      corruption: 8,
    });
    const orc = { ...mentu, hitDice: 1, xp: 10, alignment: 'chaotic' };
    expect(work(game, 'PerformBloodSacrifice', orc).gained).toBe(0);
    expect(work(game, 'PerformBloodSacrifice', { ...orc, willing: true }).divinePower).toBe(145);
    for (let made = 4; made < MENTU.level; made++) work(game, 'PerformBloodSacrifice', orc);
    expect(code(game, 'PerformBloodSacrifice', orc)).toBe('limit-reached');
    game.advance({ days: 1 });
    expect(work(game, 'PerformBloodSacrifice', orc).outcome).toBe('success');
  });

  it('comes of a domain of 2,500 families at 1,000 gp a week, for components and then for materials', () => {
    const game = world();
    game.rule('SetCongregation', 'quintus', { families: 2500 });
    expect(game.sheet('quintus').worship.powerPerWeek).toBe(1000);
    const sword = { form: 'weapon', bonus: 2 };
    expect(odds(game, 'CreateMagicItem', sword)).toMatchObject({
      divinePower: 8000,
      components: 7000,
      needed: 7,
    });
    game.rule('AdjustDivinePower', 'quintus', { gp: 17_000 });
    expect(odds(game, 'CreateMagicItem', sword)).toMatchObject({ components: 0, cost: 15_000, needed: 6 });
  });

  it('comes of congregants, who are won monthly and lost by neglect', () => {
    const game = world({ abilities: { cha: 13 } });
    game.send('GatherCongregation', { ...quintus, gp: 5999, rolls: { congregants: [10, 10, 10, 10, 9] } });
    expect(game.sheet('quintus').worship).toEqual({ powerPerWeek: 10, upkeepPerMonth: 54 });
    expect(code(game, 'GatherCongregation', { gp: 1000 })).toBe('limit-reached');
    expect(
      game.send('NeglectCongregation', { ...quintus, rolls: { congregants: [10, 3] } }).result,
    ).toMatchObject({ change: -13, congregants: 41 });
  });
});
