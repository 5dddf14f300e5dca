import { defineEvent, idOf, inWords, Modifier, nullable, on, oneOf, quantity } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { ELEMENTALS } from '../sheet/effect.js';
import { ENERGIES, Figures, Spell } from '../spells/spell.js';
import { OUTCOMES, TITLES } from './complexity.js';

export const Subjects = Type.Optional(
  Type.Array(idOf(Character), { description: 'The characters whom it is cast on' }),
);

export const ComplexityRoll = Type.Object({
  outcome: oneOf(OUTCOMES),
  spell: idOf(Spell),
  title: oneOf(TITLES),
  complexity: Type.Integer(),
  roll: Type.Integer({ description: 'The two dice, added' }),
  modifiers: Type.Array(Modifier),
  total: Type.Integer(),
  conCost: Type.Integer(),
  duration: quantity('span', { description: 'Of the casting' }),
  energy: oneOf(ENERGIES),
  element: nullable(oneOf(ELEMENTALS)),
  targets: nullable(Type.Integer(), { description: 'How many figures it is cast on' }),
  figures: Figures,
});

export const SpellCast = defineEvent(
  'SpellCast',
  'The caster rolled on the complexity table.',
  { ...ComplexityRoll.properties, subjects: Subjects },
  {
    shownTo: {
      owner: [
        'outcome',
        'spell',
        'title',
        'complexity',
        'roll',
        'modifiers',
        'total',
        'conCost',
        'duration',
        'energy',
        'element',
        'targets',
        'figures',
        'subjects',
      ],
    },
    tell: ({ spell, title, total, outcome }, words) =>
      `${words.subject} cast ${words.name(Spell, spell)} as a ${title} with a roll of ${total}, and it was ${inWords(outcome)}.`,
    tally: () => ({ spellsCast: 1 }),
  },
);

export const castingReducers = [
  on(SpellCast, (character: Character, { energy }) => ({
    ...character,
    castings: { ...character.castings, [energy]: character.castings[energy] + 1 },
  })),
];
