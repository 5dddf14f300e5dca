import { defineEvent, idOf, inWords, on, oneOf } from '@leyline/kernel/public';
import { laidReducers, unrecordedNumber, withEffect } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { LostSpell, type Character } from '../sheet/character.js';
import { isImposed, isLoss, LOSSES, type Borne, type Imposed, type Loss } from '../sheet/effect.js';
import { BASICS, Spell } from '../spells/spell.js';
import { TEXTS_CONDITIONS, type TextsCondition } from '../vocabulary.js';

const TOLD: Record<TextsCondition, readonly [began: string, ended: string]> = {
  comatose: ['fell into a coma', 'woke from the coma'],
  unconscious: ['passed out', 'came round'],
  resting: ['had to rest', 'had rested enough'],
  duelling: ['was taken up by a duel of spells', 'was free of the duel'],
};

export const ConditionBegan = defineEvent(
  'ConditionBegan',
  'The character can work no magic for a time.',
  { condition: oneOf(TEXTS_CONDITIONS), until: Type.Integer() },
  {
    shownTo: { owner: ['condition', 'until'] },
    tell: ({ condition, until }, words) =>
      `${words.subject} ${TOLD[condition][0]}, until ${words.date(until)}.`,
  },
);

export const ConditionEnded = defineEvent(
  'ConditionEnded',
  'A condition is over.',
  { condition: oneOf(TEXTS_CONDITIONS) },
  {
    shownTo: { owner: ['condition'] },
    tell: ({ condition }, { subject }) => `${subject} ${TOLD[condition][1]}.`,
    tally: ({ condition }) => (condition === 'comatose' ? { comasEnded: 1 } : undefined),
  },
);

export const SpellLost = defineEvent(
  'SpellLost',
  'A spell is out of the caster’s memory until sunrise.',
  { ...LostSpell.properties, cause: oneOf(LOSSES) },
  {
    shownTo: { owner: ['spell', 'until', 'cause'] },
    tell: ({ spell, until, cause }, words) =>
      `${words.subject} lost ${words.name(Spell, spell)} to ${inWords(cause)}, until ${words.date(until)}.`,
  },
);

export const SpellRecalled = defineEvent(
  'SpellRecalled',
  'A lost spell can be cast again.',
  { spell: idOf(Spell) },
  {
    shownTo: { owner: ['spell'] },
    tell: ({ spell }, words) => `${words.subject} had ${words.name(Spell, spell)} in mind again.`,
    tally: () => ({ spellsRecalled: 1 }),
  },
);

function without(character: Character, isGone: (effect: Borne) => boolean): Character {
  return { ...character, effects: character.effects.filter((effect) => !isGone(effect)) };
}

const lacking = (character: Character, { condition }: Pick<Imposed, 'condition'>) =>
  without(character, (effect) => isImposed(effect) && effect.condition === condition);

const recalling = (character: Character, { spell }: { spell: string }) =>
  without(character, (effect) => isLoss(effect) && effect.lost === spell);

/** These are recorded by name alone, one of each at most. */
function bearing(character: Character, effect: Omit<Imposed, 'number'> | Omit<Loss, 'number'>): Character {
  const number = unrecordedNumber(character);
  return withEffect<Borne, Character>(character, { ...effect, number });
}

export const conditionReducers = [
  on(ConditionBegan, (character: Character, { condition, until }) =>
    bearing(lacking(character, { condition }), { condition, until }),
  ),
  on(ConditionEnded, lacking),
  on(SpellLost, (character: Character, { spell, until, cause }) =>
    bearing(recalling(character, { spell }), { lost: spell, until, cause }),
  ),
  on(SpellRecalled, recalling),
  ...laidReducers<Character>(BASICS),
];
