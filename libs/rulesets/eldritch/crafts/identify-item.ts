import {
  chance,
  chanceOf,
  defineTimedCommand,
  field,
  hinted,
  isJudge,
  Modifier,
  modifiersOf,
  nullable,
  oneOf,
  optional,
  quantity,
  quote,
  refuse,
  term,
  totalOf,
  TURN,
  Warnings,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character, isCeremonialist } from '../characters/character.js';
import { ranksNamed } from '../characters/proficiencies.js';
import { bonusesTo, inLight } from '../conditions/effects.js';
import { Inspection, ItemInspected } from '../holdings/events.js';
import { notHeld, OnItem } from '../holdings/holdings.js';
import { ItemView, itemView } from '../holdings/item-view.js';
import { itemOf, KNOWLEDGE, knowsAtLeast, type Item, type Knowledge } from '../holdings/state.js';
import { SUNLIGHT } from '../spells/aim.js';
import { THROW_DIE } from '../throws.js';

/** The least throw that teaches each thing, the most first. */
type Ladder = readonly (readonly [Knowledge, number])[];
const OWN_TRADITION: Ladder = [
  ['everything', 11],
  ['tradition', -Infinity],
];
const FOREIGN_TRADITION: Ladder = [
  ['everything', 18],
  ['tradition', 14],
  ['nature', 11],
];
const BY_ITS_SYMBOLS: Ladder = [['nature', 11]];

type Clues = Partial<Pick<Item, 'tradition' | 'knowledge'>>;

function inspection(
  inspector: Character,
  { tradition, knowledge }: Clues,
  sunlight: boolean,
  { rules }: RuleContext,
): { ladder: Ladder; modifiers: Modifier[] } {
  const bonuses = bonusesTo(inspector, 'proficiency', ['identifying', ...inLight(sunlight)], rules);
  const lore = knowledge === undefined ? 0 : ranksNamed(inspector, knowledge);
  // For a layman the throw is the proficiency's own, so its first rank only allows it.
  if (!isCeremonialist(inspector)) {
    return {
      ladder: lore > 0 ? BY_ITS_SYMBOLS : [],
      modifiers: modifiersOf({ knowledge: Math.max(0, lore - 1), ...bonuses }),
    };
  }
  return {
    ladder: inspector.traditions.some((each) => each === tradition) ? OWN_TRADITION : FOREIGN_TRADITION,
    modifiers: modifiersOf({ knowledge: lore, ...bonuses }),
  };
}

function learned(
  roll: number,
  known: Knowledge,
  { ladder, modifiers }: ReturnType<typeof inspection>,
): Knowledge {
  const [reached = 'nothing'] = ladder.find(([, least]) => roll + totalOf(modifiers) >= least) ?? [];
  return knowsAtLeast(reached, known) ? reached : known;
}

class IdentifyItem extends withFields(OnItem, {
  sunlight: hinted(optional(field.flag, SUNLIGHT), { title: 'In sunlight', rare: true }),
}) {}

export const identifyItem = defineTimedCommand({
  name: 'IdentifyItem',
  summary: 'Inspects a found trinket or talisman for a turn, to learn what it is.',
  presentation: {
    title: 'Identify an item',
    topic: 'Items',
    keywords: 'inspect trinket talisman curio',
    startsFrom: { character: { curios: true } },
    headlines: [
      ['Something is learned', 'good', { outcome: 'success' }],
      ['Nothing is learned', 'warn'],
    ],
    leads: ['item'],
  },
  role: 'player',
  body: IdentifyItem,
  doing: 'inspecting an item',
  rolls: { identify: { title: 'Inspection throw', sides: THROW_DIE, count: 1 } },
  plan: Type.Object({ character: Type.String(), item: term(), sunlight: Type.Boolean() }),
  result: Type.Object({
    outcome: oneOf(['success', 'failure'], { description: 'Whether anything new was learned' }),
    ...Inspection.properties,
    item: nullable(ItemView, { description: 'Null if it is gone' }),
    roll: nullable(Type.Integer()),
    duration: quantity('span'),
  }),
  odds: {
    schema: Type.Object({
      modifiers: Type.Array(Modifier),
      nature: chance('To know at least whether it is a trinket or a talisman', {
        title: 'Its nature',
        tone: 'good',
      }),
      tradition: chance('To know its tradition too', { title: 'Its tradition', tone: 'good' }),
      everything: chance('To know all of it', { title: 'All of it', tone: 'good', extreme: 'best' }),
      duration: quantity('span'),
      warnings: Warnings,
    }),
    of({ character, item: id, sunlight }, world) {
      const inspector = world.get(Character, character);
      const item = itemOf(inspector, id);
      const known = item?.known ?? KNOWLEDGE[0];
      const told = knowsAtLeast(known, 'tradition') ? { tradition: item?.tradition } : {};
      const seesAll = isJudge(world.caller);
      const attempt = inspection(inspector, seesAll && item ? item : told, sunlight, world);
      const toKnow = (least: Knowledge) =>
        chanceOf([THROW_DIE], (roll) => knowsAtLeast(learned(roll, known, attempt), least));
      return {
        modifiers: attempt.modifiers,
        nature: toKnow('nature'),
        tradition: toKnow('tradition'),
        everything: toKnow('everything'),
        duration: TURN,
        warnings: [
          `${inspector.name} can try only once at each level.`,
          ...(seesAll
            ? []
            : ['These are the least chances: a familiar tradition or familiar symbols would better them.']),
        ],
      };
    },
  },

  begin({ character, item: id, sunlight = false }, world) {
    const inspector = world.get(Character, character);
    const item = itemOf(inspector, id);
    if (!item) return notHeld(inspector, 'trinket or talisman');
    if (item.known === 'everything') {
      return refuse(
        'already-identified',
        `${inspector.name} knows all about ${quote(item.name)}. See the sheet.`,
      );
    }
    const hasTried = item.inspections.some(
      (each) => each.character === character && each.level >= inspector.level,
    );
    if (hasTried && !isJudge(world.caller)) {
      return refuse(
        'already-inspected',
        `${inspector.name} has inspected ${quote(item.name)}. Try again at a higher level, or ask the Judge.`,
      );
    }
    return { participants: [character], duration: TURN, plan: { character, item: id, sunlight } };
  },

  resolve({ character, item: id, sunlight }, world) {
    const inspector = world.get(Character, character);
    const item = itemOf(inspector, id);
    if (!item) return { outcome: 'failure' as const, item: null, roll: null, duration: TURN };
    const attempt = inspection(inspector, item, sunlight, world);
    const roll = world.roll(Character, character, 'identify', THROW_DIE);
    const known = learned(roll, item.known, attempt);
    const report = { item: itemView({ ...item, known }, character), roll, modifiers: attempt.modifiers };
    world.record(Character, character, ItemInspected(report));
    return {
      outcome: known === item.known ? ('failure' as const) : ('success' as const),
      ...report,
      duration: TURN,
    };
  },
});
