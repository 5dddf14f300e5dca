import { describe, expect, it } from '@jest/globals';
import { Refusal } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { eldritch } from './index.js';
import { ARWEN, Game, RA_RAMSES } from './tabletop.fixture.js';

const RAMSES = player('ra-ramses');
const WITH_HER_HELP = { character: 'ra-ramses', spell: 'animate dead', assistants: ['ashanti'] };
const ASHANTI = { ...RA_RAMSES, name: 'Ashanti' };

const BODIES: Record<string, object> = {
  PerformCeremony: { spell: 'animate dead' },
  CastSpell: { spell: 'animate dead' },
  SingSpell: { spell: 'animate dead' },
  StudySpell: { spell: 'bane' },
  AttuneToPlace: { place: 'inn' },
  Reside: { place: 'inn' },
  ResideInSinkhole: { place: 'inn' },
  ResideInPinnacle: { place: 'inn' },
  OfferAssistance: { lead: 'ra-ramses' },
  WithdrawAssistance: { lead: 'ra-ramses' },
};

it('refuses a player every command, and all odds, for a character of another’s', () => {
  const game = new Game().with(RA_RAMSES, ASHANTI).withPlace('inn');
  const names = [...eldritch.commands.values()]
    .filter(({ role }) => role === 'player')
    .map(({ name }) => name);
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) {
    const body = { character: 'ashanti', ...BODIES[name] };
    expect([name, game.refusal(name, body, RAMSES).code]).toEqual([name, 'forbidden']);
    expect(game.weigh(name, body, RAMSES)).toBeInstanceOf(Refusal);
  }
});

describe('a lead', () => {
  const HINDERED: [string, object][] = [
    ['UpdateCharacter', { stigma: 9 }],
    ['UpdateCharacter', { kind: 'none' }],
    ['UpdateCharacter', { hitPoints: 0, maxHitPoints: 5 }],
    ['ImposeCondition', { kind: 'insane' }],
    ['ImposeCondition', { kind: 'dead' }],
    ['RetireCharacter', {}],
  ];

  it.each([true, false])('is told the same whatever ails an assistant who has offered (%s)', (hasOffered) => {
    const details = HINDERED.map(([name, body]) => {
      const game = new Game().with(RA_RAMSES, ASHANTI);
      if (hasOffered) game.send('OfferAssistance', { character: 'ashanti', lead: 'ra-ramses' });
      game.rule(name, 'ashanti', body);
      return game.refusal('PerformCeremony', WITH_HER_HELP, RAMSES).detail;
    });
    expect([...new Set(details)]).toEqual([
      expect.stringContaining(hasOffered ? 'cannot assist' : 'has not offered'),
    ]);
  });

  it('sees nothing of what a shared mishap does to an assistant', () => {
    const game = new Game().with(RA_RAMSES, ASHANTI);
    game.send('OfferAssistance', { character: 'ashanti', lead: 'ra-ramses' });
    game.send('PerformCeremony', {
      ...WITH_HER_HELP,
      rolls: { ceremony: [1], mishap: [1], mishapTable: [4], save: [20, 1] },
    });
    expect(game.conditions('ashanti')).toContain('dead');
    const hers = game.history(RAMSES).filter(({ stream }) => stream === 'character/ashanti');
    expect(hers.map(({ data }) => data)).toEqual([{ name: 'Ashanti', level: 9 }]);
  });
});

it('lets a singer tap a hidden place without its name', () => {
  const game = new Game().with(ARWEN).withPlace('oubliette', 'earth', 'supreme', { hidden: true });
  game.reside('arwen', 'oubliette');
  game.send('AttuneToPlace', { character: 'arwen', place: 'oubliette', rolls: { research: [20] } });
  const hers = player('arwen');
  const answer = game.send('SingSpell', { character: 'arwen', spell: 'fangs of the earth', tap: true }, hers);
  expect(answer.result).toMatchObject({ tapped: true, effectLevel: 11, place: null });
  expect(
    JSON.stringify([answer, game.sheet('arwen', hers), game.history(hers), game.story(hers)]),
  ).not.toMatch(/oubliette/i);
});
