import { expect, it } from '@jest/globals';
import { shadeByChecklist } from './shade-checklist.js';

it.each<[any[], any[], string]>([
  [['death'], [], 'black'],
  [['necromancy', 'wall'], [], 'black'],
  [['death'], ['harms-only-undead'], 'white'],
  [['death', 'blast'], ['harms-only-undead'], 'grey'],
  [['detection'], ['conceals-black-magic'], 'black'],
  [['detection'], [], 'white'],
  [['enchantment'], ['commands-sapients-over-an-hour', 'targets-only-evil'], 'black'],
  [['enchantment'], ['commands-sapients-up-to-an-hour', 'targets-only-evil'], 'grey'],
  [['enchantment'], ['causes-fear'], 'black'],
  [['enchantment'], ['causes-fear', 'targets-only-evil'], 'white'],
  [['enchantment'], [], 'grey'],
  [['illusion'], ['phantasmal-killer', 'can-be-disbelieved'], 'black'],
  [['illusion'], ['can-be-disbelieved'], 'grey'],
  [['illusion'], ['invisible-or-inaudible'], 'grey'],
  [['illusion'], [], 'white'],
  [['healing'], ['reversed-to-harm'], 'black'],
  [['healing'], [], 'white'],
  [['protection'], ['reversed-against-good'], 'black'],
  [['protection'], ['reversed-to-harm'], 'black'],
  [['summoning'], ['reaches-other-planes'], 'black'],
  [['summoning'], ['compels-lawful-or-sapient-neutrals'], 'black'],
  [['summoning'], ['summons-chaotic-creatures'], 'black'],
  [['summoning'], [], 'white'],
  [['blast', 'fire'], [], 'grey'],
  [['movement'], ['affects-objects'], 'grey'],
  [['movement'], [], 'white'],
  [['transmogrification'], ['affects-unwilling'], 'grey'],
  [['transmogrification'], ['affects-objects'], 'white'],
  [['wall'], [], 'grey'],
  [[], [], 'white'],
])('a spell of %j with %j is %s', (types, traits, shade) => {
  expect(shadeByChecklist(types, traits).shade).toBe(shade);
});
