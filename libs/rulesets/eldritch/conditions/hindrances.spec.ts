import { describe, expect, it } from '@jest/globals';
import { STATUETTE, Workbench } from '../crafts/workbench.fixture.js';
import { ARWEN, BALDUR, RA_RAMSES } from '../tabletop.fixture.js';

const bench = (sheet: object = {}, choices: object = {}) => new Workbench(sheet, choices).with(BALDUR);

function hex(game: Workbench, spell: string, save = 1, subject = 'ra-ramses'): void {
  const rolls = { save: [save], mishap: [20] };
  game.send('ApplySpell', { character: 'baldur', spell, level: 7, subjects: [subject], rolls });
}

describe('the deaf', () => {
  const penalty = { source: 'conditions', value: -4 };

  it.each(['PerformCeremony', 'CreateTrinket'])('take -4 in %s, however often deafened', (name) => {
    const game = bench();
    hex(game, 'deafness');
    hex(game, 'thunderclap');
    expect(game.conditions('ra-ramses')).toEqual(['deaf', 'deaf']);
    expect(game.weighs(name, { spell: 'fear' }).modifiers).toContainEqual(penalty);
    expect(game.his.penalties).toEqual({ surprise: -2, ceremony: -4, spellsinging: -4 });
  });

  it('take it as assistants, and when it is the Judge who deafens them', () => {
    const game = bench().with({ ...RA_RAMSES, name: 'Ashanti' });
    game.rule('ImposeCondition', 'ashanti', { kind: 'deaf' });
    game.does('PerformCeremony', { spell: 'fear', assistants: ['ashanti'] });
    expect(game.recorded('CeremonyAssisted')[0].modifiers).toContainEqual(penalty);
  });

  it.each<[string, (game: Workbench) => object]>([
    ['UseTrinket', (game) => ({ spell: 'fear', item: game.store('fear') })],
    [
      'UseMagicItem',
      (game) => ({ item: game.does('ScribeScroll', { spell: 'fear', rolls: { research: [20] } }).item.id }),
    ],
    ['SingSpell', () => ({ character: 'arwen', spell: 'fangs of the earth' })],
  ])('garble %s twice in six', (name, prepare) => {
    for (const [face, result] of [
      [2, { outcome: 'failure', garbled: true, effect: null }],
      [3, { outcome: 'success' }],
    ] as const) {
      const game = bench().with(ARWEN);
      const body = prepare(game);
      for (const subject of ['ra-ramses', 'arwen']) hex(game, 'deafness', 1, subject);
      expect(game.weighs(name, body).success).toBeCloseTo(4 / 6);
      expect(game.does(name, { ...body, rolls: { garbling: [face] } })).toMatchObject(result);
    }
  });
});

it('doubt and sunlight hinder the identifying of an item', () => {
  const game = bench({ weaknesses: { nocturnal: 1 } });
  hex(game, 'corrupting dream');
  game.does('AnswerDream', { believe: false });
  expect(game.weighs('IdentifyItem', { item: game.find(STATUETTE), sunlight: true }).modifiers).toEqual([
    { source: 'conditions', value: -1 },
    { source: 'sunlight', value: -2 },
  ]);
});

it.each([
  ['ApplySpell', { character: 'baldur', level: 7 }],
  ['CastSpell', { character: 'baldur' }],
  ['PerformCeremony', { rolls: { ceremony: [20] } }],
])('sunlight hinders the save of a Nocturnal subject of %s', (name, more) => {
  const modifiers = (sunlight: boolean) => {
    const game = new Workbench({ repertoire: ['deafness'] }).with(
      { ...BALDUR, level: 9, repertoire: ['deafness'] },
      { ...ARWEN, weaknesses: { nocturnal: 2 } },
    );
    game.does(name, { spell: 'deafness', subjects: ['arwen'], sunlight, ...more });
    return game.recorded('SaveThrown').map((save) => save.modifiers);
  };
  expect(modifiers(false)).toEqual([[]]);
  expect(modifiers(true)).toEqual([[{ source: 'sunlight', value: -4 }]]);
});

describe('in a clocked world', () => {
  const clocked = () => bench({ repertoire: ['fear', 'bless'] }, { pacing: 'clocked' });
  const hurt = (game: Workbench) =>
    game.rule('AdjustHitPoints', 'ra-ramses', { points: -1, rolls: { mishap: [20] } });

  it.each([
    ['CreateTrinket', { spell: 'fear' }],
    ['BlessPlace', { place: 'barrow' }],
  ])('a blow botches %s', (name, body) => {
    const game = clocked().withPlace('barrow', 'chaos');
    game.does(name, body);
    hurt(game);
    expect(game.recorded('CeremonyPerformed')).toMatchObject([{ outcome: 'botch', interrupted: true }]);
  });

  it('a blow destroys a trinket that is being used', () => {
    const game = clocked();
    game.find({ ...STATUETTE, maker: 'ra-ramses' });
    game.does('UseTrinket', { spell: STATUETTE.spell });
    hurt(game);
    expect(game.his).toMatchObject({ activity: null, trinkets: [] });
  });

  it.each([
    ['PerformCeremony', { spell: 'fear' }, 1, 1, false],
    ['PerformCeremony', { spell: 'fear' }, 20, 0, true],
    ['Rest', {}, 1, 0, true],
  ])('%s %j, with a save of %i, ends in %i stigma', (name, body, save, stigma, goesOn) => {
    const game = clocked();
    game.does(name, body);
    hex(game, 'hypnotism', save);
    expect([game.his.stigma, game.his.activity !== null]).toEqual([stigma, goesOn]);
  });
});

it('one whom a mishap disintegrates leaves nothing to raise', () => {
  const game = bench({ traditions: ['runic'], implements: { runic: 6 }, repertoire: ['enslave'] });
  game.perform('ra-ramses', 'enslave', { ceremony: [1], mishap: [1], mishapTable: [10], save: [1] });
  hex(game, 'restore semblance of life');
  expect(game.his.conditions).toMatchObject([{ kind: 'dead', remains: 'none' }]);
});
