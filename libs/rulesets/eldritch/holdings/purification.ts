import {
  counted,
  defineEvent,
  idOf,
  isJudge,
  kind,
  on,
  streamOf,
  type Aggregate,
  type Entity,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { fromBlank } from '../from-blank.js';
import { discharge } from './holdings.js';
import { heldBy, isItem, type Item } from './state.js';

/** Who else may hold the trinkets of one maker, whose id it has. A maker does not know who stole one. */
interface Trail extends Entity {
  readonly bearers: readonly string[];
}

const Trail = kind<Trail>('trail');

const TrinketsTraced = defineEvent(
  'TrinketsTraced',
  'Who, besides their maker, holds charged trinkets that a purification would reach.',
  { maker: idOf(Character), bearers: Type.Array(idOf(Character)) },
  {
    tell: ({ maker, bearers }, words) =>
      `Trinkets of ${words.name(Character, maker)} were in the hands of ${counted(bearers.length, 'other')}.`,
  },
);

export const trailAggregate: Aggregate<Trail> = {
  kind: Trail,
  audience: { readers: 'judge' },
  reducers: fromBlank(
    (id): Trail => ({ id, bearers: [] }),
    [on(TrinketsTraced, ({ id }: Trail, { bearers }) => ({ id, bearers }))],
  ),
  changedBy: ({ id }) => [streamOf(Character, id)],
};

function chargedBy(maker: string, holder: Character): Item[] {
  return heldBy(holder, isItem).filter(({ trinket }) => trinket?.maker === maker && trinket.charged);
}

function bearersOf(maker: string, world: RuleContext): readonly string[] {
  return world.find(Trail, maker)?.bearers ?? [];
}

/** Notes that a trinket has come into hands that are not its maker's. */
export function trace({ trinket }: Pick<Item, 'trinket'>, bearer: string, world: RuleContext): void {
  const maker = trinket?.charged ? trinket.maker : null;
  if (maker === null || maker === bearer || bearersOf(maker, world).includes(bearer)) return;
  const others = bearersOf(maker, world).filter(
    (id) => chargedBy(maker, world.get(Character, id)).length > 0,
  );
  world.record(Trail, maker, TrinketsTraced({ maker, bearers: [...others, bearer] }));
}

/** Purification cuts a maker off from all the trinkets that they charged, wherever those are. */
export function drainTrinkets(maker: string, world: RuleContext): void {
  const bearers = bearersOf(maker, world);
  for (const holder of [maker, ...bearers].map((id) => world.get(Character, id))) {
    if (!holder.retired)
      for (const item of chargedBy(maker, holder)) discharge(holder.id, item, 'purification', world);
  }
  if (bearers.length > 0) world.record(Trail, maker, TrinketsTraced({ maker, bearers: [] }));
}

export function purificationWarnings(maker: Character, world: RuleContext): string[] {
  const held = chargedBy(maker.id, maker);
  if (held.length === 0) {
    // A maker does not know what has become of those that left their hands.
    const mayBeSome =
      maker.holdings !== undefined && (!isJudge(world.caller) || bearersOf(maker.id, world).length > 0);
    return mayBeSome ? ['Beware: purifying empties trinkets, even those in other hands.'] : [];
  }
  const destroyed = held.filter(({ trinket }) => trinket?.kind === 'disposable').length;
  return [
    `Beware: purifying empties trinkets. Of those that ${maker.name} holds, ${destroyed} would be destroyed and ${held.length - destroyed} emptied.`,
  ];
}
