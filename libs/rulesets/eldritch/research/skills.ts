import {
  defineTable,
  closedObject,
  oneOf,
  oneRowEach,
  quote,
  refuse,
  rowWhere,
  term,
  totalOf,
  type Refusal,
  type WorldRules,
} from '@leyline/kernel/public';
import { modifiersTo } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { HANDBOOK_SRD } from '../book.js';
import type { Character } from '../characters/character.js';
import { proficiencyKey, ranksNamed } from '../characters/proficiencies.js';
import { effects } from '../conditions/effects.js';

const CATEGORIES = ['crafting', 'knowledge'] as const;
type Category = (typeof CATEGORIES)[number];

const GRAND_MASTER = 4;

const ARTS = ['illumination', 'mosaic', 'painting', 'sculpting'];
const CRAFTS = [
  'armor-making',
  'bookbinding',
  'brewing',
  'calligraphy',
  'carpentry',
  'doll-making',
  'leatherwork',
  'jewelling',
  'rune-carving',
  'stonemasonry',
  'tinkering',
  'weaving',
  'weapon-smithing',
];
const STUDIES = ['astrology', 'history', 'metaphysics', 'natural philosophy', 'occult'];

const within = (general: string, specialties: string[]) => specialties.map((each) => `${general} (${each})`);

export const CRAFT_PROFICIENCIES = defineTable({
  id: 'craft-proficiencies',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({
    category: oneOf(CATEGORIES),
    proficiencies: Type.Array(Type.String({ minLength: 1, maxLength: 64 }), { maxItems: 200 }),
  }),
  rows: [
    { category: 'crafting', proficiencies: ['alchemy', ...within('art', ARTS), ...within('craft', CRAFTS)] },
    {
      category: 'knowledge',
      proficiencies: ['collegiate wizardry', 'naturalism', 'theology', ...within('knowledge', STUDIES)],
    },
  ],
  fault: oneRowEach('category', CATEGORIES),
});

/** The proficiency of each category that a maker works with. */
export const Skills = Type.Partial(Type.Object({ crafting: term(), knowledge: term() }));
export type Skills = Static<typeof Skills>;

export const CRAFTING = 'The crafting proficiency to use; by default, the best';
export const KNOWLEDGE_USED = 'The knowledge proficiency to use; by default, the best';

/** What an effect lends to an Art or a Craft serves even one who has no rank in it. */
function ranks(character: Character, proficiency: string | undefined): number {
  if (proficiency === undefined) return 0;
  const isHandiwork = /^(art|craft)\b/.test(proficiencyKey(proficiency));
  const lent = isHandiwork ? totalOf(modifiersTo(effects.influencesBorne(character), 'craftRanks')) : 0;
  return Math.max(0, ranksNamed(character, proficiency) + lent);
}

/** Whether an effect has lent a rank to one who is a grand master of an Art or a Craft already. */
export function isPastGrandMaster(character: Character): boolean {
  return Object.keys(character.proficiencies).some((each) => {
    const own = ranksNamed(character, each);
    return own >= GRAND_MASTER && ranks(character, each) > own;
  });
}

export function chooseSkills(maker: Character, asked: Skills, rules: WorldRules): Skills | Refusal {
  const skills: Skills = {};
  for (const category of CATEGORIES) {
    const wanted = asked[category];
    const { proficiencies } = rowWhere(rules.table(CRAFT_PROFICIENCIES), (row) => row.category === category);
    const held = proficiencies
      .filter((each) => ranks(maker, each) > 0)
      .sort((a, b) => ranks(maker, b) - ranks(maker, a));
    const chosen = held.find(
      (each) => wanted === undefined || proficiencyKey(each) === proficiencyKey(wanted),
    );
    if (chosen !== undefined) skills[category] = chosen;
    else if (wanted !== undefined) {
      const wayOut = held.length > 0 ? `Use ${held.join(' or ')}.` : `Leave out ${category}.`;
      return refuse(
        'not-proficient',
        `${quote(wanted)} is no ${category} proficiency of ${maker.name} that aids this work. ${wayOut}`,
      );
    }
  }
  return skills;
}

export function skillBonuses(maker: Character, { crafting, knowledge }: Skills): Record<Category, number> {
  return { crafting: ranks(maker, crafting), knowledge: ranks(maker, knowledge) };
}
