import type { Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { changeScore, drainLevels, scoreShift } from '../characters/losses.js';
import { yearsAged } from '../characters/races.js';
import { afflict, type Affliction } from '../conditions/afflict.js';
import type { ConditionKind } from '../conditions/natures.js';
import type { Penalties } from '../conditions/penalties.js';
import type { SubtableRoll } from '../conditions/subtables.js';
import { aCenturyOn } from '../conditions/timer.js';
import { changeCorruption } from '../corruption/corruption.js';
import { rollNotation } from '../dice-notation.js';
import { changeHitPoints } from '../health/hit-points.js';
import { gatherDarkness } from '../places/darkness.js';
import type { Spell } from '../spells/spell.js';
import { forgetSpells } from '../study/forgetting.js';
import type { MishapEffect } from './effect.js';

/** One cell of a mishap table, as it falls on one character. */
interface Blow {
  readonly id: string;
  readonly spell: Spell;
  readonly effect: MishapEffect;
  /** What the cell's dice came to. */
  readonly amount: number;
}

type Consequence = (blow: Blow, world: Scene) => void;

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
  kind: ConditionKind,
  { id, spell, effect }: Blow,
  world: Scene,
  more: Partial<Affliction> = {},
): void {
  const { duration, cure, cumulativePercentPerCentury: step } = effect;
  const span = duration && {
    [duration.unit]:
      rollNotation(duration.dice, id, 'mishapEffect', world) * (duration.perSpellLevel ? spell.level : 1),
  };
  const penalties = penaltiesIn(effect);
  const affliction: Affliction = {
    kind,
    cause: 'mishap',
    spell: spell.id,
    ...(span && { duration: world.rules.seconds(span) }),
    ...(step && { waking: { rollAt: aCenturyOn(world), percent: step, step } }),
    ...(cure && { cure }),
    ...(Object.keys(penalties).length > 0 && { penalties }),
    ...more,
  };
  afflict(id, affliction, world);
}

function becomes(kind: ConditionKind): Consequence {
  return (blow, world) => lasting(kind, blow, world);
}

function rollsOn(table: SubtableRoll['table'], kind: ConditionKind): Consequence {
  return (blow, world) => {
    const row = blow.effect.subtableRow;
    lasting(kind, blow, world, { subtable: { table, ...(row !== undefined && { row }), roll: blow.amount } });
  };
}

function summon(blow: Blow, world: Scene): void {
  const { creature = 'creature', hitDice, sinkhole: rank, radius = 1 } = blow.effect;
  const { residence } = world.get(Character, blow.id);
  const darkness = rank && { zone: residence?.zone ?? 'core', rank, radius };
  const place = darkness && residence && gatherDarkness(residence.place, darkness, world) && residence.place;
  lasting('beset', blow, world, {
    foes: { creature, count: blow.amount, ...(hitDice && { hitDice }) },
    ...(darkness && { darkness: { ...darkness, ...(place && { place }) } }),
  });
}

function curse(blow: Blow, world: Scene): void {
  const { abilities, primeRequisite: ability = 'int' } = world.get(Character, blow.id);
  const points = Math.abs(scoreShift(abilities[ability], -Math.floor(abilities[ability] / 2)));
  lasting('cursed', blow, world, blow.effect.halvesPrimeRequisite ? { halved: { ability, points } } : {});
}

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
  aging(blow, world) {
    lasting('aged', blow, world, {
      years: yearsAged(world.get(Character, blow.id), blow.amount, world.rules),
    });
    if (blow.effect.withersLimb) lasting('withered', blow, world);
  },
  'companion-attacks'(blow, world) {
    const { immuneTo } = blow.effect;
    lasting('beset', blow, world, {
      foes: { creature: 'companion', count: 1, ...(immuneTo && { immuneTo }) },
    });
  },
  corruption({ id, spell, amount }, world) {
    changeCorruption(id, amount, { cause: 'mishap', spell: spell.id }, world);
  },
  curse,
  explosion({ id, spell, amount }, world) {
    changeHitPoints(id, -amount, { cause: 'mishap', spell: spell.id }, world);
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
  'totem-change': (blow, world) => lasting(TOTEM_CHANGES[blow.effect.extent ?? 'one-trait'], blow, world),
  // All that it does is in its save.
  'wild-magic': () => undefined,
};
