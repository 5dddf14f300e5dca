import { expect, it } from '@jest/globals';
import { holdingsOf } from './holdings.js';

const SHEET = {
  trinkets: [{ id: 'item-1', name: 'a curio', spell: 'animate-dead' }],
  magicItems: [{ id: 'item-2', name: 'Potion of Bane' }],
  hexes: [{ number: 3, situation: 'at dusk' }],
  weaknesses: { nocturnal: 1 },
  vaudin: { spirits: [{ name: 'Ti-Jean' }] },
};

it.each([
  [
    'item',
    [
      { value: 'item-1', label: 'a curio · Animate dead' },
      { value: 'item-2', label: 'Potion of Bane' },
    ],
  ],
  ['number', [{ value: '3', label: 'At dusk' }]],
  ['weakness', [{ value: 'nocturnal' }]],
  ['spirit', [{ value: 'Ti-Jean' }]],
  ['reason', []],
])('offers what a sheet has for the field %s', (field, offered) => {
  expect(holdingsOf(SHEET, field)).toEqual(offered);
});
