import { describe, expect, it } from '@jest/globals';
import { DAY, range } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Game, outcomes } from '../tabletop.fixture.js';

const fetish = 'fetish-1';
const CLEVER = { abilities: { int: 16 } };

function hung(sheet: object = CLEVER): Game {
  const game = new Game(sheet);
  game.act('HangSpell', { spell: 'spell-3' });
  return game;
}

it('hangs a spell by taking 10, pays then, and is destroyed in use', () => {
  const game = new Game();
  expect(game.act('HangSpell', { spell: 'spell-3' })).toMatchObject({
    outcome: 'success',
    roll: 10,
    drain: 10,
    fetish,
    purchaseDc: 8,
  });
  expect(game.act('UseFetish', { fetish })).toMatchObject({
    outcome: 'success',
    check: null,
    consumed: true,
    released: [{ spell: 'spell-3', effectLevel: 9 }],
  });
  expect(game.sheet()).toMatchObject({ health: 90, vessels: [] });
});

it('will not take a 10 that must fail, but may roll', () => {
  const game = new Game();
  expect(game.refused('HangSpell', { spell: 'spell-4' })).toBe('beyond-reach');
  expect(game.oddsGap('HangSpell', { spell: 'spell-4', takeTen: false }, outcomes('success'))).toBeLessThan(
    0.07,
  );
  expect(
    game.act('HangSpell', { spell: 'spell-4', takeTen: false, rolls: { spellcraft: [11] } }).outcome,
  ).toBe('failure');
  expect(game.sheet().vessels).toMatchObject([{ charges: [] }]);
});

it('holds several spells up to the levels that were paid for, and lasts until the last is used', () => {
  const game = new Game();
  game.send('DefineSpell', { name: 'Gem', level: 2, componentsDc: 20 });
  expect(game.act('MakeFetish', { spells: ['spell-1', 'gem'] })).toEqual({
    fetish,
    purchaseDc: 8,
    costTimes: 1,
    componentsDcs: [20],
  });
  for (const spell of ['spell-1', 'spell-2']) game.act('HangSpell', { spell, fetish });
  expect(game.refused('HangSpell', { spell: 'spell-1', fetish })).toBe('vessel-full');
  expect(game.act('UseFetish', { fetish, spell: 'spell-2' }).consumed).toBe(false);
  expect(game.act('UseFetish', { fetish }).consumed).toBe(true);
});

it('that is ordinary takes no more spells once it has been used, even after the rest expire', () => {
  const game = hung();
  game.act('HangSpell', { spell: 'spell-0', fetish });
  game.act('UseFetish', { fetish, spell: 'spell-3' });
  game.act('RefreshFetish', { fetish });
  expect(game.refused('HangSpell', { spell: 'spell-3', fetish })).toBe('inert');
  expect(game.after({ days: 3 }).vessels).toMatchObject([{ charges: [], spent: true }]);
});

it.each([
  [16, 3],
  [10, 1],
])('with Intelligence %i goes inert after %i days, and can be charged again', (int, days) => {
  const game = hung({ abilities: { int } });
  expect(game.after(days * DAY - 1).vessels[0].charges).toHaveLength(1);
  game.advance(1);
  for (const command of ['UseFetish', 'RefreshFetish'])
    expect(game.refused(command, { fetish })).toBe('inert');
  expect(game.act('HangSpell', { spell: 'spell-3', fetish }).outcome).toBe('success');
});

it('is refreshed in 10 minutes, if it has that long', () => {
  const game = new Game(CLEVER, { pacing: 'clocked' });
  game.act('HangSpell', { spell: 'spell-3' });
  game.advance(3 * DAY - 590);
  game.act('RefreshFetish', { fetish });
  expect(game.after(600).vessels[0].charges).toMatchObject([{ expiresAt: 6 * DAY + 10 }]);
  game.advance(3 * DAY - 599);
  expect(game.refused('RefreshFetish', { fetish })).toBe('inert');
});

it('that is reusable costs four times as much, survives, and takes only its own spells', () => {
  const game = new Game();
  expect(game.act('MakeFetish', { spells: ['spell-2'], reusable: true })).toMatchObject({
    purchaseDc: 7,
    costTimes: 4,
  });
  expect(game.refused('HangSpell', { spell: 'spell-1', fetish })).toBe('wrong-spell');
  range(1, 2).forEach(() => {
    game.act('HangSpell', { spell: 'spell-2', fetish });
    expect(game.act('UseFetish', { fetish })).toMatchObject({ outcome: 'success', consumed: false });
  });
  game.act('DiscardVessel', { vessel: fetish });
  expect(game.refused('UseFetish', { fetish })).toBe('not-found');
});

