import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { diceIn, Refusal, type Caller } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { storyOf } from '../retcon.fixture.js';
import { eldritch } from './index.js';
import { BALBUS, BALDUR, Game, RA_RAMSES } from './tabletop.fixture.js';

const BARROW = { id: 'barrow', name: 'Barrow', area: 2500 };
const ranked = (rank: string) => ({ ...BARROW, power: { source: 'chaos', rank } });

class Campaign extends Game {
  /** Gives the command's id. */
  sent(name: string, body: object, caller?: Caller): string {
    this.send(name, body, caller);
    return this.journal.entries.at(-1)!.commandId;
  }

  corrects(...changes: object[]): Promise<any> {
    return this.retcon({ changes, reason: 'A typing mistake' });
  }

  standing(id: string) {
    return this.archive().standing(`character/${id}`);
  }

  faces(id: string, purpose: string): number[] {
    const dice = this.standing(id).flatMap(({ data }) => diceIn(data));
    return dice.filter((die) => die.purpose === purpose).map(({ face }) => face);
  }
}

/** A major barrow gives a point of corruption a month, and a minor one a point a season. */
function barrow(rank = 'major', choices = {}) {
  const game = new Campaign(choices).with(BALDUR, BALBUS);
  const created = game.sent('CreatePlace', ranked(rank));
  const resided = game.sent('ResideInSinkhole', { character: 'baldur', place: 'barrow' });
  const advanced = game.sent('AdvanceTime', { by: { years: 3 } });
  return { game, created, resided, advanced };
}

afterEach(() => void jest.restoreAllMocks());

describe('a barrow entered with the wrong rank', () => {
  it('is corrected, with all that it did to its resident, and no one else is touched', async () => {
    const { game, created } = barrow();
    const before = [...game.log];
    const report = await game.corrects({ commandId: created, body: ranked('minor') });
    expect(report).toMatchObject({
      differences: [
        { stream: 'character/baldur', before: { corruption: 36 }, after: { corruption: 12 } },
        { stream: 'place/barrow' },
      ],
      refused: [],
      replaced: [created],
    });
    expect(game.sheet('baldur').corruption).toBe(12);
    expect(game.log.slice(0, before.length)).toEqual(before);
    expect(new Set(game.log.slice(before.length).map(({ stream }) => stream))).toEqual(
      new Set(['character/baldur', 'place/barrow', 'world']),
    );
  });

  it('keeps the faces of the timers’ dice, though the timers now fire in other months', async () => {
    const { game, created } = barrow();
    game.advance({ years: 6 });
    const old = game.faces('baldur', 'weakness');
    await game.corrects({ commandId: created, body: ranked('minor') });
    expect(old.length).toBeGreaterThan(1);
    expect(game.faces('baldur', 'weakness')).toEqual(old.slice(0, 1));
  });

  it('lists the commands that would now be refused, and drops them only if told to', async () => {
    const { game, created, resided } = barrow();
    const [changes, length] = [[{ commandId: created, body: BARROW }], game.log.length];
    const refused = [{ commandId: resided, command: 'ResideInSinkhole', code: 'not-a-sinkhole' }];
    expect(await game.corrects(...changes)).toMatchObject({ code: 'has-dependents', extras: { refused } });
    expect(game.log).toHaveLength(length);
    expect(await game.retcon({ changes, reason: '.', dropRefused: true })).toMatchObject({ refused });
    expect(game.sheet('baldur').corruption).toBe(0);
  });

  it('is as it was once the retcon is dropped, dice and all', async () => {
    const { game, created } = barrow();
    const sheet = game.sheet('baldur');
    await game.corrects({ commandId: created, body: ranked('minor') });
    const { commandId } = game.journal.entries.find(({ name }) => name === 'Retcon')!;
    await game.corrects({ commandId, drop: true });
    expect(game.sheet('baldur')).toEqual(sheet);
    const places = (await storyOf(game)).filter(({ name }) => name === 'CreatePlace');
    expect(places.map(({ status }) => status)).toEqual(['stands', 'replaced']);
  });
});

