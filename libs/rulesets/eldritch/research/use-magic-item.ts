import {
  chance,
  defineTimedCommand,
  Field,
  field,
  invalidField,
  nullable,
  oneOf,
  Optional,
  Refusal,
  refuse,
  ROUND,
  Warnings,
  type Scene,
  type Span,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character, isCaster } from '../characters/character.js';
import { fitTo } from '../conditions/fitness.js';
import { changeCorruption, Taint, taintOf } from '../corruption/corruption.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { magicItemHeld } from '../holdings/holdings.js';
import { MagicItem, magicItemOf, type ItemPower, type Use } from '../holdings/state.js';
import { effectLevel } from '../places/affinity.js';
import { powerAround } from '../places/residents.js';
import { Aiming } from '../spells/aim.js';
import { chanceOfGarbling, garbled, garbles, GARBLING_ROLLS } from '../spells/garbling.js';
import { formOf } from '../spells/reverses.js';
import { spellOf } from '../spells/shade.js';
import { Spell } from '../spells/spell.js';
import { effect, EFFECT_ROLLS, releaseSpell } from '../spells/take-effect.js';
import { aimedPlan, CORRUPT_PURPOSE, corruptionFrom, WorkingPlan } from '../spells/working.js';
import { MagicItemUsed } from './events.js';

const RECOVERIES: Partial<Record<Use, { uses: number; span: Span }>> = {
  'once-a-turn': { uses: 1, span: { turns: 1 } },
  'once-in-three-turns': { uses: 1, span: { turns: 3 } },
  'once-an-hour': { uses: 1, span: { hours: 1 } },
  'three-a-day': { uses: 3, span: { days: 1 } },
  'once-a-day': { uses: 1, span: { days: 1 } },
  'once-a-week': { uses: 1, span: { weeks: 1 } },
};

class UseMagicItem extends Aiming {
  @Field(field.id, 'The id of one of the sheet’s magicItems') item!: string;
  @Optional(field.refByName(Spell), 'Which of its spells; by default, the first that is ready')
  spell?: string;
  @Optional(field.flag, CORRUPT_PURPOSE) corruptPurpose?: boolean;
}

function readyAt({ use, spentUntil = [] }: ItemPower): number {
  const recovery = RECOVERIES[use];
  return (recovery && spentUntil.at(-recovery.uses)) ?? 0;
}

function powerFor(item: MagicItem, { spell, reversed }: UseMagicItem, now: number): ItemPower | Refusal {
  const [power] = item.powers
    .filter((each) => (spell ?? each.spell) === each.spell && (reversed ?? each.reversed) === each.reversed)
    .sort((a, b) => Math.max(readyAt(a), now) - Math.max(readyAt(b), now));
  if (!power) return invalidField('item', 'holds no such spell');
  if (readyAt(power) <= now) return power;
  return refuse('limit-reached', `${item.name} can be used so again at game time ${readyAt(power)}.`);
}

function spent(power: ItemPower, world: Scene): ItemPower[] {
  const { use, charges = 1, spentUntil = [] } = power;
  if (use === 'once' || use === 'charged') return charges > 1 ? [{ ...power, charges: charges - 1 }] : [];
  const recovery = RECOVERIES[use];
  if (!recovery) return [power];
  const until = world.now + world.rules.seconds(recovery.span);
  return [{ ...power, spentUntil: [...spentUntil.filter((each) => each > world.now), until] }];
}

/** Null once no magic is left in it. */
function afterUse(item: MagicItem, index: number, world: Scene): MagicItem | null {
  const powers = item.powers.flatMap((power, at) => (at === index ? spent(power, world) : [power]));
  return powers.length > 0 || item.bonus > 0 ? { ...item, powers } : null;
}

export const useMagicItem = defineTimedCommand({
  name: 'UseMagicItem',
  summary: 'Reads a scroll, drinks a potion, or releases a spell from another item made by research.',
  role: 'player',
  body: UseMagicItem,
  rolls: { ...GARBLING_ROLLS, ...EFFECT_ROLLS },
  plan: Type.Object({ working: WorkingPlan, item: MagicItem, power: Type.Integer(), level: Type.Integer() }),
  result: Type.Object({
    outcome: oneOf(['success', 'failure'], {
      description: 'Failure, if it is garbled, or was taken meanwhile',
    }),
    garbled,
    effect,
    item: nullable(MagicItem, { description: 'Null if it is gone' }),
    ...Taint.properties,
  }),
  odds: {
    schema: Type.Object({
      success: chance('It takes no throw, but the deaf may garble any but a potion'),
      duration: Type.Integer(),
      warnings: Warnings,
    }),
    of({ working, item, power }, world) {
      const user = world.get(Character, working.lead);
      const warnings = corruptionWarnings(user, corruptionFrom(working, spellOf(working, world)));
      if (!afterUse(item, power, world)) warnings.push('It uses up the item.');
      return {
        success: item.form === 'potion' ? 1 : 1 - chanceOfGarbling(user, world.rules),
        duration: ROUND,
        warnings,
      };
    },
  },

  begin(command, world) {
    const { character, corruptPurpose = false } = command;
    const holder = world.get(Character, character);
    const item = magicItemHeld(holder, command.item);
    if (item instanceof Refusal) return item;
    const isScroll = item.form === 'scroll';
    const user = fitTo('magic', character, world);
    // Silence or a dulled mind stops only the reading of a scroll.
    if (user instanceof Refusal && (isScroll || user.code !== 'cannot-work-magic')) return user;
    if (isScroll && !isCaster(holder))
      return refuse(
        'not-a-caster',
        `${holder.name} works no magic, and cannot read a scroll. Give it to one who can.`,
      );
    const power = powerFor(item, command, world.now);
    if (power instanceof Refusal) return power;
    const drinker = item.form === 'potion' && !command.subjects && { subjects: [character] };
    const form = formOf(
      Object.assign({}, command, drinker, { spell: power.spell, reversed: power.reversed }),
      world,
    );
    if (form instanceof Refusal) return form;
    const working = { ...aimedPlan(character, form), corruptPurpose, interrupted: false, duration: ROUND };
    return {
      participants: [character],
      duration: ROUND,
      plan: { working, item, power: item.powers.indexOf(power), level: power.level },
    };
  },

  resolve({ working, item, power, level }, world) {
    const { lead } = working;
    const user = world.get(Character, lead);
    if (!magicItemOf(user, item.id))
      return { outcome: 'failure' as const, effect: null, item: null, ...taintOf(user) };
    const spell = spellOf(working, world);
    const left = afterUse(item, power, world);
    const spoiled = item.form !== 'potion' && garbles(user, world) && { garbled: true };
    world.record(
      Character,
      lead,
      MagicItemUsed({ item: item.id, name: item.name, spell: spell.id, ...spoiled, left }),
    );
    const effect = spoiled
      ? null
      : releaseSpell(working, effectLevel(level, spell, powerAround(user, world)), world);
    const tainted = changeCorruption(
      lead,
      corruptionFrom(working, spell),
      { cause: 'item', spell: spell.id },
      world,
    );
    return {
      outcome: spoiled ? ('failure' as const) : ('success' as const),
      ...spoiled,
      effect,
      item: left,
      ...taintOf(tainted),
    };
  },
});
