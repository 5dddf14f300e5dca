import {
  defineCollection,
  facet,
  hinted,
  idOf,
  nullable,
  oneOf,
  Participation,
  quantity,
} from '@leyline/kernel/public';
import { scoreWith } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Abilities } from '../abilities.js';
import { titleAt, TITLES } from '../casting/complexity.js';
import { abilitiesOf, influencesOn } from '../effects/effects.js';
import { Affliction, Attack } from '../sheet/affliction.js';
import { Character, effectsShown, fateOf, FATES, LostSpell, Sheet } from '../sheet/character.js';
import { EffectView, isLoss } from '../sheet/effect.js';
import { CONDITIONS } from '../vocabulary.js';

const ConditionView = Type.Object({
  condition: Type.String({ enum: CONDITIONS }),
  until: nullable(quantity('moment'), { description: 'Null only for one that a spell has laid' }),
});

function conditionsOf({ effects: borne }: Character): Static<typeof ConditionView>[] {
  return borne.flatMap(({ condition, until }) => (condition === undefined ? [] : { condition, until }));
}

const CharacterView = Type.Object({
  id: Type.String(),
  ...Sheet.properties,
  title: oneOf(TITLES, { description: 'The row of the complexity table' }),
  abilities: Abilities,
  conSpent: Type.Integer({ description: 'The points that have yet to return' }),
  conRecoversAt: hinted(nullable(quantity('moment')), { title: 'CON next returns' }),
  damage: Type.Integer(),
  fate: oneOf(FATES),
  conditions: Type.Array(ConditionView),
  lostSpells: Type.Array(LostSpell),
  effects: Type.Array(EffectView, {
    description: 'Its own spells that are pending or lasting, and those that it bears',
  }),
  speedPercent: quantity('percent', { description: 'What spells make of its movement' }),
  consents: Type.Array(idOf(Character), { description: 'Those who may cast harmless spells on it' }),
  corruptions: Type.Array(Affliction),
  body: Type.Object(
    {
      pounds: quantity('pounds'),
      inches: quantity('inches'),
      speed: quantity('inches'),
      attacks: Type.Array(Attack),
    },
    { description: 'What corruption has added to weight, height, speed and attacks' },
  ),
  activity: nullable(Participation),
  retired: Type.Boolean(),
});

export const characterCollection = defineCollection(Character, {
  path: 'characters',
  schema: CharacterView,
  presentation: {
    summary: ['level', 'title'],
    columns: ['abilities.con', 'damage', 'corruptions.length'],
    leads: ['corruptions', 'abilities'],
    effects: [{ list: 'effects', source: ['spell', 'caster'] }, { list: 'conditions' }],
    marks: [
      ['Dead', 'bad', { fate: 'dead' }],
      ['Seemingly dead', 'bad', { fate: 'seemingly-dead' }],
      ['Vampire', 'bad', { fate: 'vampire' }],
      ['Comatose', 'bad', { 'conditions.*.condition': 'comatose' }],
      ['Knocked out', 'warn', { 'conditions.*.condition': 'unconscious' }],
      ['Resting', 'plain', { 'conditions.*.condition': 'resting' }],
      ['Corrupted', 'warn', { corruptions: true }],
    ],
    meters: [{ field: 'damage', limit: 'hitPoints', toward: 'falling' }],
    watch: ['abilities.con', 'corruptions.length', 'damage'],
    turningPoints: [
      { title: 'Gains a corruption', tone: 'bad', field: 'corruptions.length', becomes: 'higher' },
      { title: 'Is dead', tone: 'bad', field: 'fate', becomes: 'dead' },
      { title: 'Is a vampire', tone: 'bad', field: 'fate', becomes: 'vampire' },
    ],
  },
  view(character, rules) {
    const { scores, diedAt, castings, lastNumber, lastAffliction, ...shown } = character;
    const marks = character.corruptions.map((each) => each.marks);
    const total = (measure: 'pounds' | 'inches' | 'speed') =>
      marks.reduce((sum, each) => sum + (each[measure] ?? 0), 0);
    return {
      ...shown,
      title: titleAt(character.level, rules),
      abilities: abilitiesOf(character),
      fate: fateOf(character),
      conditions: conditionsOf(character),
      lostSpells: character.effects.filter(isLoss).map(({ lost, until }) => ({ spell: lost, until })),
      effects: effectsShown(character),
      speedPercent: scoreWith(influencesOn(character), 'speedPercent', 100),
      consents: [...character.consents],
      body: {
        pounds: total('pounds'),
        inches: total('inches'),
        speed: total('speed'),
        attacks: marks.flatMap(({ attack }) => attack ?? []),
      },
    };
  },
  facets: [
    facet.sortable('name'),
    facet.sortable('level'),
    { name: 'con', of: (character) => abilitiesOf(character).con, sortable: true },
    {
      name: 'title',
      of: ({ level }, rules) => titleAt(level, rules),
      filters: [{ name: 'title', takes: TITLES }],
    },
    { name: 'fate', of: fateOf, filters: [{ name: 'fate', takes: FATES }] },
    {
      name: 'conditions',
      of: (character) => [...new Set(conditionsOf(character).map(({ condition }) => condition))],
      filters: [{ name: 'condition', takes: CONDITIONS }],
    },
    {
      name: 'corruptions',
      of: ({ corruptions }) => corruptions.length,
      sortable: true,
      filters: [{ name: 'minCorruptions', match: 'at-least', takes: 'integer' }],
    },
    facet.filterable('retired', 'boolean'),
  ],
});
