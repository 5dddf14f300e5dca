import { expect, it } from '@jest/globals';
import { Workbench } from '../crafts/workbench.fixture.js';
import { BALBUS, Game, PEASANT } from '../tabletop.fixture.js';

const CLOCKED = { pacing: 'clocked' };
const spell = 'cure moderate wounds';
const blind = (game: Game) => game.rule('ImposeCondition', 'balbus', { kind: 'blind' });
const leftWith = (held: object) => (game: Game) => game.update('balbus', { implements: held });

it.each([
  ['loses the implements', 'botch', leftWith({})],
  ['is left with implements of too low a level', 'botch', leftWith({ liturgical: 1 })],
  ['gets better implements', 'success', leftWith({ liturgical: 3 })],
  ['is blinded', 'botch', blind],
])('a ceremony whose lead %s ends in a %s', (_, outcome, endOn) => {
  const game = new Game(CLOCKED).with(BALBUS, PEASANT);
  game.perform('balbus', spell, { ceremony: [20], mishap: [20] }, { subjects: ['peasant'] });
  endOn(game);
  game.advance({ turns: 1 });
  expect(game.recorded('CeremonyPerformed')).toMatchObject([{ outcome, interrupted: outcome === 'botch' }]);
});

it('stores nothing for a maker who loses the implements', () => {
  const game = new Workbench({}, CLOCKED);
  game.does('CreateTrinket', { spell: 'counterspell', rolls: { ceremony: [20], mishap: [20] } });
  game.update('ra-ramses', { implements: {} }).advance({ weeks: 4 });
  expect(game.recorded('CeremonyPerformed')).toMatchObject([{ outcome: 'botch' }]);
});

it('lets the blind name no subject but themselves, or one met in a trance', () => {
  const repertoire = [spell, 'shared dream'];
  const game = new Game().with({ ...BALBUS, level: 14, implements: { liturgical: 6 }, repertoire }, PEASANT);
  blind(game);
  expect(game.refused('PerformCeremony', 'balbus', { spell, subjects: ['peasant'] })).toBe(
    'cannot-work-magic',
  );
  const outcomeOf = (worked: string, subject: string) =>
    game.perform('balbus', worked, { ceremony: [20] }, { subjects: [subject] }).outcome;
  expect([outcomeOf(spell, 'balbus'), outcomeOf('shared dream', 'peasant')]).toEqual(['success', 'success']);
});
