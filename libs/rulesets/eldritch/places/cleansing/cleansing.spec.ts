import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { ARWEN, PEASANT } from '../../tabletop.fixture.js';
import { byFiat, MAGE, PRIEST, Site } from '../site.fixture.js';

const SURE = { rolls: { ceremony: [20] } };

describe('a blessing or a bane', () => {
  it.each([
    ['BlessPlace', 'chaos', 'minor', null],
    ['BlessPlace', 'chaos', 'major', 'shadowed'],
    ['BlessPlace', 'chaos', 'supreme', 'blighted'],
    ['BanePlace', 'law', 'minor', null],
    ['BanePlace', 'law', 'major', 'illuminated'],
    ['BanePlace', 'law', 'supreme', 'hallowed'],
  ])('%s leaves %s of %s rank %s for an hour, however often it is worked', (name, source, rank, lowered) => {
    const game = byFiat(source, rank).housing(PRIEST);
    const { kind } = game.site;
    game.at(name, { character: 'priest', ...SURE });
    expect(game.at(name, { character: 'priest', ...SURE })).toMatchObject({
      outcome: 'success',
      place: { kind: lowered, fringe: { kind: lowered } },
    });
    game.advance(HOUR - 1);
    expect(game.site.kind).toBe(lowered);
    game.advance(1);
    expect(game.site).toMatchObject({ kind, abatements: [] });
  });

  it('does nothing to a power of another source, or when the ceremony fails', () => {
    const game = byFiat('law', 'minor').housing(PRIEST);
    expect(game.at('BlessPlace', { character: 'priest', ...SURE }).place.kind).toBe('illuminated');
    expect(
      game.at('BanePlace', { character: 'priest', pace: 'hasty', rolls: { ceremony: [1], mishap: [20] } }),
    ).toMatchObject({
      outcome: 'botch',
      place: { kind: 'illuminated' },
    });
    expect(game.sheet('priest')).toMatchObject({ stigma: 1, corruption: 1 });
  });

  it('costs a slot or spell points, as any casting or song does', () => {
    const game = byFiat('chaos', 'minor').housing(MAGE, { ...ARWEN, repertoire: ['bless'] });
    expect(game.send('BlessPlace', { character: 'mage' }, player('mage')).result).toMatchObject({
      casting: { slot: 2 },
      place: { kind: null },
    });
    expect(game.at('BlessPlace', { character: 'arwen' }).song.cost).toBe(2);
    expect(game.refusalAt('BlessPlace', { character: 'mage', tap: true })).toBe('invalid-request');
    expect(game.with(PEASANT).refusalAt('BlessPlace', { character: 'peasant' })).toBe('not-a-spellcaster');
  });

  it('has the odds of its ceremony', () => {
    const game = byFiat('chaos', 'supreme').housing(PRIEST);
    const ceremony = game.odds('PerformCeremony', { character: 'priest', spell: 'bless' });
    expect(game.odds('BlessPlace', { character: 'priest' })).toMatchObject({
      success: ceremony.success,
      ceremony,
    });
  });

  it('takes hold only as a clocked ceremony ends, and not if it is interrupted', () => {
    const game = byFiat('chaos', 'minor', {}, { pacing: 'clocked' }).housing(PRIEST);
    game.at('BlessPlace', { character: 'priest', rolls: { mishap: [20] } });
    game.send('InterruptActivity', { character: 'priest' });
    expect([game.site.kind, game.sheet('priest').stigma]).toEqual(['shadowed', 1]);
    game.advance(game.at('BlessPlace', { character: 'priest', ...SURE }).completesAt - game.time);
    expect(game.site.kind).toBeNull();
  });

  it('shelters only those within it, in a zone that is larger', () => {
    const game = byFiat('chaos', 'supreme', { area: 10_000 }).housing(MAGE, PEASANT);
    const pointAt = (id: string) => game.sheet(id).exposure.nextPoint.at;
    expect(game.at('BlessPlace', { character: 'mage' })).toMatchObject({
      casting: { effectLevel: 9 },
      place: { kind: 'forsaken' },
    });
    expect([pointAt('mage'), pointAt('peasant')]).toEqual([30 * DAY, 7 * DAY]);
    expect(game.place('site', player('peasant')).abatements).toEqual([
      { against: 'chaos', means: 'spell', zone: 'core', area: 7854, until: HOUR },
    ]);
    expect(game.cast('mage', 'bless').effectLevel).toBe(11);
    game.advance(HOUR);
    expect(pointAt('mage')).toBe(7 * DAY + HOUR - (HOUR * 7) / 30);
  });

  it('may cover the core and not the fringe, and vials add up', () => {
    const game = new Site().swayedBy('creatures').altar('lawful', 150);
    expect(game.at('SprinkleWater', { water: 'unholy' }).kind).toBe('hallowed');
    expect(game.at('SprinkleWater', { water: 'unholy' })).toMatchObject({
      kind: 'illuminated',
      fringe: { kind: 'illuminated' },
    });
    expect(game.at('SprinkleWater', { water: 'unholy', zone: 'fringe', vials: 30 }).fringe.kind).toBeNull();
  });

  it('covers a sinkhole that fits in its circle, however large the place around it', () => {
    const game = new Site({ area: 10_000 }).swayedBy('dead').altar('chaotic', 100);
    game.at('CremateDead', { count: 9000 });
    expect(game.at('DeclareSpellOnPlace', { spell: 'bless' })).toMatchObject({
      kind: 'shadowed',
      fringe: { kind: null },
    });
  });

  it('is never pushed out by another', () => {
    const game = byFiat('chaos', 'minor');
    game.at('DeclareSpellOnPlace', { spell: 'bless' });
    for (let vials = 1; vials < 100; vials++) game.at('SprinkleWater', { water: 'unholy' });
    expect(game.refusalAt('SprinkleWater', { water: 'unholy' })).toBe('too-many-abatements');
    expect(game.site.kind).toBeNull();
  });

  it('needs a player’s character to be there, and tells a hidden place from none to no player', () => {
    const game = byFiat('chaos', 'minor', { hidden: true }).with(MAGE).withPlace('inn');
    const refusal = (body = {}) => game.refusal('BlessPlace', { character: 'mage', ...body }, player('mage'));
    const nowhere = refusal();
    game.reside('mage', 'site');
    expect(refusal()).toEqual(nowhere);
    expect([refusal({ place: 'site' }).code, refusal({ place: 'inn' }).code]).toEqual([
      'not-found',
      'not-in-place',
    ]);
    game.at('BlessPlace', { character: 'mage' });
    expect(JSON.stringify([game.history(player('mage')), game.story(player('mage'))])).not.toMatch(
      /"site|Site/,
    );
  });
});

