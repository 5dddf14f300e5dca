import { objectShowing } from '@leyline/kernel/public';
import { addsTo, type Hook } from '@leyline/mechanics';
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
    'armor',
    'proficiency',
    'ceremony',
    'spellsinging',
    'research',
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
    armor: penalty('The Armor Class that magic gives in place of worn armor'),
    proficiency: penalty('To proficiency throws'),
    ceremony: penalty('To ceremony throws'),
    spellsinging: penalty('To spellsinging throws'),
    research: penalty('To magic research throws'),
    spellInitiative: penalty('To initiative rolls when casting'),
    craftRanks: penalty('To the ranks of one Art or Craft'),
    experiencePercent: penalty('To experience earned'),
  },
  { additionalProperties: false },
);
export type Penalties = Static<typeof Penalties>;

/** What a `throw` hook can add to. Sunlight is a circumstance of throws, and none itself. */
export type Thrown = Exclude<keyof Penalties, 'sunlight'>;
export const THROWS = Object.keys(Penalties.properties).filter((name) => name !== 'sunlight');

/** The book's "all throws", which leaves out what it calls rolls, such as initiative. */
const ALL_THROWS: Thrown[] = [
  'attacks',
  'saves',
  'proficiency',
  'hearNoise',
  'ceremony',
  'spellsinging',
  'research',
];

export function hooksFor(penalties: Penalties = {}, times = 1): Hook[] {
  return Object.entries(penalties).map(([name, value]) =>
    name === 'sunlight'
      ? addsTo(ALL_THROWS, value * times, { against: ['sunlight'] })
      : addsTo([name], value * times),
  );
}

/** What hooks come to, but for those that wait on a circumstance other than sunlight. */
export function penaltiesFrom(hooks: readonly Hook[]): Penalties {
  const sums: Record<string, number> = {};
  for (const hook of hooks) {
    if (hook.kind !== 'throw' || hook.unless) continue;
    const isOfSunlight =
      hook.against?.includes('sunlight') && ALL_THROWS.every((each) => hook.to.includes(each));
    const names = isOfSunlight ? ['sunlight'] : hook.against ? [] : hook.to;
    for (const name of names) sums[name] = (sums[name] ?? 0) + hook.add;
  }
  return sums;
}