it('a retcon that changes nothing appends only its own record', async () => {
  const { game, created } = barrow();
  for (const body of [ranked('major'), { ...ranked('major'), hidden: false }]) {
    const { length } = game.log;
    expect(await game.corrects({ commandId: created, body })).toMatchObject({ differences: [] });
    expect(game.log.slice(length).map(({ type }) => type)).toEqual(['PastCorrected']);
  }
});

it('an advance of another length moves the clock, and all that came after', async () => {
  const { game, advanced } = barrow();
  game.corrupt('balbus', 1);
  const report = await game.corrects({ commandId: advanced, body: { by: { years: 1 } } });
  expect([report.from / report.to, game.time]).toEqual([3, report.to]);
  expect(game.sheet('baldur').corruption).toBe(12);
  expect(game.standing('balbus').at(-1)).toMatchObject({ time: game.time, data: { change: 1 } });
});

it('an amendment that is put into the past holds from there', async () => {
  const { game, advanced } = barrow();
  const fresh = new Campaign().with(BALDUR, BALBUS);
  const body = { options: { judgeOnly: ['Rest'] }, reason: 'A house rule' };
  const rested = game.sent('Rest', { character: 'balbus' }, player('balbus'));
  fresh.send('AmendRules', body);
  expect(await game.corrects({ before: advanced, command: 'AmendRules', body })).toMatchObject({
    extras: { refused: [{ commandId: rested, code: fresh.refused('Rest', 'balbus', {}, player('balbus')) }] },
  });
});

it('a corrected amendment shows as a difference in the rules', async () => {
  const game = new Campaign();
  const amendment = (judgeOnly: string[]) => ({ options: { judgeOnly }, reason: 'A house rule' });
  const commandId = game.sent('AmendRules', amendment(['Rest']));
  expect((await game.corrects({ commandId, body: amendment(['Reside']) })).differences).toMatchObject([
    {
      stream: 'rules/world',
      before: { options: { judgeOnly: ['Rest'] } },
      after: { options: { judgeOnly: ['Reside'] } },
    },
  ]);
});

describe('a throw that happens again', () => {
  const CEREMONY = { character: 'ra-ramses', spell: 'choking-grip' };

  it.each([
    ['the seed’s', {}],
    ['the Judge’s', { rolls: { ceremony: [20] } }],
  ])('keeps its face when it is %s', async (_, given) => {
    const game = new Campaign().with(RA_RAMSES);
    const first = game.sent('PerformCeremony', { ...CEREMONY, ...given });
    for (let count = 0; count < 3; count++) game.attempt('PerformCeremony', CEREMONY);
    const old = game.faces('ra-ramses', 'ceremony');
    const body = { character: 'ra-ramses', points: 1, reason: 'Forgotten' };
    await game.corrects({ before: first, command: 'AdjustCorruption', body });
    expect(game.faces('ra-ramses', 'ceremony')).toEqual(old);
    const { keptFrom, ...kept } = game
      .standing('ra-ramses')
      .flatMap(({ data }) => diceIn(data))
      .at(-1)!;
    expect(diceIn(game.log[keptFrom! - 1].data)).toContainEqual(kept);
  });

  it('keeps its face though a retcon between did without it', async () => {
    const game = new Campaign().with(BALDUR);
    const points = (count: number) => ({ character: 'baldur', points: count, reason: '.' });
    const commandId = game.sent('AdjustCorruption', points(30));
    game.send('AdjustCorruption', points(30));
    const old = game.faces('baldur', 'weakness');
    await game.corrects({ commandId, drop: true });
    expect(game.faces('baldur', 'weakness').length).toBeLessThan(old.length);
    await game.corrects({ commandId, body: points(30) });
    const dice = game.standing('baldur').flatMap(({ data }) => diceIn(data));
    expect(dice.map(({ face, keptFrom }) => keptFrom && face)).toEqual(old);
  });

  it('keeps a natural 20 when the command’s own mistake is corrected, unless another die is given', async () => {
    const game = new Campaign().with(RA_RAMSES);
    const commandId = game.sent('PerformCeremony', { ...CEREMONY, rolls: { ceremony: [20] } });
    await game.corrects({ commandId, body: { ...CEREMONY, pace: 'hasty' } });
    expect(game.faces('ra-ramses', 'ceremony')).toEqual([20]);
    await game.corrects({ commandId, body: { ...CEREMONY, rolls: { ceremony: [19] } } });
    expect(game.faces('ra-ramses', 'ceremony')).toEqual([19]);
  });
});

