import { describe, expect, it } from '@jest/globals';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

/** Sent for the first character of the ruleset's opening. */
type Case = [forbidden: string, command: string, body: object];

const CASES: Record<string, { refused: Case[]; allowed: Case[] }> = {
  eldritch: {
    refused: [
      ['Reside', 'ResideInPinnacle', { place: 'summit' }],
      ['Reside', 'ResideInSinkhole', { place: 'barrow' }],
      ['ResideInPinnacle', 'Reside', { place: 'summit' }],
      ['LeavePlace', 'Reside', { place: 'barrow' }],
      ['PerformCeremony', 'CreateTrinket', { spell: 'mirage' }],
      ['PerformCeremony', 'BlessPlace', { place: 'barrow' }],
      ['SingSpell', 'DispelPlace', { place: 'barrow', manner: 'song' }],
      ['ScribeScroll', 'PerformRitual', { spell: 'gate', store: 'scroll' }],
    ],
    allowed: [['ResideInPinnacle', 'Reside', { place: 'barrow' }]],
  },
  empress: {
    refused: [['CastCantrip', 'WorkHex', { luck: 1, situation: 'At sea', vessel: 'A tattoo' }]],
    allowed: [['CastCantrip', 'GiveConsent', { to: 'bran' }]],
  },
  'nest-of-candles': {
    refused: [['BeginBindingAct', 'BeginImbuing', { theme: 'Fire' }]],
    allowed: [['EndAspect', 'Rest', {}]],
  },
  'battle-magic': {
    refused: [['CastSpell', 'CastSpell', { spell: 'haste' }]],
    allowed: [['Counterspell', 'CastSpell', { spell: 'haste' }]],
  },
  'dynamic-sorcery': {
    refused: [
      ['CastSpell', 'MemorizeSpell', { spell: 'spark' }],
      ['MakeFetish', 'HangSpell', { spell: 'spark' }],
      ['HangSpell', 'PerformRitual', { spell: 'spark', fetish: 'fetish-1' }],
    ],
    allowed: [['HangSpell', 'MakeFetish', { spells: ['spark'] }]],
  },
};

describe.each(PLAYS.map((play) => [play.ruleset.id, play] as const))('in %s', (ruleset, { opening }) => {
  async function worldWithout(act: string) {
    const judge = await served.api.createWorld({ ruleset, options: { judgeOnly: [act] } });
    const cast: string[] = [];
    for (const { name, body } of opening) {
      const { result } = await judge.send(name, body);
      if (name === 'CreateCharacter') cast.push(result.id);
    }
    return { judge, player: await judge.as('player', cast[0]), character: cast[0] };
  }

  it('to forbid an act forbids each command that does it, and its odds, but not to the Judge', async () => {
    for (const [act, command, more] of CASES[ruleset].refused) {
      const { judge, player, character } = await worldWithout(act);
      const body = { character, ...more };
      for (const way of ['commands', 'odds']) {
        const { status, body: problem } = await player.request('POST', `/${way}/${command}`, { body });
        expect([command, status, problem.detail]).toEqual([
          command,
          403,
          expect.stringContaining('is for the Judge alone'),
        ]);
      }
      expect((await judge.attempt(command, body)).status).not.toBe(403);
    }
  });

  it.each(CASES[ruleset].allowed)('to forbid %s leaves %s %j', async (act, command, more) => {
    const { player, character } = await worldWithout(act);
    expect((await player.attempt(command, { character, ...more })).status).toBe(200);
  });
});

it('a ruleset’s description says which commands go with a forbidden one', async () => {
  const { commands } = (await served.api.request('GET', '/v1/rulesets/eldritch')).body;
  const alike = commands.filter(({ alsoDoes }) => alsoDoes.includes('Reside')).map(({ name }) => name);
  expect(alike).toEqual(['ResideInSinkhole', 'ResideInPinnacle']);
});
