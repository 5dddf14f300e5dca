import { expect, it } from '@jest/globals';
import { RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import type { World } from './api.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

// `libs/rulesets/non-interference.spec.ts` holds every command of every ruleset to this. These go through the server.

const served = servedOnAnyDatabase();

async function oddsIn(worlds: World[], character: string, command: string, body: object) {
  const ask = (caller: World) => caller.post(`/odds/${command}`, { character, ...body });
  return {
    players: await Promise.all(worlds.map(async (world) => ask(await world.as('player', character)))),
    judges: await Promise.all(worlds.map(ask)),
  };
}

it('a lead’s odds show nothing of an assistant’s Wisdom or skill, and the Judge’s count them', async () => {
  const worlds: World[] = [];
  for (const secrets of [
    { abilities: { wis: 3 } },
    { abilities: { wis: 18 }, proficiencies: { performance: 1 } },
  ]) {
    const judge = await served.api.createWorld();
    await judge.send('CreateCharacter', RA_RAMSES);
    await judge.send('CreateCharacter', { ...RA_RAMSES, name: 'Ashanti', ...secrets });
    await judge.send('OfferAssistance', { character: 'ashanti', lead: 'ra-ramses' });
    worlds.push(judge);
  }
  const ceremony = { spell: 'animate dead', assistants: ['ashanti'] };
  const { players, judges } = await oddsIn(worlds, 'ra-ramses', 'PerformCeremony', ceremony);
  expect(players[0]).toEqual(players[1]);
  expect(players[0].success).toBeGreaterThan(judges[0].success);
  expect(players[0].success).toBeLessThan(judges[1].success);
});

it('a counterspeller learns whether the spell is there only by spending the round', async () => {
  const worlds: World[] = [];
  for (const spell of ['polymorph', 'levitate']) {
    const judge = await served.api.createWorld({ ruleset: 'battle-magic' });
    for (const name of ['Merlin', 'Morgana'])
      await judge.send('CreateCharacter', { name, level: 11, abilities: { con: 16 } });
    await judge.send('CastSpell', { character: 'morgana', spell, rolls: { complexity: [6, 6] } });
    worlds.push(judge);
  }
  const duel = { character: 'merlin', against: 'morgana', spell: 'polymorph' };
  const players = await Promise.all(worlds.map((world) => world.as('player', 'merlin')));
  const [there, absent] = await Promise.all(players.map((player) => player.post('/odds/Counterspell', duel)));
  expect(absent).toEqual(there);

  const { result, events } = await players[1].send('Counterspell', duel);
  expect(result).toMatchObject({ futile: true, countered: false });
  expect(events.map(({ type }) => type)).toEqual(['CounterspellTried', 'ConditionBegan']);
});
