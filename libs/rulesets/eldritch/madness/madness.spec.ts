import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { ABILITY_MODIFIERS } from '../characters/abilities.js';
import { BALDUR, Game, RA_RAMSES, typesOf } from '../tabletop.fixture.js';

const HIS_PLAYER = player('baldur');
const ones = (count: number) => Array(count).fill(1);

/** Baldur saves versus Spells on 12, so a 1 first fails at +10: on the eleventh day. */
const mad = (madness = ones(11), madnessHours = [5]) =>
  new Game().with({ ...BALDUR, weaknesses: { mad: 1 }, rolls: { madness, madnessHours } });

describe('a Mad character', () => {
  it('costs no event until the save fails, and then one that holds every save', () => {
    const game = mad();
    expect(typesOf(game.advance(11 * DAY - 1))).toEqual(['TimeAdvanced']);
    expect(typesOf(game.advance(1))).toEqual(['MadnessStruck', 'MadnessForeseen', 'TimeAdvanced']);
    const [{ saves, hours }] = game.recorded('MadnessStruck');
    expect([saves.length, hours]).toEqual([11, 5]);
    expect([saves[0], saves[10]]).toEqual([
      { thrownAt: DAY, bonus: 20, needed: -8, roll: 1 },
      { thrownAt: 11 * DAY, bonus: 10, needed: 2, roll: 1 },
    ]);
    expect(game.recorded('MadnessForeseen')[1].saves[0]).toMatchObject({ thrownAt: 12 * DAY, bonus: 20 });
  });

  it('is the Judge’s for the hours of the bout', () => {
    const game = mad();
    const sparks = { character: 'baldur', spell: 'burning sparks' };
    game.advance(11 * DAY + 5 * HOUR - 1);
    for (const [name, body] of [
      ['CastSpell', sparks],
      ['Rest', { character: 'baldur' }],
      ['LeavePlace', { character: 'baldur' }],
    ] as const) {
      expect(game.refusal(name, body, HIS_PLAYER).code).toBe('forbidden');
    }
    expect(game.cast('baldur', 'burning sparks').outcome).toBe('success');
    game.advance(1);
    expect(game.send('CastSpell', sparks, HIS_PLAYER).result.outcome).toBe('success');
  });

  it('looks the same to the player whenever the next bout is due', () => {
    const seen = [mad(), mad([...Array(25).fill(20)], [1])].map((game) => {
      game.advance({ days: 10 });
      return [game.sheet('baldur', HIS_PLAYER), game.history(HIS_PLAYER), game.story(HIS_PLAYER)];
    });
    expect(seen[0]).toEqual(seen[1]);
  });

  it('saves against an amended table from then on', () => {
    const game = mad();
    game.advance({ days: 2, hours: 3 });
    const rows = ABILITY_MODIFIERS.rows.map((row) => ({ ...row, modifier: -20 }));
    game.send('AmendRules', { tables: { 'ability-modifiers': rows }, reason: 'Darker days' });
    const needed = game.recorded('MadnessForeseen')[1].saves.map(({ needed }: any) => needed);
    expect(needed.slice(0, 3)).toEqual([-8, -7, 14]);
  });

  it.each([
    ['PerformCeremony', 11 * DAY - 5, false],
    ['StudySpell', 10 * DAY, true],
  ])('whose bout comes during %s begun at %i goes on with it: %s', (name, begun, goesOn) => {
    const rolls = { madness: ones(11) };
    const game = new Game({ pacing: 'clocked' }).with({
      ...RA_RAMSES,
      abilities: {},
      level: 7,
      weaknesses: { mad: 1 },
      saves: { spells: 12 },
      rolls,
    });
    game.advance(begun);
    game.act(name, 'ra-ramses', { spell: goesOn ? 'bless' : 'choking grip' });
    game.advance(11 * DAY - begun);
    expect(game.conditions('ra-ramses')).toContain('mad');
    expect(game.sheet('ra-ramses').activity !== null).toBe(goesOn);
  });

  it('keeps the saves made so far when the target changes', () => {
    const game = mad();
    game.advance({ days: 4, hours: 3 });
    game.update('baldur', { saves: { spells: 18 }, rolls: { madness: [1] } });
    game.advance({ hours: 21 });
    expect(game.recorded('MadnessStruck')[0].saves.map(({ needed }: any) => needed)).toEqual([
      -8, -7, -6, -5, 2,
    ]);
  });

  it.each([
    ['RemoveWeakness', { weakness: 'Mad' }],
    ['UpdateCharacter', { weaknesses: {} }],
    ['ImposeCondition', { kind: 'dead' }],
    ['RetireCharacter', {}],
  ])('has no more bouts after %s', (name, body) => {
    const game = mad();
    game.rule(name, 'baldur', body);
    expect(typesOf(game.advance({ years: 5 }))).toEqual(['TimeAdvanced']);
  });

  it('begins again at +20 on waking from torpor', () => {
    const game = mad();
    game.advance({ days: 5 });
    game.rule('ImposeCondition', 'baldur', { kind: 'torpid', duration: { days: 100 } });
    game.advance({ days: 100 });
    expect(game.recorded('MadnessForeseen')[1].saves[0]).toMatchObject({ thrownAt: 106 * DAY, bonus: 20 });
  });

  it('has a bout every 11 to 30 days, from the day that corruption brings the weakness', () => {
    const game = new Game().with({ ...BALDUR, corruption: 32 });
    game.corrupt('baldur', 1, 6);
    game.advance({ years: 1 });
    const days = [
      0,
      ...game.log.filter(({ type }) => type === 'MadnessStruck').map(({ time }) => time / DAY),
    ];
    const gaps = days.slice(1).map((day, index) => day - days[index]!);
    expect(gaps.length).toBeGreaterThan(11);
    expect(gaps.filter((gap) => gap < 11 || gap > 30)).toEqual([]);
  });
});
