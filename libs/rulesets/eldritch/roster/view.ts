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
import { Type } from '@sinclair/typebox';
import { isStigmatized, stigmaThreshold } from '../ceremony/stigma.js';
import { Character, CHARACTER_KINDS, isSpellsinger, Sheet } from '../characters/character.js';
import { savesNeeded } from '../conditions/saves.js';
import { LastingView, lastingView } from '../conditions/view.js';
import { weaknessCap } from '../corruption/weaknesses.js';
import { healingRate } from '../health/healing-rate.js';
import { HoldingsView, holdingsView } from '../holdings/item-view.js';
import { LostSpell } from '../mishaps/events.js';
import { Place } from '../places/place.js';
import { Residence } from '../places/residents.js';
import { ResearchView, researchView } from '../research/worship.js';
import { ExposureView, exposureView } from '../residence/exposure.js';
import { slotsOf } from '../spellcasting/slots.js';
import { Consent, consentsOf } from '../spells/consent.js';
import { SpellUse } from '../spells/events.js';
import { Spell } from '../spells/spell.js';
import { Attunement } from '../spellsinging/events.js';
import { spellPointsOf } from '../spellsinging/spell-points.js';
import { repertoireLimits } from '../study/repertoire-limits.js';
import { CONDITION_KINDS } from '../words/conditions.js';
import { ALIGNMENTS, SAVES } from '../words/creatures.js';

const Reserve = Type.Object({ perDay: Type.Integer(), left: Type.Integer() });

const CharacterView = Type.Object({
  id: Type.String(),
  ...Sheet.properties,
  repertoire: Type.Array(idOf(Spell)),
  repertoireLimits: hinted(
    Type.Array(Type.Integer(), { description: 'How many study may reach, by spell level' }),
    { numbered: { by: 'Level', from: 1 } },
  ),
  lostSpells: Type.Array(LostSpell, { description: 'Taken by mishaps; StudySpell regains them' }),
  recentUses: Type.Array(SpellUse, {
    description: 'Each counts against its spell’s limit of use until then',
  }),
  slots: Type.Optional(Type.Array(Type.Object({ level: Type.Integer(), ...Reserve.properties }))),
  spellPoints: Type.Optional(Reserve),
  attunement: nullable(Attunement),
  nextRestAt: hinted(Type.Optional(quantity('moment')), { title: 'Next rest' }),
  hitPoints: Type.Optional(Type.Integer()),
  healingRate: Type.Optional(Type.String({ description: 'The dice for a day’s rest, outside a pinnacle' })),
  savesNeeded: hinted(
    Type.Record(oneOf(SAVES), Type.Integer(), {
      description: 'On a d20, after Wisdom and curses',
    }),
    { title: 'Saving throws' },
  ),
  ...LastingView.properties,
  ...HoldingsView.properties,
  ...ResearchView.properties,
  stigma: Type.Integer(),
  stigmaThreshold: Type.Integer(),
  stigmatized: Type.Boolean(),
  corruption: Type.Integer(),
  corruptionStage: Type.Integer({ description: 'The highest multiple of Wisdom ever reached' }),
  corruptionThreshold: Type.Integer({ description: 'The corruption that brings the next stage' }),
  formerAlignment: Type.Optional(oneOf(ALIGNMENTS, { description: 'From before corruption shifted it' })),
  trueAlignment: Type.Optional(oneOf(ALIGNMENTS, { description: 'From before magic forced another on it' })),
  atonedAtLevel: Type.Optional(
    Type.Integer({ description: 'Or last corrupted since; another atonement needs a higher one' }),
  ),
  weaknessCap: nullable(Type.Integer(), { description: 'Null for one who works no magic' }),
  weaknessesOwed: Type.Integer({ description: 'They arrive when the cap has room' }),
  offers: Type.Array(idOf(Character), { description: 'The leads whom it has offered to assist' }),
  consents: Type.Array(Consent, { description: 'The casters who may name it as a subject' }),
  residence: nullable(Residence),
  exposure: ExposureView,
  activity: nullable(Participation),
  retired: Type.Boolean(),
});

