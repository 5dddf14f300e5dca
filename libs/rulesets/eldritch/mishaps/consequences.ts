import type { RuleContext } from '@leyline/kernel/public';
import { blowOf, diceFor, type Hook } from '@leyline/mechanics';
import { LOWEST_SCORE } from '../characters/abilities.js';
import { Character } from '../characters/character.js';
import { rollNotation } from '../characters/dice-notation.js';
import { yearsAged } from '../characters/races.js';
import { markOf, type SubtableRoll } from '../characters/subtables.js';
import { afflict, oneToRenew, type Affliction } from '../conditions/afflict.js';
import { centuryStep } from '../conditions/condition.js';
import { aCenturyOn } from '../conditions/course.js';
import { afterEnding } from '../conditions/events.js';
import { changeScore, drainLevels } from '../conditions/scores.js';
import { changeCorruption } from '../corruption/corruption.js';
import { harm } from '../health/hit-points.js';
import { gatherDarkness, liftDarkness } from '../places/darkness.js';
import type { ConditionKind } from '../words/conditions.js';
import type { AnySpell } from '../words/magic.js';
import { hooksFor, type Penalties } from '../words/penalties.js';
import type { MishapEffect } from './effect.js';
import { forgetSpells } from './forgetting.js';

/** One cell of a mishap table, as it falls on one character. */
interface Cell {
  readonly id: string;
  readonly spell: AnySpell;
  readonly effect: MishapEffect;
  /** What the cell's dice came to. */
  readonly amount: number;
}

type Consequence = (cell: Cell, world: RuleContext) => void;

function penaltiesIn({
  attackAndSaveModifier,
  reactionModifier,
  experiencePenaltyPercent,
}: MishapEffect): Penalties {
  return {
    ...(attackAndSaveModifier && { attacks: attackAndSaveModifier, saves: attackAndSaveModifier }),
    ...(reactionModifier && { reactionWithOutsiders: reactionModifier }),
    ...(experiencePenaltyPercent && { experiencePercent: -experiencePenaltyPercent }),
  };
}

/** Begins a condition with the cell's duration, cure and penalties. */
function lasting(
  condition: ConditionKind,
  { id, spell, effect }: Cell,
  world: RuleContext,
  more: Partial<Affliction> = {},
): void {
  const { duration, cure, cumulativePercentPerCentury: step } = effect;
  const span = duration && {
    [duration.unit]:
      rollNotation(duration.dice, id, 'mishapEffect', world) * (duration.perSpellLevel ? spell.level : 1),
  };
  const hooks = [...hooksFor(penaltiesIn(effect)), ...(more.hooks ?? [])];
  const rollAt = aCenturyOn(world);
  const affliction: Affliction = {
    condition,
    cause: 'mishap',
    spell: spell.id,
    ...(span && { duration: world.rules.seconds(span) }),
    ...(step && { waking: { rollAt, percent: step, step }, course: [centuryStep(rollAt)] }),
    ...(cure && { cure }),
    ...more,
    ...(hooks.length > 0 && { hooks }),
  };
  afflict(id, affliction, world);
}

function becomes(kind: ConditionKind): Consequence {
  return (cell, world) => lasting(kind, cell, world);
}

function rollsOn(table: SubtableRoll['table'], kind: ConditionKind): Consequence {
  return (cell, world) => {
    const row = cell.effect.subtableRow;
    const result = { table, ...(row !== undefined && { row }), roll: cell.amount };
    lasting(
      kind,
      cell,
      world,
      markOf(result, diceFor(Character, cell.id, 'mishapEffect', world), world.rules),
    );
  };
}

function summon(cell: Cell, world: RuleContext): void {
  const { creature = 'creature', hitDice, sinkhole: rank, radius = 1 } = cell.effect;
  const character = world.get(Character, cell.id);
  const isNew = !oneToRenew(character, { condition: 'beset', cause: 'mishap' });
  const { residence } = character;
  const darkness = rank && { zone: residence?.zone ?? 'core', rank, radius };
  const place =
    darkness && residence && isNew && gatherDarkness(residence.place, darkness, world) && residence.place;
  lasting('beset', cell, world, {
    foes: { creature, count: cell.amount, ...(hitDice && { hitDice }) },
    ...(darkness && { darkness: { ...darkness, ...(place && { place }) } }),
  });
}

/** Ruling: half of a score rounds up. */
function curse(cell: Cell, world: RuleContext): void {
  const { abilities, primeRequisite: ability = 'int' } = world.get(Character, cell.id);
  const points = abilities[ability] - Math.max(LOWEST_SCORE, Math.ceil(abilities[ability] / 2));
  const hooks: Hook[] = [{ kind: 'score', score: ability, percent: 50, roundsUp: true }];
  lasting(
    'cursed',
    cell,
    world,
    cell.effect.halvesPrimeRequisite ? { halved: { ability, points }, hooks } : {},
  );
}

/** The undead of a mishap take their darkness with them. */
export const darknessReaction = afterEnding((_, { darkness }, world) => {
  if (darkness?.place !== undefined) liftDarkness(darkness.place, darkness, world);
});

const TOTEM_CHANGES = {
  'one-trait': 'totem-marked',
  body: 'totem-bodied',
  'body-and-mind': 'totem-minded',
  all: 'totem-minded',
} as const;

/** What each kind of cell does to one whom no save has spared. */
export const CONSEQUENCES: Readonly<Record<MishapEffect['kind'], Consequence>> = {
  'ability-loss': ({ id, effect, amount }, world) =>
    changeScore(id, effect.ability ?? 'con', -amount, 'mishap', world),
  aging(cell, world) {
    lasting('aged', cell, world, {
      years: yearsAged(world.get(Character, cell.id), cell.amount, world.rules),
    });
    if (cell.effect.withersLimb) lasting('withered', cell, world);
  },
  'companion-attacks'(cell, world) {
    const { immuneTo } = cell.effect;
    lasting('beset', cell, world, {
      foes: { creature: 'companion', count: 1, ...(immuneTo && { immuneTo }) },
    });
  },
  corruption({ id, spell, amount }, world) {
    changeCorruption(id, amount, { cause: 'mishap', spell: spell.id }, world);
  },
  curse,
  explosion({ id, spell, amount }, world) {
    harm(id, blowOf(amount, 'spell', 'blast'), { cause: 'mishap', spell: spell.id }, world);
  },
  feeblemind: becomes('feebleminded'),
  'hostile-summons': summon,
  incapacity: becomes('incapacitated'),
  insanity: becomes('insane'),
  'level-drain': ({ id, amount }, world) => drainLevels(id, amount, world),
  'lost-in-time': becomes('lost-in-time'),
  'mortal-wound': rollsOn('mortal-wound', 'maimed'),
  mutation: rollsOn('mutation', 'mutated'),
  'repertoire-loss': ({ id, effect, amount }, world) =>
    forgetSpells(id, effect.extent === 'all' ? Infinity : amount, effect.regainPerLevel, world),
  'spell-signature': rollsOn('spell-signature', 'marred-signature'),
  'tampering-with-mortality': rollsOn('tampering-with-mortality', 'tampered'),
  torpor: becomes('torpid'),
  'totem-change': (cell, world) => lasting(TOTEM_CHANGES[cell.effect.extent ?? 'one-trait'], cell, world),
  // All that it does is in its save.
  'wild-magic': () => undefined,
};
