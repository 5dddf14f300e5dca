import {
  defineTimedCommand,
  field,
  hinted,
  nullable,
  oneOf,
  optional,
  quantity,
  rare,
  Refusal,
  refuse,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { CeremonyReport } from '../ceremony/events.js';
import { asItEnds } from '../ceremony/means.js';
import { CeremonyPlan } from '../ceremony/plan.js';
import { conductCeremony } from '../ceremony/resolution.js';
import { Character } from '../characters/character.js';
import { endOn } from '../conditions/afflict.js';
import { checkRoom, gainMade, MOST_HELD, OBJECT_NAME, UNNAMED_OBJECT } from '../holdings/holdings.js';
import { ItemView } from '../holdings/item-view.js';
import { TRINKET_KINDS, type Lot } from '../holdings/state.js';
import { Skills } from '../research/skills.js';
import { MOST_GP } from '../research/state.js';
import { Spell } from '../spells/spell.js';
import { TO_CAST } from '../words/vocabulary.js';
import { trinketCost } from './costs.js';
import {
  corruptForStoring,
  prepareStoring,
  Storing,
  STORING_ROLLS,
  StoringOdds,
  storingOdds,
} from './storing.js';
import { consume, LOTS, SUBSTITUTES, Supply, supplyFor } from './supply.js';

class CreateTrinket extends withFields(Storing, {
  spell: field.refByName(Spell),
  kind: optional(field.word(TRINKET_KINDS), 'By default, disposable'),
  name: optional(field.name, OBJECT_NAME),
  objectValue: rare(optional(field.integer(0, MOST_GP, 'gp'), 'In gp; by default, the base cost')),
  tradition: hinted(optional(field.openWord(), 'By default, the one with the best implements'), {
    suggests: { table: 'traditions' },
  }),
  components: hinted(optional(field.listOf(field.id, MOST_HELD), LOTS), {
    suggests: {
      from: 'character',
      list: 'specialComponents',
      key: 'id',
      label: ['name', 'spell', 'talismanType', 'value'],
    },
    rare: true,
  }),
  substitutes: rare(optional(field.flag, SUBSTITUTES)),
}) {}

const Plan = Type.Object({
  ceremony: CeremonyPlan,
  kind: oneOf(TRINKET_KINDS),
  name: Type.String(),
  baseCost: quantity('gp'),
  objectValue: quantity('gp'),
  skills: Skills,
  supply: Supply,
});
type Plan = Static<typeof Plan>;

const baseCost = quantity('gp', {
  description: 'In gp: the least for the object, and as much again in components',
});

const Result = Type.Object({
  ...CeremonyReport.properties,
  item: nullable(ItemView),
  baseCost,
  cost: quantity('gp', {
    description: 'The gp to take from the purse: the object, and components that were not held',
  }),
});

function resolve(plan: Plan, world: RuleContext, participants: readonly string[]): Static<typeof Result> {
  const { kind, name, baseCost, objectValue, skills, supply } = plan;
  const ceremony = asItEnds(plan.ceremony, world);
  const { lead, spell, tradition } = ceremony;
  const { report } = conductCeremony(ceremony, participants, world);
  const cost = report.outcome === 'failure' ? 0 : objectValue + consume(lead, supply, world);
  const trinket = { kind, spell, charged: true, maker: lead };
  const item =
    report.outcome === 'success'
      ? gainMade(lead, { name, tradition, baseCost, ...skills, trinket }, world)
      : null;
  endOn(lead, 'crafted', world);
  corruptForStoring(ceremony, participants, world);
  return { ...report, item, baseCost, cost };
}

export const createTrinket = defineTimedCommand({
  name: 'CreateTrinket',
  summary: 'Stores a known ceremony in an object, to be used later like a spell.',
  presentation: {
    title: 'Make a trinket',
    topic: 'Items',
    keywords: 'create craft store ceremony',
    startsFrom: { character: { kind: 'ceremonialist' }, spell: { ritual: false } },
    headlines: [
      ['The trinket is made', 'good', { outcome: 'success' }],
      ['The ceremony is botched', 'bad', { outcome: 'botch' }],
      ['The ceremony fails', 'warn'],
    ],
    leads: ['item', 'mishap', 'cost'],
  },
  role: 'player',
  body: CreateTrinket,
  doing: 'making a trinket',
  withSpell: { doing: 'making a trinket of', at: 'ceremony.spell' },
  needs: TO_CAST,
  alsoDoes: { PerformCeremony: true },
  rolls: STORING_ROLLS,
  plan: Plan,
  result: Result,
  odds: {
    schema: Type.Object({
      ...StoringOdds.properties,
      baseCost,
      cost: quantity('gp', { description: 'The gp that a success or a botch takes from the purse' }),
    }),
    of: ({ ceremony, baseCost, objectValue, supply }, world, participants) => ({
      ...storingOdds(ceremony, world, participants),
      baseCost,
      cost: objectValue + supply.bought,
    }),
  },

  begin(command, world) {
    const { kind = 'disposable', name = UNNAMED_OBJECT } = command;
    const prepared = prepareStoring(command, { spell: command.spell, tradition: command.tradition }, world);
    if (prepared instanceof Refusal) return prepared;
    const { participants, duration, plan, skills } = prepared;
    const [maker, spell] = [world.get(Character, plan.lead), world.get(Spell, plan.spell)];
    const baseCost = trinketCost(spell, kind, world.rules);
    const { objectValue = baseCost } = command;
    if (objectValue < baseCost) {
      return refuse(
        'object-too-cheap',
        `A ${kind} trinket of level ${spell.level} needs an object worth ${baseCost} gp. Find a better one.`,
      );
    }
    const need = { value: baseCost, tradition: plan.tradition, suits: (lot: Lot) => lot.spell === spell.id };
    const supply = checkRoom(maker) ?? supplyFor(maker, need, command, world);
    if (supply instanceof Refusal) return supply;
    const ceremony = {
      ...plan,
      storing: { ...plan.storing, substitutes: supply.substitutes ? -spell.level : 0 },
    };
    return { participants, duration, plan: { ceremony, kind, name, baseCost, objectValue, skills, supply } };
  },

  resolve,

  interrupt(plan, world, participants) {
    resolve({ ...plan, ceremony: { ...plan.ceremony, interrupted: true } }, world, participants);
  },
});
