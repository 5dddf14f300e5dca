import {
  abandonActivity,
  assumptionAbout,
  chance,
  chanceOf,
  checkInPlay,
  defineCommand,
  Field,
  field,
  invalidField,
  Modifier,
  Optional,
  plays,
  refuse,
  ROUND,
  thatApply,
  totalOf,
  Warnings,
  type Refusal,
  type Scene,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { isCasting } from '../casting/cast-spell.js';
import { loseSpell } from '../casting/memory.js';
import { checkFit } from '../casting/readiness.js';
import { Character } from '../characters/character.js';
import { Backlash, CORRUPTION_ROLLS, NO_BACKLASH, saveOrCorrupt } from '../corruption/cascade.js';
import { BacklashOdds, backlashOdds } from '../corruption/odds.js';
import { penalties } from '../corruption/penalties.js';
import { effectsMatching, WhichEffect } from '../effects/commands.js';
import { endEffect, isShelled } from '../effects/phases.js';
import { beginCondition } from '../endurance/conditions.js';
import { isDaytime } from '../options.js';
import { Spell } from '../spells/spell.js';
import { CounterspellMet, CounterspellTried, Duel } from './events.js';
import { scoreToCounter } from './scores.js';

class Counterspell extends WhichEffect {
  @Field(field.actor, 'Who counters') character!: string;
  @Field(field.ref(Character), 'Whose spell it is') against!: string;
  @Optional(field.flag, 'The counterspeller stands in daylight. By default, the clock says')
  daylight?: boolean;
}

function prospects(command: Counterspell, world: Scene) {
  const defender = world.get(Character, command.character);
  const caster = world.get(Character, command.against);
  const daylight = command.daylight ?? isDaytime(world);
  return {
    defender,
    caster,
    needed: scoreToCounter(defender.level, caster.level, world.rules),
    modifiers: penalties(defender, 'counterspell', daylight),
    peril: { spell: world.get(Spell, command.spell), daylight, cast: null },
  };
}

function checkUnshelled(defender: Character): Refusal | undefined {
  if (!isShelled(defender)) return undefined;
  return refuse(
    'shelled',
    `No counterspell can leave the anti-magic shell of ${defender.name}. Dismiss it first.`,
  );
}

function checkWithinReach(
  defender: Character,
  caster: Character,
  command: Counterspell,
  world: Scene,
): Refusal | undefined {
  // A player may not read an activity, even their own character's.
  const present =
    world.disclose(() => isCasting(caster, command, world)) || effectsMatching(caster, command).length > 0;
  // An instant world has no casting under way, so whoever speaks for the caster may declare one.
  const declared = world.rules.pacing === 'instant' && plays(world.caller, caster.id);
  if (!present && !declared) {
    return refuse('not-casting', `${defender.name} finds no such spell of ${caster.name} to counter.`);
  }
  if (!isShelled(caster)) return undefined;
  return refuse(
    'shelled',
    `No counterspell can enter the anti-magic shell of ${caster.name}. Wait for it to end.`,
  );
}

function undo(caster: Character, command: Counterspell, world: Scene): void {
  const [effect] = effectsMatching(caster, command);
  if (isCasting(caster, command, world)) abandonActivity(caster.id, world);
  else if (effect) endEffect(caster.id, effect, 'countered', world);
  loseSpell(caster.id, command.spell, 'counterspell', world);
}

export const counterspell = defineCommand({
  name: 'Counterspell',
  summary: 'Opposes a spell that another is casting or has in effect. Both lose the rest of the round.',
  role: 'player',
  body: Counterspell,
  rolls: { counterspell: 6, save: 20, ...CORRUPTION_ROLLS },
  result: Type.Object({ ...Duel.properties, ...Backlash.properties }),

  decide(command, world) {
    const { character, against, spell } = command;
    if (character === against) return invalidField('against', 'must be another character');
    const { defender, caster, needed, modifiers, peril } = prospects(command, world);
    const obstacle = () => checkInPlay(caster) ?? checkWithinReach(defender, caster, command, world);
    const refusal =
      checkFit(defender, world) ??
      checkUnshelled(defender) ??
      (world.knows(Character, against) ? obstacle() : undefined);
    if (refusal) return refusal;

    const roll = world.rollTotal(Character, character, 'counterspell', 2, 6);
    const total = roll + totalOf(modifiers);
    const futile = obstacle() !== undefined;
    const countered = !futile && total >= needed;
    const duel = { against, spell, needed, roll, modifiers, total, countered, ...(futile && { futile }) };
    world.record(Character, character, CounterspellTried(duel));
    if (!futile) world.record(Character, against, CounterspellMet({ by: character, spell, countered }));
    const endOfRound = world.now - (world.now % ROUND) + ROUND;
    for (const id of futile ? [character] : [character, against])
      beginCondition(id, 'duelling', endOfRound, world);
    if (!countered) return { ...duel, ...NO_BACKLASH };
    undo(caster, command, world);
    return { ...duel, ...saveOrCorrupt(character, peril, world) };
  },

  odds: {
    schema: Type.Object({
      needed: Type.Integer(),
      modifiers: Type.Array(Modifier),
      countered: chance('The spell is countered, and the counterspeller must save'),
      ...BacklashOdds.properties,
      warnings: Warnings,
    }),
    of(command, world) {
      const { defender, caster, needed, modifiers, peril } = prospects(command, world);
      const countered = chanceOf([6, 6], (one, other) => one + other + totalOf(modifiers) >= needed);
      return {
        needed,
        modifiers,
        countered,
        ...backlashOdds(countered, defender, peril, world.rules),
        warnings: thatApply([
          'Win or lose, neither caster can work more magic this round.',
          !world.knows(Character, caster.id) &&
            assumptionAbout(caster, 'that the spell is there, outside any shell'),
        ]),
      };
    },
  },
});