export const characterCollection = defineCollection(Character, {
  path: 'characters',
  schema: CharacterView,
  presentation: {
    summary: ['level', 'alignment', 'kind'],
    columns: ['corruption', 'stigma', 'hitPoints', 'residence.place'],
    leads: ['weaknesses', 'residence', 'abilities'],
    effects: [{ list: 'conditions', source: ['spell', 'cause'] }],
    residence: 'residence.place',
    marks: [
      ['Dead', 'bad', { 'conditions.*.kind': 'dead' }],
      ['Dying', 'bad', { 'conditions.*.kind': 'dying' }],
      [
        'Helpless',
        'warn',
        { 'conditions.*.kind': ['incapacitated', 'catatonic', 'paralyzed', 'petrified', 'torpid'] },
      ],
      ['Mad', 'warn', { 'conditions.*.kind': ['mad', 'insane'] }],
      ['Stigmatized', 'bad', { stigmatized: true }],
      ['Undead', 'plain', { undeath: true }],
    ],
    meters: [
      { field: 'corruption', limit: 'corruptionThreshold', toward: 'the next stage' },
      { field: 'stigma', limit: 'stigmaThreshold', toward: 'being stigmatized' },
      { field: 'hitPoints', limit: 'maxHitPoints' },
    ],
    watch: ['corruption', 'corruptionStage', 'stigma', 'hitPoints'],
    turningPoints: [
      {
        title: 'Reaches a new stage of corruption',
        tone: 'bad',
        field: 'corruptionStage',
        becomes: 'higher',
      },
      { title: 'Is Chaotic', tone: 'bad', field: 'alignment', becomes: 'chaotic' },
      { title: 'Is stigmatized', tone: 'warn', field: 'stigmatized', becomes: true },
      { title: 'Sheds corruption', tone: 'good', field: 'corruption', becomes: 'lower' },
      { title: 'Is out of hit points', tone: 'bad', field: 'hitPoints', becomes: { atMost: 0 } },
    ],
  },
  view(character, rules) {
    const {
      slotsSpent,
      spellPointsSpent,
      holdings,
      research,
      shifted,
      drained,
      corruptionShed,
      lastNumber,
      willingFor,
      consentsApart,
      ...kept
    } = character;
    const { kind, maxHitPoints } = character;
    return {
      ...kept,
      repertoire: character.repertoire.map(({ spell }) => spell),
      repertoireLimits: repertoireLimits(character, rules),
      lostSpells: [...(character.lostSpells ?? [])],
      recentUses: [...character.recentUses],
      ...(kind === 'spellcaster' && { slots: slotsOf(character, rules) }),
      ...(isSpellsinger(character) && { spellPoints: spellPointsOf(character, rules) }),
      attunement: character.attunement ?? null,
      ...(maxHitPoints !== undefined && { healingRate: healingRate(maxHitPoints, 0, rules) }),
      savesNeeded: savesNeeded(character, rules),
      ...lastingView(character, rules),
      ...holdingsView(character),
      ...researchView(character, rules),
      corruptionThreshold: (character.corruptionStage + 1) * character.abilities.wis,
      stigmaThreshold: stigmaThreshold(character),
      stigmatized: isStigmatized(character),
      weaknessCap: weaknessCap(character),
      offers: [...character.offers],
      consents: consentsOf(character),
      exposure: exposureView(character),
    };
  },
  facets: [
    facet.sortable('name'),
    facet.sortable('level'),
    facet.filterable('kind', CHARACTER_KINDS),
    {
      name: 'conditions',
      of: ({ effects = [] }) => [...new Set(effects.map(({ condition }) => condition))],
      filters: [{ name: 'condition', takes: CONDITION_KINDS }],
    },
    facet.filterable('alignment', ALIGNMENTS),
    facet.atLeast('corruption', 'minCorruption'),
    facet.sortable('stigma'),
    { name: 'stigmatized', of: isStigmatized, filters: [{ name: 'stigmatized', takes: 'boolean' }] },
    {
      name: 'residence',
      of: ({ residence }) => residence?.place ?? null,
      filters: [{ name: 'place', takes: Place }],
    },
    facet.filterable('retired', 'boolean'),
  ],
});
