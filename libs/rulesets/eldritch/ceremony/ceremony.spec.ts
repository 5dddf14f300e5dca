import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, TURN } from '@leyline/kernel';
import { JUDGE, player } from '@leyline/kernel/testing';
import { BALBUS, Game, PEASANT, RA_RAMSES, typesOf } from '../tabletop.fixture.js';
import { ceremonyTarget } from './ceremony-throw.js';

const ANIMATE = { character: 'ra-ramses', spell: 'animate-dead' };
const ramses = (changes = {}) => new Game().with({ ...RA_RAMSES, ...changes });
const adept = (...repertoire: string[]) => ramses({ level: 14, implements: { chthonic: 6 }, repertoire });

describe('the throw', () => {
  it.each([
    [1, 1, 10],
    [14, 1, -3],
    [1, 6, 20],
    [14, 6, 7],
  ])('of a level %i caster at a level %i ceremony has the target %i', (caster, ceremony, target) => {
    expect(ceremonyTarget(caster, ceremony)).toBe(target);
  });

  it('is no sure success on a natural 20', () => {
    const game = ramses({ level: 1, abilities: { wis: 3 } });
    expect(game.perform('ra-ramses', 'animate-dead', { ceremony: [20] }, { pace: 'hasty' })).toMatchObject({
      needed: 23,
      outcome: 'failure',
    });
  });

  it.each([
    ['regular', 1, true],
    ['regular', 2, false],
    ['hasty', 3, true],
    ['hasty', 4, false],
  ])(
    'against a %s mishap fails on its botching faces however low the need: %i is %s',
    (pace, face, suffers) => {
      const result = adept('choking grip').perform(
        'ra-ramses',
        'choking grip',
        { ceremony: [1], mishap: [face] },
        { pace },
      );
      expect(result.needed).toBeLessThan(1);
      expect(result.outcome).toBe('botch');
      expect(result.mishap !== null).toBe(suffers);
    },
  );

  it.each([
    [{ 'Performance: Chanting': 3, 'PERFORMANCE (singing)': 1 }, 5],
    [{ 'performance-epic-poetry': 1 }, 5],
    [{ Performance: 1 }, 5],
    [{ 'Performance: Musical Instrument': 1 }, 5],
    [{ 'performance (chanting)': 0 }, 6],
    [{ 'performance (juggling)': 1, alchemy: 2, constructor: 1 }, 6],
  ])('with the proficiencies %j needs %i', (proficiencies, needed) => {
    expect(ramses({ proficiencies }).perform('ra-ramses', 'animate-dead', {}).needed).toBe(needed);
  });
});

describe('a mishap', () => {
  it.each([
    ['choking grip', 'minor', 'implements-lost'],
    ['bane', 'minor', 'implements-lost'],
    ['dismember', 'minor', 'implements-lost'],
    ['animate dead', 'major', 'minor'],
    ['mirage', 'major', 'minor'],
    ['enslave', 'catastrophic', 'major'],
  ])('of %s is %s, or %s if methodical', (spell, regular, methodical) => {
    const degreeAt = (pace: string) =>
      adept(spell).perform('ra-ramses', spell, { ceremony: [1], mishap: [1] }, { pace }).mishap.degree;
    expect([degreeAt('regular'), degreeAt('methodical')]).toEqual([regular, methodical]);
  });

  it('that loses the implements rolls on no table, and leaves nothing to purify with', () => {
    const game = ramses();
    expect(
      game.perform('ra-ramses', 'choking grip', { ceremony: [1], mishap: [1] }, { pace: 'methodical' })
        .mishap,
    ).toEqual({ degree: 'implements-lost', roll: null, effect: null });
    expect(game.sheet('ra-ramses').implements).toEqual({});
    expect(game.refusal('PurifyStigma', { character: 'ra-ramses' }).code).toBe('implements-inadequate');
  });

  it.each([
    ['antiquarian', 'aging'],
    ['runic', 'aging'],
    ['sylvan', 'aging'],
    ['shamanic', 'totem-change'],
    ['liturgical', 'feeblemind'],
    ['theurgical', 'feeblemind'],
  ])('of the %s tradition is %s on a 4', (tradition, kind) => {
    const game = ramses({ traditions: [tradition], implements: { [tradition]: 4 } });
    game.perform('ra-ramses', 'animate-dead', { ceremony: [1], mishap: [1], mishapTable: [4] });
    expect(game.recorded('MishapSuffered')).toMatchObject([{ degree: 'major', roll: 4, effect: { kind } }]);
  });
});

