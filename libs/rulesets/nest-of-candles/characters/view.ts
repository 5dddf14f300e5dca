import { defineCollection, facet, idOf, nullable, Participation } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { AlignmentRecord, ALIGNMENTS } from '../alignment/alignment.js';
import { ArcanistView, arcanistView } from '../arcanist/view.js';
import { BindingsView, bindingsView } from '../binding/view.js';
import { SPELL_LISTS, Spell } from '../spells/spell.js';
import { Aspect } from '../vaudin/service.js';
import { VaudinView, vaudinView } from '../vaudin/view.js';
import { AbilityEffect, eachAbility } from './abilities.js';
import { Character, levelIn, Sheet } from './character.js';
import { conditionOf, CONDITIONS, Health, healthOf } from './health.js';

const CharacterView = Type.Object({
  id: Type.String(),
  ...Sheet.properties,
  spells: Type.Array(idOf(Spell)),
  spellLevels: Type.Number({ description: 'An arcanist’s, not yet spent' }),
  reservedLevels: Type.Number({ description: 'Those set aside for research' }),
  damage: Type.Integer(),
  ...Health.properties,
  effects: Type.Array(AbilityEffect),
  ...AlignmentRecord.properties,
  ...BindingsView.properties,
  arcanist: nullable(ArcanistView),
  vaudin: nullable(VaudinView),
  aspect: nullable(Aspect, { description: 'While a loa rides the character' }),
  inHand: Type.Array(Type.String()),
  consents: Type.Array(idOf(Character), { description: 'Those who may call on it' }),
  activity: nullable(Participation),
  retired: Type.Boolean(),
});

export const characterCollection = defineCollection(Character, {
  path: 'characters',
  schema: CharacterView,
  view(character, rules) {
    const { stable, today, charismaBonuses, rested, mood, study, potions, spirits, creatures, ...shown } =
      character;
    return {
      ...shown,
      abilities: eachAbility((ability) => Math.max(0, character.abilities[ability])),
      spells: character.spells.map(({ spell }) => spell),
      ...healthOf(character),
      ...bindingsView(character, rules),
      arcanist: arcanistView(character, rules),
      vaudin: vaudinView(character),
    };
  },
  facets: [
    facet.sortable('name'),
    facet.sortable('level'),
    facet.filterable('alignment', ALIGNMENTS),
    {
      name: 'casters',
      of: (character) => SPELL_LISTS.filter((name) => levelIn(character, name) > 0),
      filters: [{ name: 'caster', takes: SPELL_LISTS }],
    },
    { name: 'condition', of: conditionOf, filters: [{ name: 'condition', takes: CONDITIONS }] },
    { name: 'binding', of: ({ act }) => act !== null, filters: [{ name: 'binding', takes: 'boolean' }] },
    {
      name: 'cursed',
      of: ({ self }) => self.curses.length > 0,
      filters: [{ name: 'cursed', takes: 'boolean' }],
    },
    facet.filterable('npc', 'boolean'),
    facet.filterable('retired', 'boolean'),
  ],
});
