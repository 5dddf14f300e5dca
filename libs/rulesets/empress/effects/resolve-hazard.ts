import { chance, defineCommand, Modifier, oneOf, Refusal, Warnings, type Scene } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { isDown } from '../characters/present.js';
import { D20, judged, makeThrow, oddsWith, Throw } from '../characters/throws.js';
import { wound } from '../health/harm.js';
import { diceCount } from '../spells/measure.js';
import { closeEffect } from './aftermath.js';
import { encounterOf, ResolveHazard, STUCK_AT, type Encounter } from './encounter.js';
import { beginEffect, endEffect, HazardFaced } from './events.js';

const OUTCOMES = ['avoided', 'suffered', 'stuck', 'trapped', 'unconscious'] as const;
type Outcome = (typeof OUTCOMES)[number];

function throwAgainst(
  { victim, throw: attempt }: Encounter,
  bearer: string,
  world: Scene,
): Throw | undefined {
  if (!attempt) return undefined;
  if (victim) return makeThrow(victim.id, 'resist', attempt.challenge, world);
  return judged(attempt.challenge, world.roll(Character, bearer, 'resist', D20), attempt.modifiers);
}

function escape({ hazard, effect, victim, hold }: Encounter, world: Scene): Outcome {
  if (victim && hazard.trait === 'ends-on-save') closeEffect(victim.id, effect, 'resisted', world);
  if (victim && hold && hazard.trait === 'entangles') endEffect(victim.id, hold, 'resisted', world);
  return 'avoided';
}

function suffer(
  { hazard, effect, victim, hold }: Encounter,
  damage: number,
  save: Throw | undefined,
  world: Scene,
): Outcome {
  const { number, power, ...source } = effect;
  const { trait } = hazard;
  const failures = trait === 'entangles' ? (hold?.caught ?? 0) + 1 : 1;
  if (victim)
    wound(
      victim.id,
      { wounds: damage, fire: trait === 'fire' },
      { cause: 'spell', spell: effect.spell },
      world,
    );

  const trapped = trait === 'traps' && save?.roll === 1;
  const felled = trait === 'illusory' && victim !== undefined && isDown(world.get(Character, victim.id));
  if (victim && (trait === 'entangles' || (!hold && (trapped || felled)))) {
    beginEffect(victim.id, { ...source, caught: failures }, world);
  }
  if (trapped) return 'trapped';
  if (felled) return 'unconscious';
  return failures >= STUCK_AT ? 'stuck' : 'suffered';
}

export const resolveHazard = defineCommand({
  name: 'ResolveHazard',
  summary:
    'Rolls what a running spell calls for: a round of Evil eye, a step through Entangle area, a tremor.',
  role: 'judge',
  body: ResolveHazard,
  rolls: { resist: D20, effect: 8 },
  result: Type.Object({
    outcome: oneOf(OUTCOMES),
    damage: Type.Integer({ description: 'As rolled' }),
    save: Type.Optional(Throw),
  }),
  odds: {
    schema: Type.Object({
      dc: Type.Optional(Type.Integer()),
      modifiers: Type.Array(Modifier),
      avoided: chance('The hazard is escaped'),
      warnings: Warnings,
    }),
    of(command, world) {
      const encounter = encounterOf(command, world);
      if (encounter instanceof Refusal) return encounter;
      if (encounter.foregone !== undefined || !encounter.throw) {
        return {
          modifiers: [],
          avoided: encounter.foregone === 'avoided' ? 1 : 0,
          warnings: ['There is no throw.'],
        };
      }
      const { dc, modifiers, success, warnings } = oddsWith(
        encounter.throw.modifiers,
        encounter.throw.challenge,
      );
      return { dc, modifiers, avoided: success, warnings };
    },
  },
  decide(command, world) {
    const encounter = encounterOf(command, world);
    if (encounter instanceof Refusal) return encounter;
    const { effect, hazard, foregone } = encounter;
    if (foregone) return { outcome: foregone, damage: 0 };

    const bearer = command.character;
    const save = throwAgainst(encounter, bearer, world);
    const dice = save?.passed ? undefined : hazard.damage;
    const might = { power: effect.power ?? 1, level: effect.casterLevel };
    const damage = dice
      ? world.rollTotal(Character, bearer, 'effect', diceCount(dice, might), dice.sides)
      : 0;
    world.record(Character, bearer, HazardFaced({ spell: effect.spell, hazard: hazard.name, damage }));
    const outcome = save?.passed ? escape(encounter, world) : suffer(encounter, damage, save, world);
    return { outcome, damage, ...(save && { save }) };
  },
});
