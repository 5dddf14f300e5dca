import {
  chance,
  dateInWords,
  defineTimedCommand,
  field,
  hinted,
  invalidField,
  nullable,
  oneOf,
  optional,
  quantity,
  Refusal,
  refuse,
  required,
  ROUND,
  Warnings,
  withFields,
  type RuleContext,
  type Span,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character, isCaster } from '../characters/character.js';
import { checkAble } from '../conditions/fitness.js';
import { Taint, taintOf } from '../corruption/corruption.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { castingOf, recorded } from '../effects/casting.js';
import { effect, EFFECT_ROLLS, workingBy, type Attempt } from '../effects/manner.js';
import { magicItemHeld } from '../holdings/holdings.js';
import { MagicItem, magicItemOf, type ItemPower, type Use } from '../holdings/state.js';
import { effectLevel } from '../places/affinity.js';
import { powerAround } from '../places/residents.js';
import { Aiming } from '../spells/aim.js';
import { chanceOfGarbling, garbled, garbles, GARBLING_ROLLS } from '../spells/garbling.js';
import { corruptionFrom } from '../spells/purpose.js';
import { formOf } from '../spells/reverses.js';
import { spellOf } from '../spells/shade.js';
import { Spell } from '../spells/spell.js';
import { CORRUPT_PURPOSE, planOf, WorkingPlan } from '../spells/working.js';
import { TO_CAST } from '../words/vocabulary.js';
import { MagicItemUsed } from './events.js';

const RECOVERIES: Partial<Record<Use, { uses: number; span: Span }>> = {
  'once-a-turn': { uses: 1, span: { turns: 1 } },
  'once-in-three-turns': { uses: 1, span: { turns: 3 } },
  'once-an-hour': { uses: 1, span: { hours: 1 } },
  'three-a-day': { uses: 3, span: { days: 1 } },
  'once-a-day': { uses: 1, span: { days: 1 } },
  'once-a-week': { uses: 1, span: { weeks: 1 } },
};

class UseMagicItem extends withFields(Aiming, {
  item: hinted(required(field.id, 'One of the magic items on the sheet'), {
    suggests: { from: 'character', list: 'magicItems', key: 'id', label: ['name', 'form'] },
  }),
  spell: optional(field.refByName(Spell), 'Which of its spells; by default, the first that is ready'),
  corruptPurpose: hinted(optional(field.flag, CORRUPT_PURPOSE), {
    title: 'For a corrupt purpose',
    rare: true,
  }),
}) {}

function readyAt({ use, spentUntil = [] }: ItemPower): number {
  const recovery = RECOVERIES[use];
  return (recovery && spentUntil.at(-recovery.uses)) ?? 0;
}

function powerFor(
  item: MagicItem,
  { spell, reversed }: UseMagicItem,
  { now, rules }: RuleContext,
): ItemPower | Refusal {
  const [power] = item.powers
    .filter((each) => (spell ?? each.spell) === each.spell && (reversed ?? each.reversed) === each.reversed)
    .sort((a, b) => Math.max(readyAt(a), now) - Math.max(readyAt(b), now));
  if (!power) return invalidField('item', 'holds no such spell');
  if (readyAt(power) <= now) return power;
  return refuse(
    'limit-reached',
    `${item.name} can be used so again from ${dateInWords(readyAt(power), rules.calendar)}.`,
  );
}

function spent(power: ItemPower, world: RuleContext): ItemPower[] {
  const { use, charges = 1, spentUntil = [] } = power;
  if (use === 'once' || use === 'charged') return charges > 1 ? [{ ...power, charges: charges - 1 }] : [];
  const recovery = RECOVERIES[use];
  if (!recovery) return [power];
  const until = world.now + world.rules.seconds(recovery.span);
  return [{ ...power, spentUntil: [...spentUntil.filter((each) => each > world.now), until] }];
}

/** Null once no magic is left in it. */
function afterUse(item: MagicItem, index: number, world: RuleContext): MagicItem | null {
  const powers = item.powers.flatMap((power, at) => (at === index ? spent(power, world) : [power]));
  return powers.length > 0 || item.bonus > 0 ? { ...item, powers } : null;
}

