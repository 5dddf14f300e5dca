import {
  defineCommand,
  field,
  hinted,
  optional,
  rare,
  Refusal,
  refuse,
  required,
  thatApply,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import {
  challengeOf,
  checkRetry,
  D20,
  modifiersTo,
  oddsOf,
  ThrowOdds,
  type Challenge,
} from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import {
  castOf,
  checkTargets,
  decidedBy,
  Outcome,
  SPELL_DICE,
  SpellBody,
  workingOf,
  type Working,
} from '../casting/casting.js';
import { throwCheck } from '../effects/checks.js';
import { effects } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import { modifierOf } from '../sheet/scores.js';
import type { Spirit } from '../sheet/service.js';
import { Spell } from '../spells/spell.js';
import { aimedAt } from '../spells/targets.js';
import { boundSpirit } from './bind-spirit.js';
import { checkHoldable, takeHold } from './holding.js';
import { AS_VAUDIN, checkSoul, checkSuits, reachableLevel, vaudinLevel } from './service.js';
import { askingOf, SpiritTasked, Tasking } from './spirit-events.js';

class TaskSpirit extends withFields(SpellBody, {
  spirit: hinted(required(field.name, 'Its name'), {
    suggests: { from: 'character', list: 'vaudin.spirits', key: 'name' },
  }),
  hold: rare(optional(field.flag, 'The spell lasts until the vaudin rests, falls, is ridden or ends it')),
}) {}

interface Asking extends Working {
  readonly spirit: Spirit;
  readonly hold: boolean;
  readonly diplomacy: Challenge;
}

function aim(command: TaskSpirit, world: RuleContext): Asking | Refusal {
  const vaudin = world.get(Character, command.character);
  const spirit = boundSpirit(vaudin, command.spirit);
  if (spirit instanceof Refusal) return spirit;
  const spellLevel = reachableLevel(vaudin, world.get(Spell, command.spell));
  if (spellLevel instanceof Refusal) return spellLevel;
  const diplomacy = challengeOf(
    spellLevel + spirit.hitDice + (spirit.task?.casts ?? 0),
    { diplomacy: vaudin.diplomacy, charisma: modifierOf(vaudin, 'cha') },
    modifiersTo(effects.influencesOn(vaudin, world.rules), 'diplomacy'),
  );
  const working = workingOf(command, { spellLevel, casterLevel: vaudinLevel(vaudin), ability: 'wis' }, world);
  return { ...working, spirit, hold: command.hold ?? false, diplomacy };
}

function permit(asking: Asking, world: RuleContext): Refusal | undefined {
  const { caster, spell, spirit, hold } = asking;
  const { name, task } = spirit;
  if (asking.spellLevel > spirit.spellLevel)
    return refuse(
      'spell-too-high',
      `${name} casts nothing above level ${spirit.spellLevel}. Task another spirit.`,
    );
  if (task && task.spell !== spell.id) {
    const todays = world.get(Spell, task.spell).name;
    return refuse(
      'spirit-tasked',
      `${name} casts only ${todays} today. Task another spirit, or wait for tomorrow.`,
    );
  }
  return (
    checkSuits('task spirit', spell, world) ??
    (hold ? checkHoldable(spell) : undefined) ??
    checkRetry(world.get(Character, caster), askingOf(name), world) ??
    checkTargets(asking, world, (target) => checkSoul('task spirit', target, spell, world))
  );
}

function ask(asking: Asking, world: RuleContext) {
  const { caster, spell, spirit, targets, potency } = asking;
  const check = throwCheck(caster, 'diplomacy', asking.diplomacy, world);
  const obeyed = check.outcome === 'success';
  const heldBy =
    obeyed && asking.hold
      ? effects.nextNumber(caster, { spell: asking.spell.id, condition: 'holding' }, world)
      : undefined;
  const casting = obeyed
    ? castOf({ ...asking, potency: { ...potency, ...(heldBy && { heldBy }) } }, world)
    : null;
  const casts = (spirit.task?.casts ?? 0) + (obeyed ? 1 : 0);
  const reply = { ...check, spirit: spirit.name, spell: spell.id, casterLevel: potency.casterLevel, casts };
  world.record(Character, caster, SpiritTasked({ ...reply, ...aimedAt(targets) }));
  if (heldBy) takeHold(asking, spirit.name, heldBy, world);
  return { casting, reply };
}

export const taskSpirit = defineCommand({
  name: 'TaskSpirit',
  summary:
    'Asks a task spirit to cast its one spell of the day, by a Diplomacy check whose DC rises with each casting.',
  presentation: {
    title: 'Task a spirit',
    topic: 'Vaudin',
    keywords: 'cast spell diplomacy',
    use: 'often',
    startsFrom: { character: { 'vaudin.spirits': true }, spell: {} },
    headlines: [
      ['The spirit agrees', 'good', { outcome: 'success' }],
      ['The spirit refuses', 'warn'],
    ],
    leads: ['spell', 'subjects'],
  },
  role: 'player',
  body: TaskSpirit,
  needs: AS_VAUDIN,
  rolls: { diplomacy: { title: 'Diplomacy check', sides: D20, count: 1 }, ...SPELL_DICE },
  result: Type.Object({ ...Tasking.properties, ...Outcome.properties }),
  odds: {
    schema: ThrowOdds,
    of(command, world) {
      const asking = aim(command, world);
      if (asking instanceof Refusal) return asking;
      const { spirit, spell, diplomacy } = asking;
      return oddsOf(
        diplomacy,
        thatApply([
          !spirit.task && `${spirit.name} will cast only ${spell.name} today, even if this check fails.`,
        ]),
      );
    },
  },
  decide: decidedBy({ aim, permit, throw: ask }),
});
