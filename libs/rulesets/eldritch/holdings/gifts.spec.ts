import { expect, it } from '@jest/globals';
import { player } from '@leyline/kernel/testing';
import { HIS_PLAYER, STATUETTE, Workbench } from '../crafts/workbench.fixture.js';
import { PEASANT } from '../tabletop.fixture.js';

it.each([
  ['AllowSpells', { caster: 'ra-ramses' }, 'forbidden', undefined],
  ['GiveConsent', { to: 'ra-ramses' }, 'forbidden', undefined],
  ['AcceptGifts', { from: ['ra-ramses'] }, undefined, 'forbidden'],
])('%s opens a character to gifts or to spells, and never to both', (command, body, gift, spell) => {
  const game = new Workbench().with(PEASANT);
  const item = game.find(STATUETTE);
  game.act(command, 'peasant', body, player('peasant'));
  const codeOf = (name: string, more: object) => {
    const tried = game.attempt(name, { character: 'ra-ramses', ...more }, HIS_PLAYER);
    return 'code' in tried ? tried.code : undefined;
  };
  expect(codeOf('GiveItem', { item, to: 'peasant' })).toBe(gift);
  expect(codeOf('PerformCeremony', { spell: 'counterspell', subjects: ['peasant'] })).toBe(spell);
});
