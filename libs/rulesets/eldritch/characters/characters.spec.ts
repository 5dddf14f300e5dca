import { describe, expect, it } from '@jest/globals';
import { player, SPECTATOR } from '@leyline/kernel/testing';
import { Game, PEASANT, RA_RAMSES, typesOf } from '../tabletop.fixture.js';

describe('CreateCharacter', () => {
  it('needs only a name, a kind, a level and an alignment', () => {
    const game = new Game();
    const body = { name: 'Éowyn of the Mark', kind: 'None', level: 0, alignment: 'LAWFUL' };
    expect(game.send('CreateCharacter', body).result).toEqual({ id: 'eowyn-of-the-mark' });
    expect(game.sheet('eowyn-of-the-mark')).toMatchObject({
      kind: 'none',
      alignment: 'lawful',
      abilities: { str: 10, int: 10, wis: 10, dex: 10, con: 10, cha: 10 },
      repertoire: [],
      stigma: 0,
      corruption: 0,
      residence: null,
      activity: null,
    });
  });

  it('takes the sheet as it stands', () => {
    const game = new Game().with({
      ...RA_RAMSES,
      traditions: ['Chthonic', 'chthonic'],
      repertoire: ['Animate Dead', 'animate-dead'],
      proficiencies: { 'Performance: Chanting': 1, 'Craft (armor-making)': 2 },
      weaknesses: { Obsessed: 1, 'Frightening to Beasts': 1, mad: 0 },
      corruption: 64,
      stigma: 1,
    });
    const { abilities, traditions, repertoire, proficiencies, weaknesses, corruption } =
      game.sheet('ra-ramses');
    expect({ wis: abilities.wis, traditions, repertoire, proficiencies, weaknesses, corruption }).toEqual({
      wis: 16,
      traditions: ['chthonic'],
      repertoire: ['animate-dead'],
      proficiencies: { 'performance (chanting)': 1, 'craft (armor-making)': 2 },
      weaknesses: { obsessed: 1, 'frightening-to-beasts': 1 },
      corruption: 64,
    });
    expect(game.recorded('CorruptionGained')).toMatchObject([{ change: 64, total: 64, cause: 'creation' }]);
    expect(game.recorded('StigmaGained')).toEqual([{ change: 1, total: 1, cause: 'creation' }]);
  });

  it.each([
    [{ level: 15 }, 'level'],
    [{ abilities: { wis: 2 } }, 'abilities.wis'],
    [{ abilities: { luck: 9 } }, 'abilities.luck'],
    [{ traditions: ['chthonic', 'modern'] }, 'traditions.1'],
    [{ implements: { constructor: 1 } }, 'implements.constructor'],
    [{ implements: { chthonic: 7 } }, 'implements.chthonic'],
    [{ weaknesses: { ticklish: 1 } }, 'weaknesses.ticklish'],
    [{ weaknesses: { sleepless: 6 } }, 'weaknesses.sleepless'],
    [{ corruption: -1 }, 'corruption'],
    [{ class: 'constructor' }, 'class'],
    [{ race: 'ent' }, 'race'],
    [{ progression: 'Eldritch 5' }, 'progression'],
    [{ foreignCodices: [{ spell: 'bane', tradition: 'modern' }] }, 'foreignCodices.0.tradition'],
    [{ saves: { breath: 12 } }, 'saves.breath'],
    [{ hitPoints: 9, maxHitPoints: 8 }, 'hitPoints'],
    [{ hitPoints: 0 }, 'maxHitPoints'],
  ])('refuses %j, and names the field', (sheet, path) => {
    expect(new Game().refusal('CreateCharacter', { ...PEASANT, ...sheet })).toMatchObject({
      code: 'invalid-request',
      extras: { errors: [{ path }] },
    });
  });

  it('refuses a spell that does not exist, and an id that does', () => {
    const game = new Game().with({ ...PEASANT, id: 'constructor' });
    expect(game.refusal('CreateCharacter', { ...PEASANT, repertoire: ['abracadabra'] }).code).toBe(
      'not-found',
    );
    expect(game.refusal('CreateCharacter', { ...PEASANT, id: 'constructor' }).code).toBe('already-exists');
  });
});

