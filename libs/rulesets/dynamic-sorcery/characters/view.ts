import { defineCollection, nullable, Participation } from '@leyline/kernel';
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
    { name: 'name', of: ({ name }) => name, sortable: true },
    { name: 'level', of: ({ level }) => level, sortable: true },
    {
      name: 'castingLevel',
      of: ({ castingLevel }) => castingLevel,
      sortable: true,
      filters: [{ name: 'minCastingLevel', match: 'at-least', takes: 'integer' }],
    },
    { name: 'health', of: ({ health }) => health, sortable: true },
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
    { name: 'obsessed', of: ({ obsessed }) => obsessed, filters: [{ name: 'obsessed', takes: 'boolean' }] },
    { name: 'retired', of: ({ retired }) => retired, filters: [{ name: 'retired', takes: 'boolean' }] },
  ],
});
