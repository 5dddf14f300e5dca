import { defineCollection, facet, nullable, Participation, pickFields } from '@leyline/kernel/public';
import { isLaid } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { isSenseless } from '../effects/conditions.js';
import { is, scoreOf } from '../effects/effects.js';
import { mends } from '../health/health.js';
import { capacityOf } from '../memory/memorize-spell.js';
import { Character, ConditionView, Sheet, Standing } from '../sheet/character.js';
import { pagesOf } from '../sheet/memory.js';
import { BASICS } from '../spells/spell.js';
import { CONDITIONS } from '../vocabulary.js';

const CharacterView = Type.Object({
  id: Type.String(),
  ...Sheet.properties,
  mage: Type.Boolean({ description: 'Counts as a mage for items and scrolls, as a novice does not' }),
  unconscious: Type.Boolean(),
  corrupted: Type.Boolean({ description: 'Registers as Evil' }),
  memoryCapacity: Type.Integer({ description: 'The spell levels that it can hold memorized' }),
  ...Standing.properties,
  conditions: Type.Array(ConditionView),
  effects: Type.Array(BASICS.LaidEffectView, { description: 'The spells that it bears' }),
  activity: nullable(Participation),
  retired: Type.Boolean(),
});

function conditionsOf({ effects: borne = [] }: Character): Static<typeof ConditionView>[] {
  return borne.flatMap(({ condition, ...effect }) =>
    condition === undefined ? [] : { condition, ...pickFields(ConditionView, effect) },
  );
}

export const characterCollection = defineCollection(Character, {
  path: 'characters',
  schema: CharacterView,
  presentation: {
    summary: ['level'],
    columns: ['health', 'hitPoints', 'corruption'],
    leads: ['ritual', 'memorized', 'abilities'],
    effects: [{ list: 'effects', source: ['spell', 'caster'] }, { list: 'conditions' }],
    marks: [
      ['Dead', 'bad', { 'conditions.*.condition': 'dead' }],
      ['Needs treatment', 'bad', { 'conditions.*.condition': 'needs-treatment' }],
      ['Knocked out', 'warn', { 'conditions.*.condition': ['unconscious', 'knocked-out'] }],
      ['Shaken', 'warn', { 'conditions.*.condition': 'shaken' }],
      ['Corrupted', 'bad', { corrupted: true }],
      ['Obsessed', 'bad', { obsessed: true }],
    ],
    meters: [
      { field: 'health', limit: 'maxHealth' },
      { field: 'hitPoints', limit: 'maxHitPoints' },
    ],
    watch: ['health', 'hitPoints', 'corruption'],
    turningPoints: [
      { title: 'Is unconscious', tone: 'bad', field: 'unconscious', becomes: true },
      { title: 'Is corrupted', tone: 'bad', field: 'corrupted', becomes: true },
      { title: 'Is obsessed', tone: 'bad', field: 'obsessed', becomes: true },
      { title: 'Learns a spell', tone: 'good', field: 'spells.length', becomes: 'higher' },
    ],
  },
  view(character, rules) {
    const { acquired, failedChecks, lastNumber, effects: borne = [], ...shown } = character;
    return {
      ...shown,
      abilities: { int: scoreOf(character, 'int'), wis: scoreOf(character, 'wis') },
      conditions: conditionsOf(character),
      effects: borne.filter(isLaid).map((laid) => pickFields(BASICS.LaidEffectView, laid)),
      recoversAt: mends(character) ? character.recoversAt : null,
      spellBook: pagesOf(character),
      mage: is(character, 'mage', rules),
      unconscious: isSenseless(character),
      corrupted: is(character, 'corrupted', rules),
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
      of: (character) => [...new Set(conditionsOf(character).map(({ condition }) => condition))],
      filters: [{ name: 'condition', takes: CONDITIONS }],
    },
    {
      name: 'corrupted',
      of: (character, rules) => is(character, 'corrupted', rules),
      filters: [{ name: 'corrupted', takes: 'boolean' }],
    },
    facet.filterable('obsessed', 'boolean'),
    facet.filterable('retired', 'boolean'),
  ],
});