describe('UpdateCharacter', () => {
  it('changes only what it is given, and a new repertoire costs no corruption', () => {
    const game = new Game().with(RA_RAMSES);
    const before = game.sheet('ra-ramses');
    game.update('ra-ramses', { level: 0, abilities: { str: 18 }, repertoire: ['enslave'] });
    expect(game.sheet('ra-ramses')).toEqual({
      ...before,
      level: 0,
      abilities: { ...before.abilities, str: 18 },
      repertoire: ['enslave'],
      stigmaThreshold: 6,
      weaknessCap: 6,
      repertoireLimits: [],
      savesNeeded: { paralysis: 11, death: 11, blast: 13, staffs: 9, spells: 10 },
    });
  });

  it('records corruption and stigma as changes with the Judge’s reason', () => {
    const game = new Game().with({ ...RA_RAMSES, corruption: 9, stigma: 3 });
    const answer = game.send('UpdateCharacter', {
      character: 'ra-ramses',
      corruption: 4,
      stigma: 1,
      reason: 'Miscounted',
    });
    expect(typesOf(answer)).toEqual(['CharacterUpdated', 'StigmaPurified', 'CorruptionShed']);
    expect(answer.events.slice(1).map(({ data }) => data)).toMatchObject([
      { change: -2, total: 1, cause: 'judge', reason: 'Miscounted' },
      { change: -5, total: 4, cause: 'judge', reason: 'Miscounted' },
    ]);
  });
});

it.each([
  ['UpdateCharacter', { reason: 'Back' }],
  ['RetireCharacter', { reason: 'Again' }],
  ['LearnSpell', { spell: 'bane' }],
  ['AcquireImplements', { tradition: 'runic', level: 1 }],
  ['PerformCeremony', { spell: 'animate dead' }],
  ['OfferAssistance', { lead: 'peasant' }],
  ['PurifyStigma', {}],
  ['AdjustCorruption', { points: 1, reason: 'Spite' }],
  ['Reside', { place: 'inn' }],
  ['LeavePlace', {}],
  ['PauseExposure', {}],
  ['ResumeExposure', {}],
  ['CastSpell', { spell: 'animate dead' }],
  ['SingSpell', { spell: 'animate dead' }],
  ['StudySpell', { spell: 'bane' }],
  ['AttuneToPlace', { place: 'inn' }],
  ['Rest', {}],
  ['AdjustHitPoints', { points: 1, reason: 'Pity' }],
  ['ImposeCondition', { kind: 'blind', reason: 'Spite' }],
  ['CureCondition', { kind: 'blind', reason: 'Pity' }],
  ['RemoveWeakness', { weakness: 'mad', reason: 'Pity' }],
])('%s is refused for a retired character', (name, body) => {
  const game = new Game().with(RA_RAMSES, PEASANT).withPlace('inn');
  game.send('RetireCharacter', { character: 'ra-ramses', reason: 'Eaten' });
  expect(game.refusal(name, { character: 'ra-ramses', ...body }).code).toBe('retired');
});

it.each([SPECTATOR, player('peasant')])(
  'shows a $role only the id, name and level of another’s character',
  (caller) => {
    const game = new Game().with({ ...RA_RAMSES, corruption: 5 });
    game.perform('ra-ramses', 'animate dead', { ceremony: [1] });
    game.update('ra-ramses', { alignment: 'neutral' });
    game.update('ra-ramses', { level: 10, stigma: 0 });
    expect(game.sheet('ra-ramses', caller)).toEqual({ id: 'ra-ramses', name: 'Ra-Ramses', level: 10 });
    expect(
      game
        .history(caller)
        .slice(1)
        .map(({ type, data }) => [type, data]),
    ).toEqual([
      ['CharacterCreated', { name: 'Ra-Ramses', level: 9 }],
      ['CharacterUpdated', { level: 10 }],
    ]);
  },
);
