import { DAY, refuse, rowWhere, type Refusal, type Scene, type WorldRules } from '@leyline/kernel';
import { abilityModifier } from '../characters/abilities.js';
import type { Character } from '../characters/character.js';
import { levelsFromLore } from './aids.js';
import { CREATURE_COSTS } from './costs.js';
import { fitToResearch } from './project.js';
import type { CreatureKind, Design } from './state.js';

function costsOf(kind: CreatureKind, rules: WorldRules) {
  return rowWhere(rules.table(CREATURE_COSTS), (row) => row.kind === kind);
}

export function fitToCreate(kind: CreatureKind, id: string, world: Scene): Character | Refusal {
  return fitToResearch(id, costsOf(kind, world.rules).minLevel, world);
}

export function creatureTerms(
  kind: CreatureKind,
  { name, hitDice, specialAbilities }: Design,
  rules: WorldRules,
) {
  const { gpPerHitDie, gpPerAbility, weeks, gpPerDay, gpPerTarget } = costsOf(kind, rules);
  const cost = gpPerHitDie * hitDice + gpPerAbility * specialAbilities;
  return {
    subject: name,
    cost,
    duration: rules.seconds({ weeks }) + Math.ceil(cost / gpPerDay) * DAY,
    difficulty: Math.floor(cost / gpPerTarget),
  };
}

/** For a crossbreed, the limits are on each progenitor. A construct may have any number of abilities. */
export function checkWithinSkill(
  maker: Character,
  kind: CreatureKind,
  { hitDice, specialAbilities }: Omit<Design, 'name'>,
  rules: WorldRules,
): Refusal | undefined {
  const lore = levelsFromLore(maker, kind === 'crossbreed', kind === 'undead');
  const mostHitDice = costsOf(kind, rules).hitDicePerLevel * (maker.level + (lore?.levels ?? 0));
  if (hitDice > mostHitDice) {
    return refuse(
      'beyond-skill',
      `${maker.name} can work with ${mostHitDice} Hit Dice at most. Choose a lesser creature.`,
    );
  }
  const mostAbilities = 1 + Math.max(0, abilityModifier(maker.abilities.int, rules));
  if (kind === 'construct' || specialAbilities <= mostAbilities) return undefined;
  return refuse(
    'beyond-skill',
    `The special abilities that ${maker.name} can work with are ${mostAbilities} at most. Choose a lesser creature.`,
  );
}