describe('what a later command names', () => {
  it('is the same condition, whatever comes or goes before it', async () => {
    const game = new Campaign().with(BALDUR);
    const impose = (kind: string) => ({ character: 'baldur', kind, reason: '.' });
    const blinded = game.sent('ImposeCondition', impose('blind'));
    game.sent('ImposeCondition', impose('deaf'));
    game.rule('CureCondition', 'baldur', { condition: game.sheet('baldur').conditions[1].id });
    await game.corrects(
      { commandId: blinded, drop: true },
      { before: blinded, command: 'ImposeCondition', body: impose('poisoned') },
      { before: blinded, command: 'ImposeCondition', body: impose('feebleminded') },
    );
    expect(game.conditions('baldur')).toEqual(['poisoned', 'feebleminded']);
  });

  it('is the same character, though its name is corrected', async () => {
    const game = new Campaign();
    const commandId = game.sent('CreateCharacter', { ...BALDUR, name: 'Balder' });
    game.corrupt('balder', 2);
    await game.corrects({ commandId, body: BALDUR });
    expect(game.sheet('balder')).toMatchObject({ name: 'Baldur', corruption: 2 });
  });

  it('is the same activity', async () => {
    const game = new Campaign({ pacing: 'clocked' }).with(BALDUR);
    const rested = game.sent('Rest', { character: 'baldur' });
    game.send('InterruptActivity', { activityId: game.journal.entries.at(-1)!.result.activityId });
    const body = { character: 'baldur', points: 1, reason: 'Forgotten' };
    expect(await game.corrects({ before: rested, command: 'AdjustCorruption', body })).toMatchObject({
      refused: [],
    });
    expect(game.sheet('baldur')).toMatchObject({ activity: null, corruption: 1 });
  });
});

it('a player’s command is decided again with that player’s rights', async () => {
  const game = new Campaign().with(BALDUR, BALBUS);
  const commandId = game.sent('Rest', { character: 'baldur' }, player('baldur'));
  expect(await game.corrects({ commandId, body: { character: 'balbus' } })).toMatchObject({
    code: 'forbidden',
  });
});

it('what a change does not reach keeps its events, though its rule has changed since', async () => {
  const { game, created } = barrow();
  game.corrupt('balbus', 2);
  const decide = jest.spyOn(eldritch.commands.get('AdjustCorruption') as any, 'decide');
  decide.mockReturnValue(new Refusal('repealed', 'No more.'));
  expect(await game.corrects({ commandId: created, body: ranked('minor') })).toMatchObject({ refused: [] });
  expect(decide).not.toHaveBeenCalled();
  expect(game.sheet('balbus').corruption).toBe(2);
});

it.each<[string, (id: string) => object[], string]>([
  ['a command that there is not', () => [{ commandId: 'none', drop: true }], 'not-found'],
  ['both a body and a drop', (commandId) => [{ commandId, drop: true, body: BARROW }], 'invalid-request'],
  ['neither', (commandId) => [{ commandId }], 'invalid-request'],
  ['a body that is not valid', (commandId) => [{ commandId, body: { area: -1 } }], 'invalid-request'],
  ['a command twice', (commandId) => [0, 1].map(() => ({ commandId, drop: true })), 'invalid-request'],
  ['an unknown command', (before) => [{ before, command: 'Fly', body: {} }], 'invalid-request'],
  ['a change of seed', (before) => [{ before, command: 'RevealSeed', body: {} }], 'invalid-request'],
  [
    'a command that would be refused then',
    (before) => [{ before, command: 'Reside', body: { character: 'baldur', place: 'barrow' } }],
    'not-found',
  ],
])('a retcon that names %s records nothing', async (_, changes, code) => {
  const { game, created } = barrow();
  const { length } = game.log;
  expect(await game.corrects(...changes(created))).toMatchObject({ code });
  expect(game.log).toHaveLength(length);
});
