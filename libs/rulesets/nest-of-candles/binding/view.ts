import { hinted, nullable, quantity, type WorldRules } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../sheet/character.js';
import { Act, Item, Vessel } from '../sheet/vessels.js';
import { Readiness } from './prepare.js';
import { spellLikeAbilities, SpellLikeAbility } from './spell-like.js';
import { preparation } from './tables.js';

// A binding uses up the preparation, so these speak of the next one, and only once something is spent on it.
const shown = { spent: true };

const FIGURES = {
  spent: hinted(Readiness.properties.spent, { title: 'Spent on the next binding', shown }),
  bonus: hinted(Readiness.properties.bonus, { title: 'Bonus to the next binding', shown }),
  shortfall: hinted(Readiness.properties.shortfall, {
    title: 'Still to be spent',
    shown: { ...shown, shortfall: true },
  }),
  value: hinted(quantity('gp', { description: 'Of all its powers, in gp' }), { shown: { powers: true } }),
};

export const BindingsView = Type.Object({
  items: Type.Array(Type.Object({ ...Item.properties, ...FIGURES })),
  self: Type.Object({ ...Vessel.properties, ...FIGURES }, { description: 'The character as a vessel' }),
  spellLikeAbilities: Type.Array(SpellLikeAbility),
  act: nullable(Act, { description: 'The binding act under way' }),
});

export function bindingsView(character: Character, rules: WorldRules): Static<typeof BindingsView> {
  const withFigures = <V extends Vessel>(vessel: V) => ({
    ...vessel,
    ...preparation(vessel.spent, character.level, rules),
    value: vessel.powers.reduce((sum, { value }) => sum + value, 0),
  });
  return {
    items: character.items.map(withFigures),
    self: withFigures(character.self),
    spellLikeAbilities: spellLikeAbilities(character),
    act: character.act,
  };
}
