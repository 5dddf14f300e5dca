import { describe, expect, it } from '@jest/globals';
import { player, SPECTATOR } from '@leyline/kernel/testing';
import { Game, PEASANT, RA_RAMSES } from '../tabletop.fixture.js';

const RAMSES = player('ra-ramses');

function lodged(choices = {}): Game {
  const game = new Game(choices).with(RA_RAMSES).withPlace('oubliette', 'chaos', 'major', { hidden: true });
  game.reside('ra-ramses', 'oubliette');
  return game;
}

describe('a hidden place', () => {
  it.each(['Reside', 'ResideInSinkhole', 'ResideInPinnacle'])(
    'is as absent to %s as a missing one',
    (name) => {
      const body = { character: 'ra-ramses', place: 'oubliette' };
      expect(lodged().refusal(name, body, RAMSES)).toEqual(
        new Game().with(RA_RAMSES).refusal(name, body, RAMSES),
      );
    },
  );

  it('has its effects, unnamed', () => {
    const game = lodged();
    game.advance({ months: 1 });
    expect(game.history(RAMSES).find(({ type }) => type === 'CorruptionGained')?.data).toEqual({
      change: 1,
      total: 1,
      cause: 'residence',
      place: null,
    });
    expect(game.sheet('ra-ramses', RAMSES)).toMatchObject({ residence: null, exposure: { nextPoint: null } });
    expect(
      game.send('PerformCeremony', { character: 'ra-ramses', spell: 'animate dead' }, RAMSES).result,
    ).toMatchObject({
      place: null,
      needed: 4,
      effectLevel: 11,
    });
  });

  it.each([
    ['PerformCeremony', { spell: 'animate dead' }],
    ['PerformCeremony', { spell: 'animate dead', assistants: ['ashanti'] }],
    ['PerformBloodSacrifice', { hitDice: 1 }],
    ['BlessPlace', {}],
  ])('leaves a player’s odds of %s %j as they are nowhere, and the Judge’s exact', (name, more) => {
    const games = [lodged(), new Game().with(RA_RAMSES)].map((game) =>
      game.with({ ...RA_RAMSES, name: 'Ashanti' }),
    );
    const body = { character: 'ra-ramses', ...more };
    const [within, nowhere] = games.map((game) => game.askOdds(name, body, player('ra-ramses', 'ashanti')));
    expect(within).toEqual(nowhere);
    expect(games[0].askOdds(name, body)).not.toEqual(games[1].askOdds(name, body));
  });

  it('parts a lead from an assistant, who then neither helps nor suffers', () => {
    const game = lodged().with({ ...RA_RAMSES, name: 'Ashanti' });
    const body = { character: 'ra-ramses', spell: 'animate dead', assistants: ['ashanti'] };
    const { result, events } = game.send('PerformCeremony', body, player('ra-ramses', 'ashanti'));
    expect(result.assistants).toEqual([]);
    expect(events.map(({ stream }) => stream)).not.toContain('character/ashanti');
  });

  it('is left as if the character had been nowhere', () => {
    const leave = (game: Game) => game.send('LeavePlace', { character: 'ra-ramses' }, RAMSES);
    expect(leave(lodged())).toEqual(leave(new Game().with(RA_RAMSES)));
  });

  it.each(['instant', 'clocked'])(
    'is named nowhere in a player’s %s world until it is revealed',
    (pacing) => {
      const game = lodged({ pacing })
        .withPlace('inn')
        .with({ ...RA_RAMSES, name: 'Ashanti' });
      const ceremony = { character: 'ra-ramses', spell: 'animate dead' };
      const told = [
        game.askOdds(
          'PerformCeremony',
          { ...ceremony, assistants: ['ashanti'] },
          player('ra-ramses', 'ashanti'),
        ),
        game.send('PerformCeremony', ceremony, RAMSES),
        game.sheet('ra-ramses', RAMSES),
      ];
      game.send('ErectAltar', { place: 'oubliette', alignment: 'lawful', value: 100 });
      game.advance({ years: 1 });
      told.push(game.send('Reside', { character: 'ra-ramses', place: 'inn' }, RAMSES), game.history(RAMSES));
      expect(JSON.stringify(told)).not.toContain('oubliette');
      expect(game.place('oubliette', SPECTATOR)).toBeUndefined();

      game.send('RevealPlace', { place: 'oubliette' });
      expect(game.place('oubliette', SPECTATOR)).toMatchObject({ kind: 'blighted', hidden: false });
      expect(game.history(RAMSES).find(({ type }) => type === 'ResidenceBegan')?.data.place).toBe(
        'oubliette',
      );
    },
  );

  it('changes rank around its residents in silence', () => {
    const game = new Game().with(PEASANT).withPlace('cellar', undefined, undefined, { hidden: true });
    game.reside('peasant', 'cellar');
    const before = game.history(player('peasant'));
    game.send('ErectAltar', { place: 'cellar', alignment: 'chaotic', value: 100 });
    expect(game.recorded('ExposureChanged')).toHaveLength(1);
    expect(game.history(player('peasant'))).toEqual(before);
  });
});
