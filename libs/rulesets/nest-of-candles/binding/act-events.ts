import {
  defineEvent,
  hinted,
  Modifier,
  nullable,
  objectShowing,
  on,
  oneOf,
  term,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import type { Character } from '../sheet/character.js';
import { Act, Curse, Power, UNPREPARED, VesselName } from '../sheet/vessels.js';
import { FAILURES } from './tables.js';
import { vesselInWords, withoutItem, withVessel } from './vessel.js';

export const BindingActBegan = defineEvent(
  'BindingActBegan',
  'The character set out to bind a power.',
  Type.Pick(Act, ['item', 'theme', 'drawback']).properties,
  {
    shownTo: { owner: ['item', 'theme', 'drawback'] },
    tell: ({ item, theme }, { subject }) =>
      `A binding act began for ${vesselInWords(item, subject)} (${theme}).`,
  },
);

export const ChallengeSet = defineEvent(
  'ChallengeSet',
  'The Judge announced the trial of the binding act.',
  { challenge: Type.String() },
  {
    shownTo: { owner: ['challenge'] },
    tell: ({ challenge }, { subject }) => `${subject} was set a challenge (${challenge}).`,
  },
);

export const BindingActForfeited = defineEvent(
  'BindingActForfeited',
  'The character stopped to do something else, so the act has failed.',
  { command: term({ description: 'What the character did' }) },
  {
    shownTo: { owner: ['command'] },
    tell: ({ command }, words) =>
      `${words.subject} forfeited the binding act, by turning to ${words.title(command)}.`,
  },
);

const BindingRoll = objectShowing(['cr', 'roll', 'modifiers', 'total'], {
  cr: hinted(Type.Integer(), { title: 'Challenge rating' }),
  roll: Type.Integer(),
  modifiers: Type.Array(Modifier),
  total: Type.Integer(),
});

export const PowerBound = defineEvent(
  'PowerBound',
  'A binding act succeeded, and used up the preparation.',
  { item: VesselName, power: Power, binding: BindingRoll },
  {
    shownTo: { owner: ['item', 'power', 'binding'] },
    tell: ({ item, power, binding }, { subject }) =>
      `A power worth ${power.value} gp was bound into ${vesselInWords(item, subject)}, on a total of ${binding.total} at CR ${binding.cr}.`,
  },
);

export const BindingFailed = defineEvent(
  'BindingFailed',
  'A binding act destroyed its item or left a curse, and used up the preparation.',
  {
    item: VesselName,
    outcome: oneOf(FAILURES),
    curse: nullable(Curse),
    powersLost: Type.Boolean({ description: 'The curse took the powers that the item had' }),
    binding: nullable(BindingRoll, { description: 'Null if the challenge was not met' }),
  },
  {
    shownTo: { owner: ['item', 'outcome', 'curse', 'powersLost', 'binding', 'dice'] },
    tell: ({ item, outcome, binding }, { subject }) =>
      `${vesselInWords(item, subject)} was ${outcome} by ${binding ? `a binding roll of ${binding.roll}, for a total of ${binding.total}` : 'a failed challenge'}.`,
  },
);

function withAct(character: Character, changes: Partial<Act>): Character {
  return { ...character, act: character.act && { ...character.act, ...changes } };
}

export const actReducers = [
  on(BindingActBegan, (character: Character, { item, theme, drawback }) => ({
    ...character,
    act: { item, theme, drawback, challenge: null, forfeited: false },
  })),
  on(ChallengeSet, (character: Character, { challenge }) => withAct(character, { challenge })),
  on(BindingActForfeited, (character: Character) => withAct(character, { forfeited: true })),
  on(PowerBound, (character: Character, { item, power }) =>
    withVessel({ ...character, act: null }, item, ({ powers, spent }) => ({
      ...UNPREPARED,
      powers: [...powers, { ...power, paid: spent }],
    })),
  ),
  on(BindingFailed, (character: Character, { item, curse, powersLost }) =>
    curse
      ? withVessel({ ...character, act: null }, item, ({ powers, curses }) => ({
          ...UNPREPARED,
          powers: powersLost ? [] : powers,
          curses: [...curses, curse],
        }))
      : withoutItem({ ...character, act: null }, item),
  ),
];
