import { describe, expect, it } from '@jest/globals';
import { Refusal, schemaOf } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { eldritch } from './index.js';
import { ARWEN, Game, RA_RAMSES } from './tabletop.fixture.js';

const RAMSES = player('ra-ramses');
const WITH_HER_HELP = { character: 'ra-ramses', spell: 'animate dead', assistants: ['ashanti'] };
const ASHANTI = { ...RA_RAMSES, name: 'Ashanti' };

const NAMED: Record<string, string> = { character: 'ashanti', spell: 'animate dead', place: 'inn' };

/** The least that a field's schema asks for, so that a new command needs no line here. */
function sample(schema: any, name = ''): unknown {
  if (schema.type === 'object') {
    const required: string[] = schema.required ?? [];
    return Object.fromEntries(required.map((field) => [field, sample(schema.properties[field], field)]));
  }
  if (schema.type === 'array') return Array(schema.minItems || 1).fill(sample(schema.items, name));
  if (schema.type === 'boolean') return true;
  return schema.enum?.[0] ?? schema.minimum ?? NAMED[name] ?? 'ra-ramses';
}

it('refuses a player every command, and all odds, for a character of another’s', () => {
  const game = new Game().with(RA_RAMSES, ASHANTI).withPlace('inn');
  const commands = [...eldritch.commands.values()].filter(({ role }) => role === 'player');
  expect(commands.length).toBeGreaterThan(10);
  const allowed = commands.flatMap(({ name, body }) => {
    const sent = sample(schemaOf(body));
    const { code, detail } = game.refusal(name, sent, RAMSES);
    expect(game.askOdds(name, sent, RAMSES)).toBeInstanceOf(Refusal);
    return code === 'forbidden' ? [] : `${name}: ${detail}`;
  });
  expect(allowed).toEqual([]);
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
