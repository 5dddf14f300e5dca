import { defineCollection, idOf, nullable, Participation } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { isStigmatized, stigmaThreshold } from '../ceremony/stigma.js';
import { weaknessCap } from '../corruption/weaknesses.js';
import { Place } from '../places/place.js';
import { ExposureView, exposureView, Residence } from '../residence/exposure.js';
import { Spell } from '../spells/spell.js';
import { ALIGNMENTS, Character, Sheet } from './character.js';

const CharacterView = Type.Object({
  id: Type.String(),
  ...Sheet.properties,
  repertoire: Type.Array(idOf(Spell)),
  stigma: Type.Integer(),
  stigmaThreshold: Type.Integer(),
  stigmatized: Type.Boolean(),
  corruption: Type.Integer(),
  corruptionStage: Type.Integer({ description: 'The highest multiple of Wisdom ever reached' }),
  weaknessCap: nullable(Type.Integer(), { description: 'Null for one who works no magic' }),
  weaknessesOwed: Type.Integer({ description: 'They arrive when the cap has room' }),
  offers: Type.Array(idOf(Character), { description: 'The leads whom it has offered to assist' }),
  residence: nullable(Residence),
  exposure: ExposureView,
  activity: nullable(Participation),
  retired: Type.Boolean(),
});

export const characterCollection = defineCollection(Character, {
  path: 'characters',
  schema: CharacterView,
  view(character) {
    const { recentUses, ...shown } = character;
    return {
      ...shown,
      repertoire: character.repertoire.map(({ spell }) => spell),
      stigmaThreshold: stigmaThreshold(character),
      stigmatized: isStigmatized(character),
      weaknessCap: weaknessCap(character),
      offers: [...character.offers],
      exposure: exposureView(character),
    };
  },
  facets: [
    { name: 'name', of: ({ name }) => name, sortable: true },
    { name: 'level', of: ({ level }) => level, sortable: true },
    {
      name: 'alignment',
      of: ({ alignment }) => alignment,
      filters: [{ name: 'alignment', takes: ALIGNMENTS }],
    },
    {
      name: 'corruption',
      of: ({ corruption }) => corruption,
      sortable: true,
      filters: [{ name: 'minCorruption', match: 'at-least', takes: 'integer' }],
    },
    { name: 'stigma', of: ({ stigma }) => stigma, sortable: true },
    { name: 'stigmatized', of: isStigmatized, filters: [{ name: 'stigmatized', takes: 'boolean' }] },
    {
      name: 'residence',
      of: ({ residence }) => residence?.place ?? null,
      filters: [{ name: 'place', takes: Place }],
    },
    { name: 'retired', of: ({ retired }) => retired, filters: [{ name: 'retired', takes: 'boolean' }] },
  ],
});