describe('an interruption', () => {
  it('is a botch with no ceremony throw and no corruption, and with a mishap throw', () => {
    const game = ramses();
    expect(
      game.perform('ra-ramses', 'animate-dead', { ceremony: [20], mishap: [6] }, { interrupted: true }),
    ).toMatchObject({ outcome: 'botch', roll: null, mishapThrow: 6, mishap: null });
    expect(game.sheet('ra-ramses')).toMatchObject({ stigma: 1, corruption: 0, implements: { chthonic: 3 } });
  });

  it('of an unknown ceremony is a mishap outright', () => {
    expect(
      ramses().perform('ra-ramses', 'bane', { mishap: [20] }, { interrupted: true, codex: true }),
    ).toMatchObject({
      mishapThrow: null,
      mishap: { degree: 'minor' },
    });
  });
});

describe('corruption from a ceremony', () => {
  it.each([
    ['choking grip', false, 20, 1],
    ['choking grip', true, 20, 1],
    ['choking grip', false, 1, 1],
    ['burning sparks', false, 20, 0],
    ['burning sparks', true, 20, 1],
    ['burning sparks', true, 1, 1],
    ['counterspell', true, 20, 0],
  ])('%s, with corrupt purpose %s and a roll of %i, costs %i', (spell, corruptPurpose, roll, points) => {
    const game = adept(spell);
    game.perform('ra-ramses', spell, { ceremony: [roll] }, { corruptPurpose });
    expect(game.sheet('ra-ramses').corruption).toBe(points);
  });
});

describe('a complex ceremony', () => {
  const STALKER = 'Summon Invisible Stalker';
  const again = (game: Game, spell: string) =>
    game.attempt('PerformCeremony', { character: 'ra-ramses', spell });

  it.each([
    ['regular', HOUR],
    ['hasty', TURN],
    ['methodical', 7 * DAY],
  ])('at %s pace takes %i seconds', (pace, duration) => {
    expect(adept(STALKER).perform('ra-ramses', STALKER, {}, { pace }).duration).toBe(duration);
  });

  it.each([
    [STALKER, 1, 30, HOUR],
    ['Conjure Imp', 1, 7, TURN],
    ['Conjure Genie', 4, 7, TURN],
  ])('%s succeeds %i times in %i days', (spell, uses, days, duration) => {
    const game = adept(spell);
    for (let use = 0; use < uses; use++) {
      expect(game.perform('ra-ramses', spell, { ceremony: [20] }).duration).toBe(duration);
    }
    game.advance(days * DAY - 1);
    expect(again(game, spell)).toMatchObject({ code: 'limit-reached' });
    game.advance(1);
    expect(again(game, spell)).toHaveProperty('result');
  });

  it('is not used up by a failure, nor by another ceremony', () => {
    const game = adept(STALKER, 'Conjure Imp');
    game.perform('ra-ramses', 'Conjure Imp', { ceremony: [20] });
    expect(game.perform('ra-ramses', STALKER, { ceremony: [2] }).outcome).toBe('failure');
    expect(again(game, STALKER)).toHaveProperty('result');
  });
});

describe('who may perform', () => {
  it.each([
    ['not-a-ceremonialist', { kind: 'none' }, {}],
    ['not-a-ceremonialist', { kind: 'spellcaster', traditions: [] }, {}],
    ['stigmatized', { stigma: 4 }, {}],
    ['not-in-repertoire', {}, { spell: 'bane' }],
    ['not-a-ceremony', { repertoire: ['gate'] }, { spell: 'gate' }],
    ['implements-inadequate', { implements: { chthonic: 3 } }, {}],
    ['implements-inadequate', { implements: { runic: 6 } }, {}],
    ['implements-inadequate', { implements: { chthonic: 4, runic: 6 } }, { tradition: 'runic' }],
    ['not-found', {}, { spell: 'constructor' }],
    ['invalid-request', {}, { tradition: 'constructor' }],
    ['invalid-request', {}, { rolls: { ceremony: [21] } }],
    ['invalid-request', {}, { rolls: { mishapTable: [11] } }],
  ])('is refused as %s, given %j and %j', (code, sheet, body) => {
    expect(ramses(sheet).refusal('PerformCeremony', { ...ANIMATE, ...body }).code).toBe(code);
  });

  it.each(['spellcaster', 'spellsinger'])('includes a %s with a tradition', (kind) => {
    expect(ramses({ kind }).perform('ra-ramses', 'animate-dead', { ceremony: [6] }).outcome).toBe('success');
  });

  it('uses the best implements unless told otherwise, and damages only those', () => {
    const game = ramses({ traditions: ['chthonic', 'runic'], implements: { chthonic: 4, runic: 5 } });
    expect(game.perform('ra-ramses', 'animate-dead', { ceremony: [1], mishap: [20] }).tradition).toBe(
      'runic',
    );
    expect(game.sheet('ra-ramses').implements).toEqual({ chthonic: 4, runic: 4 });
    expect(game.perform('ra-ramses', 'animate-dead', {}, { tradition: 'Runic' }).tradition).toBe('runic');
  });

  it('lets a player read only from a codex that the character holds', () => {
    const game = ramses();
    const body = { character: 'ra-ramses', spell: 'bane', codex: true };
    expect(game.refusal('PerformCeremony', body, player('ra-ramses')).code).toBe('not-in-repertoire');
    game.update('ra-ramses', { codices: ['Bane'] });
    expect(game.send('PerformCeremony', body, player('ra-ramses')).result).toMatchObject({ unknown: true });
  });

  it('takes no penalty for a codex of what is known', () => {
    expect(ramses().perform('ra-ramses', 'animate-dead', {}, { codex: true }).needed).toBe(6);
  });
});

