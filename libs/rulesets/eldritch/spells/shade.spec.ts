import { expect, it } from '@jest/globals';
import { Game } from '../tabletop.fixture.js';
import { spellAggregate } from './aggregate.js';
import { shadeOf } from './shade.js';

it.each([
  ['holy-word', {}, 'white'],
  ['holy-word', { reversed: true }, 'black'],
  ['symbol', { option: 'death' }, 'black'],
])('shades %s with %j %s', (spell, variant, shade) => {
  expect(shadeOf(spellAggregate.catalogue!.get(spell)!, new Game().rules, variant)).toBe(shade);
});
