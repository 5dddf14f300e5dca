import { defineCommand, field, idOf, optional, ownValue, quantity, withFields } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import type { SpellLike } from '../sheet/vessels.js';
import { spellName } from '../spells/catalogue.js';
import { lowestCasterLevel, Spell, weightOf } from '../spells/spell.js';

const GP_A_LEVEL = 750;

export const dailyUses = field.integer(1, 100);

export function spellLikePrice({ spellLevel, usesPerDay }: SpellLike, level: number): number {
  return weightOf(spellLevel) * usesPerDay * level * GP_A_LEVEL;
}

function innateCasterLevel(spellLevel: number, level: number): number {
  return Math.max(Math.floor(level / 2), lowestCasterLevel(spellLevel));
}

export const SpellLikeAbility = Type.Object({
  spell: idOf(Spell),
  casterLevel: Type.Integer(),
  usesPerDay: Type.Integer(),
  usesLeft: Type.Integer(),
});

/** One for each spell: two powers that give the same spell add their uses. */
export function spellLikeAbilities({ self, level, today }: Character): Static<typeof SpellLikeAbility>[] {
  const imbued = self.powers.flatMap(({ spellLike }) => spellLike ?? []);
  return [...new Map(imbued.map(({ spell, spellLevel }) => [spell, spellLevel]))].map(
    ([spell, spellLevel]) => {
      const usesPerDay = imbued.reduce((sum, each) => sum + (each.spell === spell ? each.usesPerDay : 0), 0);
      const usesLeft = usesPerDay - (ownValue(today.spellLike, spell) ?? 0);
      return { spell, casterLevel: innateCasterLevel(spellLevel, level), usesPerDay, usesLeft };
    },
  );
}

class PriceSpellLikeAbility extends withFields({
  character: field.ref(Character),
  spell: spellName,
  usesPerDay: optional(dailyUses, 'By default, 1'),
}) {}

export const priceSpellLikeAbility = defineCommand({
  name: 'PriceSpellLikeAbility',
  summary: 'Works out the value that a binding must reach to imbue a spell. It records nothing.',
  presentation: {
    title: 'Price a spell-like ability',
    topic: 'Binding',
    keywords: 'cost value imbue',
    use: 'seldom',
    headlines: [['The price is worked out', 'plain']],
    leads: ['price'],
  },
  role: 'player',
  body: PriceSpellLikeAbility,
  result: Type.Object({ price: quantity('gp', { description: 'In gp' }), casterLevel: Type.Integer() }),
  decide({ character, spell, usesPerDay = 1 }, world) {
    const { level } = world.get(Character, character);
    const spellLevel = world.get(Spell, spell).level;
    return {
      price: spellLikePrice({ spell, spellLevel, usesPerDay }, level),
      casterLevel: innateCasterLevel(spellLevel, level),
    };
  },
});
