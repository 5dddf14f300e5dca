import { Ruleset } from '@leyline/kernel/public';
import { gateOf } from '@leyline/mechanics';
import { acquireImplements, IMPLEMENT_COSTS } from './ceremony/acquire-implements.js';
import { offerAssistance, withdrawAssistance } from './ceremony/offer-assistance.js';
import { CEREMONY_PACES } from './ceremony/paces.js';
import { performCeremony } from './ceremony/perform-ceremony.js';
import { purifyStigma } from './ceremony/purify-stigma.js';
import { TRADITIONS } from './ceremony/traditions.js';
import { CHAPTERS } from './chapters.js';
import { ABILITY_MODIFIERS } from './characters/abilities.js';
import { CASTER_CLASSES } from './characters/classes.js';
import { PERFORMANCE_PROFICIENCIES } from './characters/proficiencies.js';
import { RACES } from './characters/races.js';
import { SUBTABLE_MEANINGS } from './characters/subtables.js';
import { WEAKNESSES } from './characters/weakness-table.js';
import { cureCondition } from './conditions/cure-condition.js';
import { effects } from './conditions/effects.js';
import { endSpell } from './conditions/end-effect.js';
import { imposeCondition } from './conditions/impose-condition.js';
import { indulgeCraving } from './conditions/indulge-craving.js';
import { adjustCorruption } from './corruption/adjust-corruption.js';
import { removeWeakness } from './corruption/remove-weakness.js';
import { adjustHitPoints } from './health/adjust-hit-points.js';
import { HEALING_RATES } from './health/healing-rate.js';
import { rest } from './health/rest.js';
import { madnessAggregate } from './madness/aggregate.js';
import { foreseeAnew } from './madness/forecast.js';
import { CEREMONY_MISHAPS } from './mishaps/ceremony-table.js';
import { MISHAP_DEGREES } from './mishaps/mishap.js';
import { SONG_MISHAPS } from './mishaps/song-table.js';
import { EldritchOptions } from './options.js';
import { followAmendment } from './residence/amendments.js';
import { characterAggregate } from './roster/aggregate.js';
import { createCharacter } from './roster/create-character.js';
import { checkRowsKept } from './roster/named-rows.js';
import { retirement } from './roster/retirement.js';
import { ROSTER } from './roster/roster.js';
import { updateCharacter } from './roster/update-character.js';
import { castSpell } from './spellcasting/cast-spell.js';
import { spellAggregate } from './spells/aggregate.js';
import { spellConsentCommands } from './spells/consent.js';
import { defineSpell, updateOwnSpell } from './spells/define-spell.js';
import { learnSpell } from './spells/learn-spell.js';
import { ambienceAggregate, AMBIENT_POWER } from './spellsinging/ambient-power.js';
import { attuneToPlace } from './spellsinging/attune-to-place.js';
import { singSpell } from './spellsinging/sing-spell.js';
import { SPELL_POINT_COSTS, SPELL_POINTS } from './spellsinging/spell-points.js';
import { studySpell } from './study/study-spell.js';

// The folders stand in layers, and each imports only from those before it: words, places, characters, conditions,
// health and corruption, madness and mishaps, spells (what each does, as data), effects (how that is done), holdings,
// the manners (ceremony, spellcasting, spellsinging, rites, crafts, research), and roster, which makes them one sheet.
export const eldritch: Ruleset = new Ruleset({
  id: 'eldritch',
  name: 'Eldritch magic',
  presentation: {
    mainAct: 'PerformCeremony',
    topics: [
      'Ceremonies',
      'Casting',
      'Corruption',
      'Health',
      'Places',
      'Learning',
      'Items',
      'Research',
      'Divine power',
      'Characters',
      'Consent',
      'Spell list',
    ],
  },
  stateVersion: 5,
  options: EldritchOptions,
  gate: gateOf(effects),
  aggregates: [
    characterAggregate,
    spellAggregate,
    madnessAggregate,
    ambienceAggregate,
    ...CHAPTERS.flatMap(({ aggregates = [] }) => aggregates),
  ],
  commands: [
    createCharacter,
    updateCharacter,
    retirement,
    defineSpell,
    updateOwnSpell,
    learnSpell,
    acquireImplements,
    performCeremony,
    offerAssistance,
    withdrawAssistance,
    purifyStigma,
    castSpell,
    singSpell,
    ...spellConsentCommands,
    attuneToPlace,
    studySpell,
    rest,
    adjustHitPoints,
    imposeCondition,
    cureCondition,
    endSpell,
    indulgeCraving,
    adjustCorruption,
    removeWeakness,
    ...CHAPTERS.flatMap(({ commands }) => commands),
  ],
  checkAmendment: checkRowsKept,
  afterAmendment(world, before) {
    followAmendment(world, before);
    foreseeAnew(world, before);
  },
  roster: ROSTER,
  tables: [
    ABILITY_MODIFIERS,
    CASTER_CLASSES,
    RACES,
    HEALING_RATES,
    SPELL_POINTS,
    SPELL_POINT_COSTS,
    AMBIENT_POWER,
    PERFORMANCE_PROFICIENCIES,
    TRADITIONS,
    IMPLEMENT_COSTS,
    CEREMONY_PACES,
    MISHAP_DEGREES,
    CEREMONY_MISHAPS,
    SONG_MISHAPS,
    SUBTABLE_MEANINGS,
    WEAKNESSES,
    ...CHAPTERS.flatMap(({ tables }) => tables),
  ],
});
