import { expect, it } from '@jest/globals';
import unruly from '../../../../test/rulesets/unruly.js';
import { Ruleset } from '../../ruleset/ruleset.js';
import { checkRandomPlay, Tabletop } from './index.js';

const opening = [{ command: 'Summon', body: { id: 'imp' } }];

it('refuses a ruleset that a server would', () => {
  expect(() => new Tabletop(new Ruleset({ ...unruly.definition, name: '' }))).toThrow(
    /inconsistent:\n {2}It has no name/,
  );
});

it.each([
  ['evolve-in-place', /The reducer of Pranked failed\. TypeError/],
  ['keep-a-set', /state\.pranks is a Set, which JSON cannot hold/],
  ['bad-event', /Prank failed\. TypeError: Pranked\.wakesAt is NaN/],
  ['facet', /The facet last of a character failed/],
  ['sentence', /The sentence of Pranked failed/],
])('names the function at fault: %s', async (prank, fault) => {
  const game = new Tabletop(unruly);
  game.send('Summon', { id: 'imp' });
  expect(() => [game.send('Prank', { character: 'imp', prank }), game.story()]).toThrow(fault);
  const moves = { Prank: () => ({ character: 'imp', prank, wakesAt: undefined }) };
  await expect(checkRandomPlay(unruly, { opening, moves, games: 1, steps: 8 })).rejects.toThrow(fault);
});
