import {
  abandonActivity,
  assumptionAbout,
  chance,
  chanceOf,
  checkInPlay,
  defineCommand,
  field,
  hinted,
  invalidField,
  judgeOnly,
  Modifier,
  optional,
  plays,
  refuse,
  required,
  thatApply,
  totalOf,
  Warnings,
  withFields,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { nextRound } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import {
  Backlash,
  checkRoomForCorruption,
  CORRUPTION_ROLLS,
  NO_BACKLASH,
  saveOrCorrupt,
} from '../corruption/cascade.js';
import { BacklashOdds, backlashOdds } from '../corruption/odds.js';
import { beginCondition, loseSpell } from '../effects/conditions.js';
import { effects, isShelled } from '../effects/effects.js';
import { modifiersFor } from '../effects/saves.js';
import { castingUnderWay } from '../magic/detection.js';
import { isDaytime } from '../options.js';
import { Character, workingsOf } from '../sheet/character.js';
import type { Working } from '../sheet/effect.js';
import { Spell, upkeepOf } from '../spells/spell.js';
import { TO_WORK_MAGIC } from '../vocabulary.js';
import { WhichEffect, workingsMatching } from '../workings/commands.js';
import { CounterspellMet, CounterspellTried, Duel } from './events.js';
import { scoreToCounter } from './scores.js';

class Counterspell extends withFields(WhichEffect, {
  character: required(field.actor, 'Who counters'),
  against: required(field.ref(Character), 'Whose spell it is'),
  daylight: judgeOnly(
    hinted(optional(field.flag, 'Judge: the counterspeller stands in daylight. By default, the clock says'), {
      title: 'In daylight',
      rare: true,
      yesOrNo: true,
    }),
  ),
  declared: hinted(
    optional(field.flag, 'In an instant world: it meets a new casting, though the same spell is in effect'),
    { rare: true, title: 'Against a new casting' },
  ),
}) {}

function prospects(command: Counterspell, world: RuleContext) {
  const defender = world.get(Character, command.character);
  const caster = world.get(Character, command.against);
  const daylight = command.daylight ?? isDaytime(world);
  return {
    defender,
    caster,
    needed: scoreToCounter(defender.level, caster.level, world.rules),
    modifiers: modifiersFor(defender, 'counterspell', daylight),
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

function isCasting(caster: Character, { spell, element }: WhichEffect, world: RuleContext): boolean {
  // A player may not read an activity, even their own character's.
  const plan = world.disclose(() => castingUnderWay(caster, world));
  return plan?.spell === spell && (!element || plan.element === element);
}

/** A spell that has yet to take effect, or one of those that can be countered after. */
function openTo(caster: Character, command: Counterspell): Working | undefined {
  if (command.declared) return undefined;
  return workingsMatching(caster, command).find(
    ({ phase, counterable }) => phase === 'delayed' || counterable,
  );
}

function nothingToCounter(defender: Character, caster: Character): Refusal {
  return refuse(
    'not-casting',
    `${defender.name} finds no such spell of ${caster.name} to counter. Most can be countered only until they take effect.`,
  );
}

/** Anyone can see whether a caster is in the midst of a spell, though not of which, nor what is in effect. */
function checkInSight(
  defender: Character,
  caster: Character,
  spell: Spell,
  world: RuleContext,
): Refusal | undefined {
  const isInMidst = () =>
    caster.activity !== null || workingsOf(caster).some(({ phase }) => phase === 'delayed');
  return upkeepOf(spell)?.counterable || world.disclose(isInMidst)
    ? undefined
    : nothingToCounter(defender, caster);
}

function checkWithinReach(
  defender: Character,
  caster: Character,
  command: Counterspell,
  world: RuleContext,
): Refusal | undefined {
  // An instant world has no casting under way, so whoever speaks for the caster may declare one.
  const { declared = workingsMatching(caster, command).length === 0 } = command;
  const isDeclared = declared && world.rules.pacing === 'instant' && plays(world.caller, caster.id);
  if (!isDeclared && !isCasting(caster, command, world) && !openTo(caster, command))
    return nothingToCounter(defender, caster);
  if (!isShelled(caster)) return undefined;
  return refuse(
    'shelled',
    `No counterspell can enter the anti-magic shell of ${caster.name}. Wait for it to end.`,
  );
}

function undo(caster: Character, command: Counterspell, world: RuleContext): void {
  const effect = openTo(caster, command);
  if (isCasting(caster, command, world)) abandonActivity(caster.id, world);
  else if (effect) effects.end(caster.id, effect, { ending: 'countered' }, world);
  loseSpell(caster.id, command.spell, 'counterspell', world);
}

export const counterspell = defineCommand({
  name: 'Counterspell',
  summary:
    'Opposes another’s spell before it takes effect, or one of the few that allow it after. Both lose the rest of the round.',
  presentation: {
    topic: 'Casting',
    keywords: 'dispel oppose duel',
    use: 'often',
    startsFrom: { character: {} },
    headlines: [
      ['The spell is countered, but corruption strikes', 'bad', { countered: true, corruption: true }],
      ['The spell is countered', 'good', { countered: true }],
      ['The counterspell is futile', 'warn', { futile: true }],
      ['The counterspell fails', 'warn'],
    ],
    leads: ['spell', 'against', 'corruption'],
  },
  role: 'player',
  body: Counterspell,
  needs: TO_WORK_MAGIC,
  rolls: { counterspell: { title: 'Counterspell roll', sides: 6, count: 2 }, ...CORRUPTION_ROLLS },
  result: Type.Object({ ...Duel.properties, ...Backlash.properties }),

  decide(command, world) {
    const { character, against, spell } = command;
    if (character === against) return invalidField('against', 'must be another character');
    const { defender, caster, needed, modifiers, peril } = prospects(command, world);
    const obstacle = () => checkInPlay(caster) ?? checkWithinReach(defender, caster, command, world);
    const refusal =
      checkRoomForCorruption(defender) ??
      checkUnshelled(defender) ??
      (world.knows(Character, against) ? obstacle() : checkInSight(defender, caster, peril.spell, world));
    if (refusal) return refusal;

    const roll = world.rollTotal(Character, character, 'counterspell', 2, 6);
    const total = roll + totalOf(modifiers);
    const futile = obstacle() !== undefined;
    const countered = !futile && total >= needed;
    const duel = { against, spell, needed, roll, modifiers, total, countered, ...(futile && { futile }) };
    world.record(Character, character, CounterspellTried(duel));
    if (!futile) world.record(Character, against, CounterspellMet({ by: character, spell, countered }));

    for (const id of futile ? [character] : [character, against])
      beginCondition(id, 'duelling', nextRound(world.now), world);
    if (!countered) return { ...duel, ...NO_BACKLASH };
    undo(caster, command, world);
    return { ...duel, ...saveOrCorrupt(character, peril, world) };
  },

  odds: {
    schema: Type.Object({
      needed: hinted(Type.Integer(), { title: 'Needed on the die' }),
      modifiers: Type.Array(Modifier),
      countered: chance('The spell is countered, and the counterspeller must save', {
        tone: 'good',
        extreme: 'best',
      }),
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