describe('stigma', () => {
  it.each([
    [[], 1],
    [['bane', 'gate'], 2],
  ])('with the repertoire %j has the threshold %i', (repertoire, threshold) => {
    expect(ramses({ repertoire }).sheet('ra-ramses').stigmaThreshold).toBe(threshold);
  });

  it('is purified with implements that are damaged to level 0', () => {
    const game = new Game().with({ ...BALBUS, implements: { liturgical: 1 } });
    game.perform('balbus', 'counterspell', { ceremony: [1], mishap: [20] });
    game.send('PurifyStigma', { character: 'balbus' }, player('balbus'));
    expect(game.sheet('balbus')).toMatchObject({ stigma: 0, implements: { liturgical: 0 } });
  });

  it('is no concern of a peasant', () => {
    expect(new Game().with(PEASANT).refusal('PurifyStigma', { character: 'peasant' }).code).toBe(
      'not-a-ceremonialist',
    );
  });
});

it('replaces a set of implements, and reports the price', () => {
  const game = ramses();
  const body = { character: 'ra-ramses', tradition: 'Chthonic', level: 5 };
  expect(game.send('AcquireImplements', body).result).toEqual({
    tradition: 'chthonic',
    level: 5,
    cost: 1225,
  });
  expect(game.sheet('ra-ramses').implements).toEqual({ chthonic: 5 });
  expect(game.refusal('AcquireImplements', { ...body, tradition: 'modern' }).code).toBe('invalid-request');
});

