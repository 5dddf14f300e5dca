import {
  CHARACTER,
  idOf,
  nullable,
  objectShowing,
  oneOf,
  quantity,
  term,
  type Numbered,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { AnySpell } from '../words/magic.js';

export const TRINKET_KINDS = ['disposable', 'rechargeable'] as const;
export type TrinketKind = (typeof TRINKET_KINDS)[number];

export const TALISMAN_TYPES = [
  'death-and-necromancy',
  'detection',
  'air',
  'earth',
  'fire',
  'water',
  'enchantment-and-illusion',
  'healing',
  'movement',
  'protection',
  'summoning',
  'transmogrification',
] as const;
export type TalismanType = (typeof TALISMAN_TYPES)[number];

/** How much a holder knows of an item, least first. */
export const KNOWLEDGE = ['nothing', 'nature', 'tradition', 'everything'] as const;
export type Knowledge = (typeof KNOWLEDGE)[number];

const Trinket = Type.Object({
  kind: oneOf(TRINKET_KINDS),
  spell: idOf(AnySpell),
  charged: Type.Boolean(),
  maker: nullable(idOf({ name: CHARACTER }), { description: 'Who last charged it, and alone can use it' }),
});
export type Trinket = Static<typeof Trinket>;

/** An item as it truly is: either a trinket or a talisman. */
export const Item = Type.Object({
  id: Type.String(),
  name: Type.String(),
  known: oneOf(KNOWLEDGE),
  tradition: term(),
  baseCost: quantity('gp', { description: 'In gp' }),
  crafting: Type.Optional(term({ description: 'The proficiency that its form shows' })),
  knowledge: Type.Optional(term({ description: 'The proficiency that its symbols show' })),
  trinket: Type.Optional(Trinket),
  talisman: Type.Optional(
    Type.Object({ bonus: quantity('modifier'), types: Type.Array(oneOf(TALISMAN_TYPES)) }),
  ),
  inspections: Type.Array(Type.Object({ character: idOf({ name: CHARACTER }), level: Type.Integer() })),
});
export type Item = Static<typeof Item>;

/** Special components that were acquired together. With no `spell` or `talismanType` they are only substitutes. */
export const Lot = objectShowing(
  ['id', 'name', 'value', 'spell', 'talismanType', 'tradition', 'salvaged', 'exposure'],
  {
    id: Type.String(),
    name: Type.String(),
    value: quantity('gp', { description: 'In gp' }),
    spell: Type.Optional(idOf(AnySpell, { description: 'The ceremony whose trinkets they suit' })),
    talismanType: Type.Optional(oneOf(TALISMAN_TYPES, { description: 'The type whose talismans they suit' })),
    tradition: Type.Optional(term({ description: 'The only one that they suit' })),
    salvaged: Type.Optional(
      Type.Boolean({ description: 'A trinket, good only for another of its ceremony' }),
    ),
    exposure: nullable(
      objectShowing(['days', 'checkAt'], { days: quantity('days'), checkAt: quantity('moment') }),
      {
        description: 'The days survived outside metamphora, and the next check; null if they keep',
      },
    ),
  },
);
export type Lot = Static<typeof Lot>;

export const LASTING_FORMS = ['ring', 'rod', 'staff', 'wand', 'weapon', 'armor', 'miscellaneous'] as const;
export const ITEM_FORMS = ['scroll', 'potion', ...LASTING_FORMS] as const;
export type ItemForm = (typeof ITEM_FORMS)[number];

const PERMANENT_USES = [
  'unlimited',
  'once-a-turn',
  'once-in-three-turns',
  'once-an-hour',
  'three-a-day',
  'once-a-day',
  'once-a-week',
] as const;
export const USES = ['once', 'charged', ...PERMANENT_USES] as const;
export type Use = (typeof USES)[number];

export const ItemPower = objectShowing(['spell', 'reversed', 'level', 'use', 'charges', 'spentUntil'], {
  spell: idOf(AnySpell),
  reversed: Type.Boolean(),
  level: Type.Integer({ description: 'Its maker’s, at which it takes effect' }),
  use: oneOf(USES),
  charges: Type.Optional(Type.Integer({ description: 'Those left' })),
  spentUntil: Type.Optional(
    Type.Array(quantity('moment'), { description: 'When each recent use comes back' }),
  ),
});
export type ItemPower = Static<typeof ItemPower>;

export const MagicItem = objectShowing(['id', 'name', 'form', 'bonus', 'powers'], {
  id: Type.String(),
  name: Type.String(),
  form: oneOf(ITEM_FORMS),
  bonus: quantity('modifier', { description: 'Of a weapon or armor' }),
  powers: Type.Array(ItemPower),
});
export type MagicItem = Static<typeof MagicItem>;

export const CREATURE_KINDS = ['construct', 'crossbreed', 'undead'] as const;
export type CreatureKind = (typeof CREATURE_KINDS)[number];

export const Design = objectShowing(['name', 'hitDice', 'specialAbilities'], {
  name: Type.String(),
  hitDice: Type.Integer(),
  specialAbilities: Type.Integer(),
});
export type Design = Static<typeof Design>;

export const Creature = objectShowing(
  ['id', 'kind', 'name', 'hitDice', 'specialAbilities', 'obedient', 'alignment', 'extraHitPoints'],
  {
    id: Type.String(),
    kind: oneOf(CREATURE_KINDS),
    ...Design.properties,
    obedient: Type.Boolean({ description: 'If not, the Judge rolls for its reaction to its maker' }),
    alignment: Type.Optional(term({ description: 'Of a crossbreed' })),
    extraHitPoints: Type.Optional(Type.Integer({ description: 'Of undead made in a forsaken sinkhole' })),
  },
);
export type Creature = Static<typeof Creature>;

/** Whatever can be given or lost, be it of the crafts or of research. They share one series of ids. */
export type Holding = Item | Lot | MagicItem | Creature;

export const isItem = (held: Holding): held is Item => 'known' in held;
export const isLot = (held: Holding): held is Lot => 'exposure' in held;
export const isMagicItem = (held: Holding): held is MagicItem => 'powers' in held;
export const isCreature = (held: Holding): held is Creature => 'hitDice' in held;

interface Holdings {
  /** How many ids they have taken. None is used twice. */
  readonly numbered: number;
  readonly held: readonly Holding[];
}

declare module '../characters/character.js' {
  interface Character {
    readonly holdings?: Holdings;
  }
}

const NOTHING: Holdings = { numbered: 0, held: [] };

export const holdingsOf = ({ holdings }: Character) => holdings ?? NOTHING;

export function heldBy<Held extends Holding>(holder: Character, is: (held: Holding) => held is Held): Held[] {
  return holdingsOf(holder).held.filter(is);
}

function finding<Held extends Holding>(is: (held: Holding) => held is Held) {
  return (holder: Character, id: string | undefined) => heldBy(holder, is).find((held) => held.id === id);
}

export const itemOf = finding(isItem);
export const lotOf = finding(isLot);
export const magicItemOf = finding(isMagicItem);

const ID_START = 'item-';
const numberOf = ({ id }: Holding) => Number(id.slice(ID_START.length));

export function numberedHoldings(holder: Character): Numbered[] {
  return holdingsOf(holder).held.map((holding) => ({ series: ID_START, number: numberOf(holding) }));
}

export function newHoldingId(holder: string, world: RuleContext): string {
  const number = holdingsOf(world.get(Character, holder)).numbered + 1;
  return `${ID_START}${world.newNumber(Character, holder, { series: ID_START, number })}`;
}

/** In place of the one with its id, or else as a new one. */
export function withHolding(holder: Character, holding: Holding | undefined): Character {
  if (!holding) return holder;
  const { numbered, held } = holdingsOf(holder);
  const index = held.findIndex(({ id }) => id === holding.id);
  const holdings =
    index < 0
      ? { numbered: Math.max(numbered, numberOf(holding)), held: [...held, holding] }
      : { numbered, held: held.with(index, holding) };
  return { ...holder, holdings };
}

export function withoutHolding(holder: Character, { item }: { item: string }): Character {
  const holdings = holdingsOf(holder);
  return { ...holder, holdings: { ...holdings, held: holdings.held.filter(({ id }) => id !== item) } };
}

export function knowsAtLeast(known: Knowledge, least: Knowledge): boolean {
  return KNOWLEDGE.indexOf(known) >= KNOWLEDGE.indexOf(least);
}