describe('lasting cleansing', () => {
  it.each([
    ['chaotic', 'holy', 'unholy', 'shadowed'],
    ['lawful', 'unholy', 'holy', 'illuminated'],
  ])('ends a smashed %s altar with %s water', (alignment, water, wrongWater, kind) => {
    const game = new Site().altar(alignment);
    expect(game.at('SprinkleWater', { water }).altars[alignment]).toBe(2500);
    expect(game.at('SmashAltar', { alignment })).toMatchObject({ kind, smashedAltars: [alignment] });
    expect(game.refusalAt('SmashAltar', { alignment })).toBe('no-altar');
    expect(game.at('SprinkleWater', { water: wrongWater }).kind).toBe(kind);
    game.at('SprinkleWater', { water });
    game.advance(DAY);
    expect(game.site).toMatchObject({ kind: null, altars: { [alignment]: 0 }, smashedAltars: [] });
  });

  it.each([
    ['dead', 'chaotic', 'shadowed'],
    ['creatures', 'lawful', 'illuminated'],
  ] as const)(
    'dispels an altar and the %s separately, and the latter return',
    (presence, alignment, minor) => {
      const game = new Site().swayedBy(presence).altar(alignment).housing(PRIEST);
      const body = { character: 'priest', ...SURE };
      expect(game.at('DispelPlace', body)).toMatchObject({
        ceremony: { spell: 'dispel-evil' },
        place: { kind: minor },
      });
      expect(game.at('DispelPlace', body).place.kind).toBeNull();
      expect(game.refusalAt('DispelPlace', body)).toBe('nothing-to-dispel');
      game.advance({ years: 1 });
      expect(game.site.kind).toBe(minor);
    },
  );

  it('uses the Dispel Good of a world that has one', () => {
    const game = new Site().altar('lawful').housing(MAGE);
    game.send('DefineSpell', { name: 'Dispel Good', level: 5, shade: 'black', types: [] });
    expect(game.refusalAt('DispelPlace', { character: 'mage' })).toBe('not-in-repertoire');
    expect(game.refusalAt('DeclareSpellOnPlace', { spell: 'dispel evil' })).toBe('nothing-to-dispel');
    expect(game.at('DeclareSpellOnPlace', { spell: 'dispel good' }).kind).toBeNull();
  });

  it('leaves the forsaken to ritual, which the Judge decrees', () => {
    const game = byFiat('chaos', 'supreme').altar('chaotic');
    game.at('InterDead', { count: 10 });
    expect(game.refusalAt('DeclareSpellOnPlace', { spell: 'dispel evil' })).toBe('needs-ritual');
    expect(game.at('DecreePower', { reason: 'The lost rite' })).toMatchObject({
      kind: 'shadowed',
      dead: { nextRollAt: 360 * DAY },
    });
  });

  it('has only a Lawful caster cremate the dead, who then shadow nothing', () => {
    const game = new Site().swayedBy('dead').with(MAGE, PRIEST);
    game.at('LeaveCorpse');
    expect(game.refusalAt('CremateDead', { character: 'mage' })).toBe('not-a-lawful-caster');
    expect(game.at('CremateDead', { count: 2480 })).toMatchObject({ coreArea: 100, fringe: { kind: null } });
    expect(game.at('CremateDead', { character: 'priest' })).toMatchObject({
      kind: null,
      corpses: [],
      dead: { count: 0, tookHold: false, nextRollAt: null },
    });
    expect(game.refusalAt('CremateDead')).toBe('no-dead');
  });

  it('needs shrines of 5 gp for each of the dead', () => {
    const game = new Site().swayedBy('dead');
    expect(game.at('ErectShrine', { value: 12_499 }).kind).toBe('shadowed');
    expect(game.at('ErectShrine', { value: 1 })).toMatchObject({ kind: null, dead: { nextRollAt: null } });
    expect(game.advance({ years: 50 }).events).toHaveLength(1);
    expect(game.at('InterDead', { count: 1 }).dead.nextRollAt).toBe(game.time + 360 * DAY);
    game.at('ErectShrine', { value: 5 });
    expect(game.at('DestroyShrines').dead.nextRollAt).not.toBeNull();
  });

  it('depurifies a dwelling for good once its last creature is gone', () => {
    const game = new Site().swayedBy('creatures');
    expect(game.at('DriveOffCreatures', { creatures: 'good', amount: 2499 }).kind).toBe('illuminated');
    expect(game.at('DriveOffCreatures', { creatures: 'good' })).toMatchObject({
      kind: null,
      creatures: { nextRollAt: null },
    });
  });
});
