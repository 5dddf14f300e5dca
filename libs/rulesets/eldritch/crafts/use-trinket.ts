import {
  chance,
  defineTimedCommand,
  field,
  hinted,
  idOf,
  nullable,
  oneOf,
  optional,
  quantity,
  quote,
  Refusal,
  refuse,
  term,
  Warnings,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { checkCeremonialist } from '../ceremony/traditions.js';
import { Character } from '../characters/character.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { castingOf } from '../effects/casting.js';
import { effect, EFFECT_ROLLS, timedWorking } from '../effects/manner.js';
import { discharge, identifiedTrinket, lose } from '../holdings/holdings.js';
import { ItemView, itemView } from '../holdings/item-view.js';
import { heldBy, isItem, itemOf, type Item } from '../holdings/state.js';
import { chanceOfGarbling, garbled, garbles, GARBLING_ROLLS } from '../spells/garbling.js';
import { levelOfEffect } from '../spells/mastery.js';
import { corruptionFrom } from '../spells/purpose.js';
import { formOf } from '../spells/reverses.js';
import { spellOf } from '../spells/shade.js';
import { Spell } from '../spells/spell.js';
import { castingTime, planOf, Working, WorkingPlan } from '../spells/working.js';
import { TO_CAST } from '../words/vocabulary.js';
import { TrinketUsed } from './events.js';

class UseTrinket extends withFields(Working, {
  item: hinted(
    optional(field.id, 'Which trinket of that spell; by default, a rechargeable one before a disposable'),
    { suggests: { from: 'character', list: 'trinkets', key: 'id', label: ['name', 'spell', 'kind'] } },
  ),
}) {}

const Plan = Type.Object({ ...WorkingPlan.properties, item: term(), name: Type.String() });
type Plan = Static<typeof Plan>;

const Result = Type.Object({
  outcome: oneOf(['success', 'failure']),
  garbled,
  spell: idOf(Spell),
  effectLevel: hinted(Type.Integer(), { title: 'Level of effect' }),
  duration: quantity('span'),
  item: nullable(ItemView, { description: 'Null if it is gone' }),
  effect,
});

function readyTrinket(user: Character, spell: Spell): Item | Refusal {
  const ready = heldBy(user, isItem).filter(
    ({ trinket }) => trinket?.spell === spell.id && trinket.charged && trinket.maker === user.id,
  );
  return (
    ready.find(({ trinket }) => trinket?.kind === 'rechargeable') ??
    ready[0] ??
    refuse(
      'no-trinket',
      `${user.name} holds no charged trinket of ${spell.name} of their own make. Create one, or recharge one.`,
    )
      .pointingTo('CreateTrinket')
      .pointingTo('RechargeTrinket')
  );
}

function namedTrinket(user: Character, spell: Spell, id: string): Item | Refusal {
  const item = identifiedTrinket(user, id);
  if (item instanceof Refusal) return item;
  const { name, trinket } = item;
  if (trinket.maker !== user.id) {
    return refuse(
      'not-own-trinket',
      `${user.name} did not charge ${quote(name)}, and so cannot use it. Recharge it, or salvage it.`,
    )
      .pointingTo('RechargeTrinket')
      .pointingTo('SalvageTrinket');
  }
  if (trinket.spell !== spell.id) {
    return refuse(
      'no-trinket',
      `${quote(name)} does not hold ${spell.name}. Name the spell that it does, or name no item.`,
    );
  }
  return trinket.charged
    ? item
    : refuse('trinket-empty', `${quote(name)} is empty. Recharge it.`).pointingTo('RechargeTrinket');
}

function release(begun: Plan, world: RuleContext) {
  const { lead, item, name, duration } = begun;
  const user = world.get(Character, lead);
  const spell = spellOf(begun, world);
  const held = itemOf(user, item);
  const plan = { ...begun, interrupted: begun.interrupted || !held };
  const level = levelOfEffect(user, spell, world);
  const isGarbled = !plan.interrupted && garbles(user, world);
  const report = {
    outcome: plan.interrupted || isGarbled ? 'failure' : 'success',
    ...(isGarbled && { garbled: true }),
    spell: spell.id,
    effectLevel: level,
  } as const;
  const casting = report.outcome === 'success' ? castingOf(plan, level, world) : null;
  world.record(
    Character,
    lead,
    TrinketUsed({ item, name, ...report, ...(casting && { effect: casting.report }) }),
  );
  if (held && plan.interrupted) lose(lead, held, { cause: 'interruption' }, world);
  else if (held) discharge(lead, held, 'used', world);
  const left = itemOf(world.get(Character, lead), item);
  return {
    report: { ...report, duration, item: left ? itemView(left, lead) : null },
    casting,
    cameToNothing: !held,
  };
}

const fromTrinket = timedWorking({
  aim(command: UseTrinket, world): Plan | Refusal {
    const user = world.get(Character, command.character);
    const form = checkCeremonialist(user) ?? formOf(command, world);
    if (form instanceof Refusal) return form;
    const { spell } = form;
    const item =
      command.item === undefined ? readyTrinket(user, spell) : namedTrinket(user, spell, command.item);
    if (item instanceof Refusal) return item;
    return { ...planOf(command, form, castingTime(form, world.rules)), item: item.id, name: item.name };
  },
  throw: release,
  limitedAs: 'casting',
  cause: 'item',
});

export const useTrinket = defineTimedCommand({
  name: 'UseTrinket',
  summary: 'Works the ceremony in one’s own trinket as a spell is cast: no throw, no implements, no stigma.',
  presentation: {
    title: 'Use a trinket',
    topic: 'Items',
    keywords: 'cast spell',
    use: 'often',
    startsFrom: { character: { trinkets: true } },
    headlines: [
      ['The trinket works', 'good', { outcome: 'success' }],
      ['The trinket’s spell is wasted', 'warn'],
    ],
    leads: ['spell', 'effect'],
  },
  role: 'player',
  body: UseTrinket,
  doing: 'using a trinket',
  needs: TO_CAST,
  rolls: { ...GARBLING_ROLLS, ...EFFECT_ROLLS },
  plan: Plan,
  result: Result,
  odds: {
    schema: Type.Object({
      success: chance('It takes no throw, but the deaf may garble it', { tone: 'good', extreme: 'best' }),
      duration: quantity('span'),
      warnings: Warnings,
    }),
    of(plan, world) {
      const user = world.get(Character, plan.lead);
      const isDestroyed = plan.interrupted || itemOf(user, plan.item)?.trinket?.kind === 'disposable';
      const warnings = [
        `It ${isDestroyed ? 'destroys' : 'empties'} ${plan.name}.`,
        ...corruptionWarnings(user, corruptionFrom(plan, world)),
      ];
      return {
        success: plan.interrupted ? 0 : 1 - chanceOfGarbling(user, world.rules),
        duration: plan.duration,
        warnings,
      };
    },
  },

  ...fromTrinket,
});
