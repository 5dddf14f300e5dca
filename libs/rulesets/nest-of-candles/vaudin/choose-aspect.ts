import {
  defineCommand,
  field,
  hinted,
  quote,
  range,
  Refusal,
  refuse,
  required,
  withFields,
  type WorldRules,
} from '@leyline/kernel/public';
import { Character, inPlay } from '../sheet/character.js';
import { MOST_HIT_POINTS } from '../sheet/hit-points.js';
import { Creature } from '../sheet/service.js';
import { HIGHEST_SCORE } from '../terms/abilities.js';
import { AspectChosen, AspectDescribed } from './aspect-events.js';
import { highestCr, LEVELS_A_TIER, LOA_ASPECTS } from './loa.js';
import { AS_VAUDIN, aspectsPerDay } from './service.js';

/** The levels at which the vaudin has gained a choice, and not yet made it. */
export function openTiers(vaudin: Character): number[] {
  const spent = vaudin.creatures.flatMap(({ tiers }) => tiers);
  return range(1, aspectsPerDay(vaudin))
    .map((tier) => tier * LEVELS_A_TIER)
    .filter((tier) => !spent.includes(tier));
}

/** "Stirge" serves for "stirges". */
function isCalled({ creature }: { creature: string }, word: string): boolean {
  return creature === word || creature === `${word}s`;
}

export function chosenCreature(vaudin: Character, word: string): Creature | Refusal {
  return (
    vaudin.creatures.find((each) => isCalled(each, word)) ??
    refuse(
      'aspect-not-chosen',
      `${vaudin.name} has no aspect of the ${quote(word)}. Choose it first.`,
    ).pointingTo('ChooseAspect')
  );
}

function advanced(vaudin: Character, earlier: Creature): Creature | Refusal {
  const tier = openTiers(vaudin).find((open) => open > Math.max(...earlier.tiers));
  if (tier === undefined) {
    return refuse(
      'no-aspect-choice',
      `${vaudin.name} has no later choice with which to advance the ${earlier.creature}.`,
    );
  }
  return { ...earlier, tiers: [...earlier.tiers, tier], cr: highestCr(tier), statistics: null };
}

function picked(vaudin: Character, word: string, rules: WorldRules): Creature | Refusal {
  const { name, loa } = vaudin;
  if (loa === null) return refuse('no-loa', `${name} serves no loa. The Judge can set \`loa\`.`);
  const open = openTiers(vaudin);
  const offered = rules.table(LOA_ASPECTS).filter((row) => row.loa === loa && open.includes(row.level));
  const row = offered.find((each) => isCalled(each, word));
  if (!row) {
    const names = offered.map(({ creature }) => creature).join(', ') || 'none, until the next fourth level';
    return refuse(
      'no-aspect-choice',
      `${name} cannot choose ${quote(word)}. New creatures on offer: ${names}.`,
    );
  }
  const { creature, level, cr, count, hiveMind } = row;
  return { creature, tiers: [level], cr, count, hiveMind, statistics: null };
}

class ChooseAspect extends withFields({
  character: field.actor,
  creature: hinted(required(field.openWord(), 'One of the loa’s, or an earlier choice to advance'), {
    suggests: { from: 'character', list: 'vaudin.creatures', key: 'creature' },
  }),
}) {}

export const chooseAspect = defineCommand({
  name: 'ChooseAspect',
  summary:
    'Makes the choice that comes at every fourth vaudin level: a new creature, or an earlier one advanced.',
  presentation: {
    title: 'Choose an aspect',
    topic: 'Vaudin',
    keywords: 'creature loa',
    use: 'seldom',
    startsFrom: { character: { 'vaudin.openTiers': true } },
    headlines: [['The creature is chosen', 'good']],
    leads: ['creature'],
  },
  role: 'player',
  body: ChooseAspect,
  needs: AS_VAUDIN,
  result: Creature,
  decide({ character: id, creature }, world) {
    const vaudin = world.get(Character, id);
    const earlier = vaudin.creatures.find((each) => isCalled(each, creature));
    const choice = earlier ? advanced(vaudin, earlier) : picked(vaudin, creature, world.rules);
    if (!(choice instanceof Refusal)) world.record(Character, id, AspectChosen({ choice }));
    return choice;
  },
});

export class CreatureStatistics extends withFields({
  str: field.integer(1, HIGHEST_SCORE),
  dex: field.integer(1, HIGHEST_SCORE),
  con: field.integer(1, HIGHEST_SCORE),
  hitPoints: field.integer(1, MOST_HIT_POINTS),
}) {}

class DescribeAspect extends withFields(CreatureStatistics, {
  character: field.ref(Character),
  creature: hinted(field.openWord(), {
    suggests: { from: 'character', list: 'vaudin.creatures', key: 'creature' },
  }),
}) {}

export const describeAspect = defineCommand({
  name: 'DescribeAspect',
  summary: 'Gives the statistics of a creature that a vaudin chose, so that its aspect changes the sheet.',
  presentation: {
    title: 'Describe an aspect',
    topic: 'Vaudin',
    keywords: 'creature statistics',
    use: 'seldom',
    startsFrom: { character: { 'vaudin.creatures': true } },
    headlines: [['The creature is described', 'plain']],
    leads: ['creature'],
  },
  role: 'judge',
  body: DescribeAspect,
  result: Creature,
  decide({ character: id, creature, str, dex, con, hitPoints }, world) {
    const vaudin = inPlay(id, world);
    const choice = vaudin instanceof Refusal ? vaudin : chosenCreature(vaudin, creature);
    if (choice instanceof Refusal) return choice;
    const statistics = { str, dex, con, hitPoints };
    world.record(Character, id, AspectDescribed({ creature: choice.creature, statistics }));
    return { ...choice, statistics };
  },
});