describe('in another’s hands', () => {
  it.each([
    [{ spellcraft: 0 }, 'spellcraft', 15],
    [{ useMagicDevice: 0 }, 'useMagicDevice', 20],
    [{ spellcraft: 0, useMagicDevice: 6 }, 'useMagicDevice', 14],
  ])('with %j needs a %s roll of %i', (skills, purpose, needed) => {
    const game = hung().with('odo', skills);
    game.act('GiveVessel', { vessel: fetish, to: 'odo' });
    const use = { character: 'odo', fetish };
    expect(game.oddsGap('UseFetish', use, outcomes('success'))).toBeLessThan(0.07);
    expect(
      [needed - 1, needed].map(
        (roll) => game.act('UseFetish', { ...use, rolls: { [purpose]: [roll] } }).outcome,
      ),
    ).toEqual(['failure', 'success']);
  });

  it('arrives only by consent, and is useless to the untrained', () => {
    const game = hung();
    const consent = { character: 'tam', to: 'mira' };
    expect(game.refused('GiveConsent', consent, player('mira'))).toBe('forbidden');
    game.act('GiveConsent', consent, player('tam'));
    game.act('WithdrawConsent', consent, player('tam'));
    expect(game.refused('GiveVessel', { vessel: fetish, to: 'tam' }, player('mira'))).toBe('no-consent');
    game.act('GiveConsent', consent, player('tam'));
    game.act('GiveVessel', { vessel: fetish, to: 'tam' }, player('mira'));
    expect(game.refused('UseFetish', { character: 'tam', fetish })).toBe('untrained');
    expect(game.refused('RefreshFetish', { character: 'tam', fetish })).toBe('inert');
  });
});

it('is one of 100 vessels at most', () => {
  const game = new Game();
  range(1, 100).forEach(() => game.act('MakeFetish', { spells: ['spell-0'] }));
  expect(game.refused('HangSpell', { spell: 'spell-0' })).toBe('too-many-vessels');
});

it('takes a spell with extraordinary components only as often as it includes them', () => {
  const game = new Game();
  game.send('DefineSpell', { name: 'Gem', level: 1, componentsDc: 25 });
  game.update({ spells: ['gem'] });
  game.act('MakeFetish', { spells: ['spell-3'] });
  game.act('MakeFetish', { spells: ['spell-3', 'gem'] });
  expect(game.refused('HangSpell', { spell: 'gem', fetish })).toBe('wrong-spell');
  game.act('HangSpell', { spell: 'gem', fetish: 'fetish-2' });
  expect(game.refused('HangSpell', { spell: 'gem', fetish: 'fetish-2' })).toBe('vessel-full');
});

it('is handed over by the helpless only at the Judge’s word', () => {
  const game = hung();
  game.act('GiveConsent', { character: 'tam', to: 'mira' });
  game.update({ health: -1 });
  expect(game.refused('GiveVessel', { vessel: fetish, to: 'tam' }, player('mira'))).toBe('unconscious');
  game.act('GiveVessel', { vessel: fetish, to: 'tam' });
  expect(game.sheet('tam').vessels).toHaveLength(1);
});

it('keeps its id when a retcon puts another before it', async () => {
  const game = new Game();
  const making = { character: 'mira', spells: ['spell-1'] };
  const { commandId } = game.send('MakeFetish', { ...making, name: 'Bone' }).events[0];
  game.act('HangSpell', { spell: 'spell-1', fetish: 'fetish-1' });
  const changes = [{ before: commandId, command: 'MakeFetish', body: { ...making, name: 'Feather' } }];
  await game.retcon({ changes, reason: 'It was forgotten' });
  expect(game.sheet().vessels).toMatchObject([
    { id: 'fetish-2', name: 'Feather', charges: [] },
    { id: 'fetish-1', name: 'Bone', charges: [{ spell: 'spell-1' }] },
  ]);
  expect(game.act('MakeFetish', making).fetish).toBe('fetish-3');
});
