import {
  field,
  hinted,
  judgeOnly,
  optional,
  Refusal,
  refuse,
  withFields,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { casterLevel, HIGHEST_LEVEL, type Character } from '../characters/character.js';
import { ranksIn } from '../characters/proficiencies.js';
import { EldritchOptions } from '../options.js';
import { throwBonusOf } from '../places/affinity.js';
import { powersAround } from '../places/residents.js';
import { SUNLIGHT } from '../spells/aim.js';
import type { Shade, SpellType } from '../words/magic.js';
import type { Task } from './events.js';
import { researchTarget } from './research-throw.js';
import { chooseSkills, skillBonuses, type Skills } from './skills.js';
import { MOST_GP } from './state.js';

export const worth = field.integer(0, MOST_GP);
export const BORROWED =
  'Judge: the worth of a borrowed one. By default, the character’s own, or one that just serves';
export const PRECIOUS = 'In gp, up to the base cost. Each 10,000 adds 1 to the throw';
export const proficiencyUsed = hinted(
  optional(
    field.openWord(),
    'The proficiency to use, for a talisman or with Craftsmanship of the Ancients; by default, the best',
  ),
  { rare: true, suggests: { from: 'character', list: 'proficiencies' } },
);

class Researching extends withFields({
  character: field.actor,
  crafting: proficiencyUsed,
  knowledge: proficiencyUsed,
  sunlight: hinted(optional(field.flag, SUNLIGHT), { title: 'In sunlight', rare: true }),
}) {}

export class InLibrary extends withFields(Researching, {
  library: judgeOnly(hinted(optional(worth, BORROWED), { unit: 'gp', rare: true })),
}) {}

export class InWorkshop extends withFields(Researching, {
  workshop: judgeOnly(hinted(optional(worth, BORROWED), { unit: 'gp', rare: true })),
  preciousMaterials: hinted(optional(worth, PRECIOUS), { unit: 'gp', rare: true }),
}) {}

/** What any command for a piece of research may say of its circumstances. */
export type Circumstances = Readonly<InLibrary & InWorkshop>;

const LORE = 2;

/** The proficiency that lets a caster work as one of higher level. A second rank of Black Lore stands for the class power. */
export function levelsFromLore(caster: Character, isCrossbreeding: boolean, isNecromancy: boolean) {
  const source = isCrossbreeding ? 'transmogrification' : 'black-lore-of-zahar';
  const ranks = isCrossbreeding || isNecromancy ? ranksIn(caster, source) : 0;
  return ranks === 0 ? undefined : { source, levels: ranks > 1 && !isCrossbreeding ? LORE + 1 : LORE };
}

/** What a change of level is worth on the throw. */
export function bonusAsLevel(caster: Character, level: number, rules: WorldRules): number {
  return researchTarget(casterLevel(caster), rules) - researchTarget(Math.min(level, HIGHEST_LEVEL), rules);
}

/** What Craftsmanship of the Ancients adds. Alchemy, which a potion has already, does not count twice. */
function craftsmanship(
  caster: Character,
  asked: Skills,
  counted: Bonuses,
  rules: WorldRules,
): Bonuses | Refusal {
  if (!rules.options(EldritchOptions).craftsmanshipOfTheAncients) {
    if ((asked.crafting ?? asked.knowledge) === undefined) return {};
    return refuse(
      'option-off',
      'This world does not use Craftsmanship of the Ancients. Leave out crafting and knowledge.',
    );
  }
  const skills = chooseSkills(caster, asked, rules);
  if (skills instanceof Refusal) return skills;
  const isTwice = 'alchemy' in counted && skills.crafting === 'alchemy';
  return { ...skillBonuses(caster, skills), ...(isTwice && { crafting: 0 }) };
}

export type Bonuses = Readonly<Record<string, number>>;

export interface Aided {
  readonly task: Task;
  readonly types?: readonly SpellType[];
  /** Those of the work itself, by source. */
  readonly bonuses?: Bonuses;
  /** Of work that they aid in every world. */
  readonly skills?: Skills;
}

/** The modifiers that come of the researcher, by source. */
export function aidsOf(
  caster: Character,
  command: Circumstances,
  work: Aided,
  rules: WorldRules,
): Bonuses | Refusal {
  const { task, types = [], bonuses = {}, skills } = work;
  const crafts = skills ? skillBonuses(caster, skills) : craftsmanship(caster, command, bonuses, rules);
  if (crafts instanceof Refusal) return crafts;
  const lore = levelsFromLore(caster, task === 'create-crossbreed', types.includes('necromancy'));
  return {
    ...bonuses,
    ...(lore && { [lore.source]: bonusAsLevel(caster, casterLevel(caster) + lore.levels, rules) }),
    ...crafts,
  };
}

/** A place aids work of its element, a sinkhole necromancy, and a pinnacle a ritual, which alone has a `shade`. */
export function bonusOfPlace(
  caster: Character,
  { types, shade }: { types: readonly SpellType[]; shade?: Shade },
  world: RuleContext,
): number {
  const bonuses = powersAround(caster, world).map((power) => {
    const { source, throwBonus } = power;
    if (source === 'law') return shade ? throwBonusOf(power, { types, shade }, caster.alignment) : 0;
    return types.includes(source === 'chaos' ? 'necromancy' : source) ? throwBonus : 0;
  });
  return Math.max(0, ...bonuses);
}
