import { defineCollection, facet, nullable, Participation } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { isSenseless } from '../health/conditions.js';
import { mends } from '../health/health.js';
import { capacityOf } from '../memory/memorize-spell.js';
import { pagesOf } from '../memory/memory.js';
import { isCorrupted } from '../sacrifice/taint.js';
import { Character, CONDITIONS, intelligenceOf, Sheet, Standing } from './character.js';

const CharacterView = Type.Object({
  id: Type.String(),
  ...Sheet.properties,
  mage: Type.Boolean({ description: 'Counts as a mage for items and scrolls, as a novice does not' }),
  unconscious: Type.Boolean(),
  corrupted: Type.Boolean({ description: 'Registers as Evil' }),
  memoryCapacity: Type.Integer({ description: 'The spell levels that it can hold memorized' }),
  ...Standing.properties,
  activity: nullable(Participation),
  retired: Type.Boolean(),
});

export const characterCollection = defineCollection(Character, {
  path: 'characters',
  schema: CharacterView,
  view(character, rules) {
    const { acquired, ...shown } = character;
    return {
      ...shown,
      abilities: { ...character.abilities, int: intelligenceOf(character) },
      recoversAt: mends(character) ? character.recoversAt : null,
      spellBook: pagesOf(character),
      mage: character.castingLevel > 0,
      unconscious: isSenseless(character),
      corrupted: isCorrupted(character, rules),
      memoryCapacity: capacityOf(character),
    };
  },
  facets: [
    facet.sortable('name'),
    facet.sortable('level'),
    facet.atLeast('castingLevel', 'minCastingLevel'),
    facet.sortable('health'),
    {
      name: 'conditions',
      of: ({ conditions }) => conditions.map(({ condition }) => condition),
      filters: [{ name: 'condition', takes: CONDITIONS }],
    },
    {
      name: 'corrupted',
      of: (character, rules) => isCorrupted(character, rules),
      filters: [{ name: 'corrupted', takes: 'boolean' }],
    },
    facet.filterable('obsessed', 'boolean'),
    facet.filterable('retired', 'boolean'),
  ],
});
