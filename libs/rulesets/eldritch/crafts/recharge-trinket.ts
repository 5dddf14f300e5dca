import {
  defineTimedCommand,
  field,
  hinted,
  nullable,
  quote,
  Refusal,
  refuse,
  required,
  term,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { CeremonyReport } from '../ceremony/events.js';
import { asItEnds } from '../ceremony/means.js';
import { CeremonyPlan } from '../ceremony/plan.js';
import { conductCeremony } from '../ceremony/resolution.js';
import { checkCeremonialist } from '../ceremony/traditions.js';
import { Character } from '../characters/character.js';
import { endOn } from '../conditions/afflict.js';
import { TrinketRecharged } from '../holdings/events.js';
import { identifiedTrinket, lose } from '../holdings/holdings.js';
import { ItemView, itemView } from '../holdings/item-view.js';
import { itemOf, type Item, type Trinket } from '../holdings/state.js';
import { spoken } from '../phrases.js';
import { TO_CAST } from '../words/vocabulary.js';
import {
  corruptForStoring,
  prepareStoring,
  Storing,
  STORING_ROLLS,
  StoringOdds,
  storingOdds,
} from './storing.js';

class RechargeTrinket extends withFields(Storing, {
  item: hinted(required(field.id, 'One of those on the sheet'), {
    suggests: { from: 'character', list: 'trinkets', key: 'id', label: ['name', 'spell', 'kind'] },
  }),
}) {}

const Plan = Type.Object({ ceremony: CeremonyPlan, item: term() });
const Result = Type.Object({
  ...CeremonyReport.properties,
  item: nullable(ItemView, { description: 'Null if it is gone' }),
});

function checkRechargeable(
  holder: Character,
  { name, tradition, trinket }: Item & { trinket: Trinket },
): Refusal | undefined {
  if (trinket.kind === 'disposable') {
    return refuse('not-rechargeable', `${quote(name)} is disposable. Create a new one.`).pointingTo(
      'CreateTrinket',
    );
  }
  if (trinket.charged && trinket.maker === holder.id) {
    return refuse('already-charged', `${quote(name)} is charged already. Use it.`).pointingTo('UseTrinket');
  }
  if (holder.traditions.includes(tradition)) return undefined;
  return refuse(
    'foreign-tradition',
    `${quote(name)} is ${spoken(tradition)}, which ${holder.name} does not practise. Salvage it.`,
  ).pointingTo('SalvageTrinket');
}

function resolve(
  { ceremony, item }: Static<typeof Plan>,
  world: RuleContext,
  participants: readonly string[],
): Static<typeof Result> {
  const { lead } = ceremony;
  const held = () => itemOf(world.get(Character, lead), item);
  // To lose the trinket during the ceremony is to lose its target.
  const plan = held() ? asItEnds(ceremony, world) : { ...ceremony, interrupted: true };
  const { report } = conductCeremony(plan, participants, world);
  const before = held();
  if (before && report.outcome === 'success')
    world.record(Character, lead, TrinketRecharged({ item, name: before.name }));
  if (before && report.outcome === 'botch') lose(lead, before, { cause: 'botch' }, world);
  endOn(lead, 'crafted', world);
  corruptForStoring(plan, participants, world);
  const after = held();
  return { ...report, item: after ? itemView(after, lead) : null };
}

export const rechargeTrinket = defineTimedCommand({
  name: 'RechargeTrinket',
  summary: 'Stores its ceremony again in an emptied or found rechargeable trinket, with no components.',
  presentation: {
    title: 'Recharge a trinket',
    topic: 'Items',
    keywords: 'refill store',
    startsFrom: { character: { trinkets: true } },
    headlines: [
      ['The trinket is recharged', 'good', { outcome: 'success' }],
      ['The ceremony is botched', 'bad', { outcome: 'botch' }],
      ['The ceremony fails', 'warn'],
    ],
    leads: ['item', 'mishap'],
  },
  role: 'player',
  body: RechargeTrinket,
  doing: 'recharging a trinket',
  withSpell: { doing: 'recharging a trinket with', at: 'ceremony.spell' },
  needs: TO_CAST,
  alsoDoes: { PerformCeremony: true },
  rolls: STORING_ROLLS,
  plan: Plan,
  result: Result,
  odds: {
    schema: StoringOdds,
    of: ({ ceremony }, world, participants) => storingOdds(ceremony, world, participants),
  },

  begin(command, world) {
    const holder = world.get(Character, command.character);
    const item = checkCeremonialist(holder) ?? identifiedTrinket(holder, command.item);
    if (item instanceof Refusal) return item;
    const prepared =
      checkRechargeable(holder, item) ??
      prepareStoring(command, { spell: item.trinket.spell, tradition: item.tradition }, world);
    if (prepared instanceof Refusal) return prepared;
    const { participants, duration, plan } = prepared;
    return { participants, duration, plan: { ceremony: plan, item: item.id } };
  },

  resolve,

  interrupt(plan, world, participants) {
    resolve({ ...plan, ceremony: { ...plan.ceremony, interrupted: true } }, world, participants);
  },
});