describe('assistants', () => {
  const ASHANTI = { ...RA_RAMSES, name: 'Ashanti', abilities: {}, repertoire: ['bane'] };
  const helped = { assistants: ['ashanti'] };
  const pair = (changes = {}) => ramses().with({ ...ASHANTI, ...changes });
  const attempt = (game: Game, more = {}, caller = JUDGE) =>
    game.attempt('PerformCeremony', { ...ANIMATE, ...helped, ...more }, caller);

  it('cost the lead a level on a natural 1, and botch nothing', () => {
    const game = pair();
    expect(game.perform('ra-ramses', 'animate-dead', { assist: [1], ceremony: [7] }, helped)).toMatchObject({
      outcome: 'success',
      target: 9,
      effectLevel: 8,
    });
    expect(game.sheet('ashanti')).toMatchObject({ stigma: 0, corruption: 1 });
  });

  it('share the stigma and the mishap of a botch, but not the damage', () => {
    const game = pair();
    const { events } = game.send('PerformCeremony', {
      ...ANIMATE,
      ...helped,
      rolls: { ceremony: [1], mishap: [1], mishapTable: [3] },
    });
    expect(typesOf({ events: events.filter(({ stream }) => stream === 'character/ashanti') })).toEqual([
      'CeremonyAssisted',
      'StigmaGained',
      'MishapSuffered',
      'ConditionGained',
      'CorruptionGained',
    ]);
    expect(game.sheet('ashanti').implements).toEqual({ chthonic: 4 });
  });

  it('lose their own implements of the tradition when that is the mishap', () => {
    const game = pair({ implements: { chthonic: 4, runic: 1 } });
    game.perform(
      'ra-ramses',
      'choking grip',
      { ceremony: [1], mishap: [1] },
      { ...helped, pace: 'methodical' },
    );
    expect(game.sheet('ashanti').implements).toEqual({ runic: 1 });
  });

  it('are not corrupted by grey magic, whatever its purpose', () => {
    const game = pair();
    game.perform('ra-ramses', 'burning sparks', {}, { ...helped, codex: true, corruptPurpose: true });
    expect([game.sheet('ra-ramses').corruption, game.sheet('ashanti').corruption]).toEqual([1, 0]);
  });

  it('make no throw in an interrupted ceremony, and gain only its stigma', () => {
    const game = pair();
    game.perform('ra-ramses', 'animate-dead', { mishap: [20] }, { ...helped, interrupted: true });
    expect(game.recorded('CeremonyAssisted')).toEqual([]);
    expect(game.sheet('ashanti')).toMatchObject({ stigma: 1, corruption: 0 });
  });

  it('have their own modifiers, no penalty for an unknown ceremony, and no need of implements', () => {
    const game = pair({
      abilities: { wis: 8 },
      proficiencies: { 'performance (dancing)': 1 },
      implements: {},
    });
    game.withPlace('pit', 'chaos', 'major');
    for (const character of ['ra-ramses', 'ashanti']) game.reside(character, 'pit');
    game.perform('ra-ramses', 'dismember', {}, { ...helped, codex: true, pace: 'methodical' });
    expect(game.recorded('CeremonyAssisted')[0].modifiers).toEqual([
      { source: 'wisdom', value: -1 },
      { source: 'performance', value: 1 },
      { source: 'pace', value: 4 },
      { source: 'place', value: 2 },
    ]);
  });

  it.each([
    ['no ceremonialist', { kind: 'none' }, {}],
    ['stigmatized', { stigma: 2 }, {}],
    ['hasty', {}, { pace: 'hasty' }],
    ['two parts', {}, { assistants: ['ashanti', 'ashanti'] }],
    ['two parts', {}, { assistants: ['ra-ramses'] }],
  ])('cannot assist: %s', (why, sheet, body) => {
    expect(attempt(pair(sheet), body)).toMatchObject({
      code: 'cannot-assist',
      detail: expect.stringContaining(why),
    });
  });

  it('must be where the lead is, and in play', () => {
    const game = pair().withPlace('tower');
    game.reside('ashanti', 'tower');
    expect(attempt(game)).toMatchObject({ code: 'cannot-assist' });
    game.send('RetireCharacter', { character: 'ashanti', reason: 'Gone east' });
    expect(attempt(game)).toMatchObject({
      code: 'cannot-assist',
      detail: expect.stringContaining('retired'),
    });
  });

  it('number no more than the ceremony’s level', () => {
    const game = pair().with(ASHANTI);
    const two = { assistants: ['ashanti', 'ashanti-2'], codex: true };
    expect(attempt(game, { ...two, spell: 'choking grip' })).toMatchObject({ code: 'too-many-assistants' });
    expect(attempt(game, { ...two, spell: 'bane' })).toHaveProperty('result');
  });

  describe('of another player', () => {
    const offer = { character: 'ashanti', lead: 'ra-ramses' };

    it('help from their offer until they withdraw it', () => {
      const game = pair({ repertoire: ['enslave'] });
      const byLead = () => attempt(game, { spell: 'choking grip' }, player('ra-ramses'));
      expect(byLead()).toMatchObject({ code: 'forbidden' });
      expect(game.refusal('OfferAssistance', offer, player('ra-ramses')).code).toBe('forbidden');
      game.send('OfferAssistance', offer, player('ashanti'));
      expect(game.send('OfferAssistance', offer, player('ashanti')).result).toEqual({
        offers: ['ra-ramses'],
      });
      expect([byLead(), byLead()]).toMatchObject([{ result: {} }, { result: {} }]);
      expect(game.refusal('WithdrawAssistance', offer, player('ra-ramses')).code).toBe('forbidden');
      game.send('WithdrawAssistance', offer, player('ashanti'));
      expect(byLead()).toMatchObject({ code: 'forbidden' });
    });

    it('need no offer when one player has both', () => {
      expect(attempt(pair(), {}, player('ra-ramses', 'ashanti'))).toHaveProperty('result');
    });

    it('keep their sheet from the lead', () => {
      const game = pair();
      game.send('OfferAssistance', offer);
      const { result, events } = game.send('PerformCeremony', { ...ANIMATE, ...helped }, player('ra-ramses'));
      expect(result.assistants).toEqual([{ character: 'ashanti', levels: expect.any(Number) }]);
      expect(new Set(events.map(({ stream }) => stream))).toEqual(new Set(['character/ra-ramses']));
      expect(JSON.stringify(events)).not.toContain('"assist"');

      game.update('ashanti', { stigma: 2 });
      game.send('AcquireImplements', { character: 'ra-ramses', tradition: 'chthonic', level: 4 });
      expect(attempt(game, {}, player('ra-ramses'))).toMatchObject({
        code: 'cannot-assist',
        detail: expect.not.stringContaining('stigma'),
      });
    });

    it('offer neither to themselves nor without end', () => {
      const game = pair();
      expect(game.refusal('OfferAssistance', { ...offer, lead: 'ashanti' }).code).toBe('cannot-assist');
      for (let lead = 0; lead < 100; lead++) {
        game
          .with({ ...PEASANT, id: `lead-${lead}` })
          .send('OfferAssistance', { ...offer, lead: `lead-${lead}` });
      }
      expect(game.refusal('OfferAssistance', offer).code).toBe('too-many-offers');
    });
  });
});
