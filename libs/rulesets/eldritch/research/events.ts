import {
  because,
  counted,
  defineEvent,
  idOf,
  keysOf,
  nullable,
  on,
  oneOf,
  pickFields,
  quantity,
  wordKey,
  type Reducer,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { named } from '../holdings/events.js';
import { Design, MagicItem, withHolding, withoutHolding } from '../holdings/state.js';
import { Place } from '../places/place.js';
import { garbled } from '../spells/garbling.js';
import { Spell } from '../spells/spell.js';
import { Throw } from '../throws.js';
import { Congregation, FACILITIES, Formula, MOST_FORMULAS, Undeath, withResearch } from './state.js';

const ATTEMPTS = {
  'research-spell': 'research',
  'create-spell': 'invent',
  'learn-ritual': 'learn the ritual',
  'perform-ritual': 'perform the ritual',
  'identify-item': 'identify',
  'create-item': 'enchant',
  'design-construct': 'design',
  'create-construct': 'build',
  'create-crossbreed': 'breed',
  'create-undead': 'grant unlife to',
  'become-undead': 'pass into',
};
export type Task = keyof typeof ATTEMPTS;

export const Outlay = Type.Object({
  task: oneOf(keysOf(ATTEMPTS)),
  subject: Type.String({ description: 'The name of the spell, item or creature' }),
  cost: quantity('gp', { description: 'In gp, with any precious materials. The purse belongs to the game' }),
  components: quantity('gp', { description: 'The gp of special components needed besides' }),
  divinePower: quantity('gp', { description: 'The gp of it that the project takes, used or not' }),
  duration: quantity('span'),
});

const Thrown = Type.Object({
  outcome: oneOf(['success', 'failure']),
  ...Throw.properties,
  roll: Type.Integer(),
});

export const ResearchReport = Type.Object({ ...Thrown.properties, ...Outlay.properties });
export type ResearchReport = Static<typeof ResearchReport>;

export const ResearchConcluded = defineEvent(
  'ResearchConcluded',
  'A project of magic research ended in its throw. The outlay is gone either way.',
  ResearchReport.properties,
  {
    shownTo: {
      owner: [
        'outcome',
        'target',
        'modifiers',
        'needed',
        'roll',
        'task',
        'subject',
        'cost',
        'components',
        'divinePower',
        'duration',
      ],
    },
    tell: ({ task, subject, outcome, roll, needed, cost, duration }, words) =>
      `${words.subject} spent ${words.span(duration)} and ${cost} gp to ${ATTEMPTS[task]} ${subject}, and ${outcome === 'success' ? 'succeeded' : 'failed'}, rolling ${roll} against ${needed}.`,
    tally: ({ outcome }) => ({ research: { [outcome]: 1 } }),
  },
);

export const FacilityChanged = defineEvent(
  'FacilityChanged',
  'A place of research that the character owns gained or lost worth, in gp.',
  { facility: oneOf(FACILITIES), change: Type.Integer(), worth: Type.Integer() },
  {
    shownTo: { owner: ['facility', 'change', 'worth'] },
    tell: ({ facility, change, worth }, { subject }) =>
      `The ${facility} of ${subject} ${change > 0 ? 'gained' : 'lost'} ${Math.abs(change)} gp, and was worth ${worth}.`,
  },
);

export const FormulaGained = defineEvent(
  'FormulaGained',
  'The character can repeat an enchantment for half the cost and time.',
  { formula: Formula },
  {
    shownTo: { owner: ['formula'] },
    tell: ({ formula }, { subject }) =>
      `${subject} wrote down the formula of the ${formula.form === 'miscellaneous' ? 'item' : formula.form}.`,
  },
);

export const ConstructDesigned = defineEvent(
  'ConstructDesigned',
  'The character has the formula of a construct, in place of any of that name.',
  { design: Design },
  {
    shownTo: { owner: ['design'] },
    tell: ({ design }, { subject }) =>
      `${subject} had a design for ${design.name}, of ${counted(design.hitDice, 'Hit Die', 'Hit Dice')}.`,
  },
);

export const UndeathAttained = defineEvent(
  'UndeathAttained',
  'The character died, and rose as one of the intelligent undead.',
  Undeath.properties,
  {
    shownTo: { owner: ['hitDice', 'specialAbilities', 'extraHitPoints'] },
    tell: ({ specialAbilities }, { subject }) =>
      `${subject} became undead, with ${counted(specialAbilities, 'special ability', 'special abilities')}.`,
  },
);

export const SacrificeReport = Type.Object({
  ...Thrown.properties,
  victim: Type.String(),
  hitDice: Type.Integer(),
  gained: quantity('gp', { description: 'The gp of divine power' }),
  divinePower: quantity('gp', { description: 'What the character then holds' }),
  place: nullable(idOf(Place)),
});

export const BloodSacrificed = defineEvent(
  'BloodSacrificed',
  'The character killed a creature for divine power.',
  {
    ...SacrificeReport.properties,
    countsUntil: Type.Integer({ description: 'When it stops counting against the day’s limit' }),
  },
  {
    shownTo: {
      owner: [
        'outcome',
        'target',
        'modifiers',
        'needed',
        'roll',
        'victim',
        'hitDice',
        'gained',
        'divinePower',
        'place',
        'countsUntil',
      ],
    },
    tell: ({ victim, gained, roll, needed }, { subject }) =>
      `${subject} sacrificed ${victim}, rolling ${roll} against ${needed}, and gained ${gained} gp of divine power.`,
    tally: () => ({ sacrifices: 1 }),
  },
);

export const DivinePowerAdjusted = defineEvent(
  'DivinePowerAdjusted',
  'The Judge changed the divine power that the character holds.',
  { change: Type.Integer(), divinePower: Type.Integer(), reason: Type.String() },
  {
    shownTo: { owner: ['change', 'divinePower'] },
    tell: ({ divinePower, reason }, { subject }) =>
      `The Judge left ${subject} with ${divinePower} gp of divine power${because(reason)}.`,
  },
);

export const CongregationChanged = defineEvent(
  'CongregationChanged',
  'Those who worship with the character are now these; `change` is in congregants.',
  {
    ...Congregation.properties,
    change: Type.Integer(),
    cause: oneOf(['proselytizing', 'neglect', 'judge']),
    nextGatheringAt: Type.Optional(Type.Integer()),
    reason: Type.Optional(Type.String()),
  },
  {
    shownTo: { owner: ['congregants', 'families', 'morale', 'change', 'cause', 'nextGatheringAt', 'dice'] },
    tell: ({ change, congregants, cause, reason }, { subject }) =>
      cause === 'judge'
        ? `The Judge revised the congregation of ${subject}, of ${counted(congregants, 'congregant')}${because(reason)}.`
        : `${subject} ${cause === 'neglect' ? 'lost' : 'won'} ${counted(Math.abs(change), 'congregant')} by ${cause}, and had ${congregants}.`,
  },
);

export const MagicItemUsed = defineEvent(
  'MagicItemUsed',
  'The character released a spell from a magic item, well or ill.',
  {
    ...named,
    spell: idOf(Spell),
    garbled,
    left: nullable(MagicItem, { description: 'Null if it is used up' }),
  },
  {
    shownTo: { owner: ['item', 'name', 'spell', 'garbled', 'left'] },
    tell: ({ name, spell, garbled, left }, words) =>
      `${words.subject} ${garbled ? 'garbled' : 'released'} ${words.name(Spell, spell)} from ${name}${left ? '' : ', and used it up'}.`,
  },
);

export const ScrollShelved = defineEvent(
  'ScrollShelved',
  'A scroll left the magic items for the scrolls that can be studied.',
  { ...named, spell: idOf(Spell) },
  {
    shownTo: { owner: ['item', 'name', 'spell'] },
    tell: ({ name }, { subject }) => `${subject} set ${name} aside for study.`,
  },
);

/** A piece of work that draws on divine power takes all that is held. */
export function lessDivinePower(maker: Character, { divinePower = 0 }: { divinePower?: number }): Character {
  return divinePower > 0 ? withResearch(maker, { divinePower: 0 }) : maker;
}

export const researchReducers: Reducer<Character>[] = [
  on(MagicItemUsed, (holder, { item, left }) =>
    left ? withHolding(holder, left) : withoutHolding(holder, { item }),
  ),
  on(ScrollShelved, (holder, { item, spell }) => ({
    ...withoutHolding(holder, { item }),
    scrolls: [...(holder.scrolls ?? []), spell],
  })),
  on(ResearchConcluded, (character, data) => lessDivinePower(character, data)),
  on(FacilityChanged, (character, { facility, worth }) =>
    withResearch(character, { facilities: { ...character.research?.facilities, [facility]: worth } }),
  ),
  on(FormulaGained, (character, { formula }) =>
    withResearch(character, {
      formulas: [...(character.research?.formulas ?? []), formula].slice(-MOST_FORMULAS),
    }),
  ),
  on(ConstructDesigned, (character, { design }) => {
    const others =
      character.research?.designs?.filter(({ name }) => wordKey(name) !== wordKey(design.name)) ?? [];
    return withResearch(character, { designs: [...others, design].slice(-MOST_FORMULAS) });
  }),
  on(UndeathAttained, (character, undeath) => {
    const { maxHitPoints, hitPoints = 0 } = character;
    const { extraHitPoints: extra = 0 } = undeath;
    return {
      ...character,
      undeath: pickFields(Undeath, undeath),
      ...(maxHitPoints !== undefined && { maxHitPoints: maxHitPoints + extra, hitPoints: hitPoints + extra }),
    };
  }),
  on(BloodSacrificed, (character, { divinePower, countsUntil }, time) => {
    const counting = character.research?.sacrifices?.filter((until) => until > time) ?? [];
    return withResearch(character, { divinePower, sacrifices: [...counting, countsUntil] });
  }),
  on(DivinePowerAdjusted, (character, { divinePower }) => withResearch(character, { divinePower })),
  on(CongregationChanged, (character, { congregants, families, morale, nextGatheringAt }) =>
    withResearch(character, {
      congregation: { congregants, families, morale },
      ...(nextGatheringAt !== undefined && { nextGatheringAt }),
    }),
  ),
];