const Plan = Type.Object({
  working: WorkingPlan,
  item: MagicItem,
  power: Type.Integer(),
  level: Type.Integer(),
});
type Plan = Static<typeof Plan>;

/** Silence or a dulled mind stops only the reading of a scroll. */
function checkReader(reader: Character, world: RuleContext): Refusal | undefined {
  if (isCaster(reader)) return checkAble(reader.id, TO_CAST, world);
  return refuse(
    'not-a-caster',
    `${reader.name} works no magic, and cannot read a scroll. Give it to one who can.`,
  );
}

function aimItem(command: UseMagicItem, world: RuleContext): Plan | Refusal {
  const holder = world.get(Character, command.character);
  const item = magicItemHeld(holder, command.item);
  if (item instanceof Refusal) return item;
  const unable = item.form === 'scroll' ? checkReader(holder, world) : undefined;
  const power = unable ?? powerFor(item, command, world);
  if (power instanceof Refusal) return power;
  const { spell, reversed, level } = power;
  const drinker = item.form === 'potion' && !command.subjects && { subjects: [holder.id] };
  const form = formOf(Object.assign({}, command, drinker, { spell, reversed }), world);
  if (form instanceof Refusal) return form;
  return { working: planOf(command, form, ROUND), item, power: item.powers.indexOf(power), level };
}

interface Report {
  readonly outcome: 'success' | 'failure';
  readonly garbled?: boolean;
  readonly item: MagicItem | null;
}

function release({ working, item, power, level }: Plan, world: RuleContext): Attempt<Report> {
  const { lead, spell } = working;
  const user = world.get(Character, lead);
  if (!magicItemOf(user, item.id))
    return { report: { outcome: 'failure', item: null }, casting: null, cameToNothing: true };
  const left = afterUse(item, power, world);
  const spoiled = item.form !== 'potion' && garbles(user, world) && { garbled: true };
  world.record(Character, lead, MagicItemUsed({ item: item.id, name: item.name, spell, ...spoiled, left }));
  if (spoiled) return { report: { outcome: 'failure', ...spoiled, item: left }, casting: null };
  const casting = castingOf(
    working,
    effectLevel(level, spellOf(working, world), powerAround(user, world)),
    world,
  );
  return { report: { outcome: 'success', item: left }, casting: recorded(casting) };
}

const fromItem = workingBy({
  aim: aimItem,
  throw: release,
  workingOf: ({ working }) => working,
  cause: 'item',
});

export const useMagicItem = defineTimedCommand({
  name: 'UseMagicItem',
  summary: 'Reads a scroll, drinks a potion, or releases a spell from another item made by research.',
  presentation: {
    title: 'Use a magic item',
    topic: 'Items',
    keywords: 'read scroll drink potion wand',
    startsFrom: { character: { magicItems: true } },
    headlines: [
      [
        'The item works',
        'good',
        { outcome: 'success' },
        { MagicItemUsed: true, 'MagicItemUsed.*.garbled': false },
      ],
      ['The item’s spell is wasted', 'warn', {}, {}],
    ],
    leads: ['effect', 'item'],
  },
  role: 'player',
  body: UseMagicItem,
  doing: 'using a magic item',
  rolls: { ...GARBLING_ROLLS, ...EFFECT_ROLLS },
  plan: Plan,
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
      success: chance('It takes no throw, but the deaf may garble any but a potion', {
        tone: 'good',
        extreme: 'best',
      }),
      duration: quantity('span'),
      warnings: Warnings,
    }),
    of({ working, item, power }, world) {
      const user = world.get(Character, working.lead);
      const warnings = corruptionWarnings(user, corruptionFrom(working, world));
      if (!afterUse(item, power, world)) warnings.push('It uses up the item.');
      return {
        success: item.form === 'potion' ? 1 : 1 - chanceOfGarbling(user, world.rules),
        duration: ROUND,
        warnings,
      };
    },
  },

  begin(command, world) {
    const plan = fromItem.begin(command, world);
    return plan instanceof Refusal ? plan : { participants: [command.character], duration: ROUND, plan };
  },
  resolve: (plan, world) => ({
    ...fromItem.resolve(plan, world),
    ...taintOf(world.get(Character, plan.working.lead)),
  }),
});
