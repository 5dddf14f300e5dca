import {
  defineCommand,
  field,
  optional,
  required,
  term,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { nextId } from '../sheet/possessions.js';
import { levelsIn, MOST_CHARGES, type Vessel } from '../sheet/vessel.js';
import { Spell } from '../spells/spell.js';
import { Cost, VesselMade } from '../vessels/events.js';
import { checkHandsFree } from '../vessels/holding.js';

class MakeFetish extends withFields({
  character: field.actor,
  spells: required(
    field.listOf(field.refByName(Spell), MOST_CHARGES, 1),
    'What it is sized for. Repeat a spell to hold it twice',
  ),
  reusable: optional(field.flag, 'It survives use, but holds only these spells'),
  name: optional(field.name),
}) {}

const MadeFetish = Type.Object({ fetish: term(), ...Cost.properties });

export function fashion(
  {
    character,
    spells: ids,
    reusable = false,
    name = 'Fetish',
  }: Pick<MakeFetish, 'character' | 'spells' | 'reusable' | 'name'>,
  world: RuleContext,
): Static<typeof MadeFetish> {
  const spells = ids.map((id) => world.get(Spell, id));
  const levels = levelsIn(spells);
  const id = nextId(world.get(Character, character), 'fetish', world);
  const vessel: Vessel = {
    id,
    kind: 'fetish',
    name,
    levels,
    reusableFor: reusable ? ids : null,
    madeFor: ids,
    charges: [],
    spent: false,
  };
  const cost = {
    purchaseDc: 5 + levels,
    costTimes: reusable ? 4 : 1,
    componentsDcs: spells.flatMap(({ componentsDc }) => componentsDc ?? []),
  };
  world.record(Character, character, VesselMade({ vessel, ...cost }));
  return { fetish: id, ...cost };
}

export const makeFetish = defineCommand({
  name: 'MakeFetish',
  summary: 'Buys the makings of an empty fetish, for one spell or several.',
  presentation: {
    title: 'Make a fetish',
    topic: 'Fetishes and potions',
    keywords: 'craft buy',
    headlines: [['The fetish is made', 'good']],
    leads: ['purchaseDc'],
  },
  role: 'player',
  body: MakeFetish,
  result: MadeFetish,
  decide(command, world) {
    return checkHandsFree(world.get(Character, command.character)) ?? fashion(command, world);
  },
});
