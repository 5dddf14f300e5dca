import { objectShowing } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';

const penalty = (description: string) => Type.Optional(Type.Integer({ description }));

/** What weaknesses and conditions take from a character's rolls, or add to them. Those that are not named are 0. */
export const Penalties = objectShowing(
  [
    'reaction',
    'reactionSteps',
    'reactionWithAnimals',
    'reactionWithOutsiders',
    'hearNoise',
    'initiative',
    'surprise',
    'sunlight',
    'attacks',
    'saves',
    'armorClass',
    'proficiency',
    'ceremony',
    'spellsinging',
    'spellInitiative',
    'craftRanks',
    'experiencePercent',
  ],
  {
    reaction: penalty('To reaction rolls with sapient Lawful and Neutral creatures'),
    reactionSteps: penalty('To the best reaction that they can have'),
    reactionWithAnimals: penalty('To reaction rolls with animals, which will not be ridden either'),
    reactionWithOutsiders: penalty('To reaction rolls outside the character’s tradition or culture'),
    hearNoise: penalty('To throws to hear noise'),
    initiative: penalty('To initiative rolls'),
    surprise: penalty('To surprise rolls'),
    sunlight: penalty('To every throw made in sunlight'),
    attacks: penalty('To attack throws'),
    saves: penalty('To saving throws'),
    armorClass: penalty('To Armor Class'),
    proficiency: penalty('To proficiency throws'),
    ceremony: penalty('To ceremony throws'),
    spellsinging: penalty('To spellsinging throws'),
    spellInitiative: penalty('To initiative rolls when casting'),
    craftRanks: penalty('To the ranks of one Art or Craft'),
    experiencePercent: penalty('To experience earned'),
  },
  { additionalProperties: false },
);
export type Penalties = Static<typeof Penalties>;
