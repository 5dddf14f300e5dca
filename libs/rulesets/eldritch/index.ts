import { retireCharacter, Ruleset } from '@leyline/kernel';
import { acquireImplements, IMPLEMENT_COSTS } from './ceremony/acquire-implements.js';
import { CEREMONY_MISHAPS } from './ceremony/mishap-table.js';
import { MISHAP_DEGREES } from './ceremony/mishaps.js';
import { offerAssistance, withdrawAssistance } from './ceremony/offer-assistance.js';
import { CEREMONY_PACES } from './ceremony/paces.js';
import { performCeremony } from './ceremony/perform-ceremony.js';
import { purifyStigma } from './ceremony/purify-stigma.js';
import { TRADITIONS } from './ceremony/traditions.js';
import { ABILITY_MODIFIERS } from './characters/abilities.js';
import { characterAggregate } from './characters/aggregate.js';
import { createCharacter } from './characters/create-character.js';
import { PERFORMANCE_PROFICIENCIES } from './characters/proficiencies.js';
import { updateCharacter } from './characters/update-character.js';
import { adjustCorruption } from './corruption/adjust-corruption.js';
import { WEAKNESSES } from './corruption/weaknesses.js';
import { placeAggregate } from './places/aggregate.js';
import { destroyAltar, erectAltar } from './places/altars.js';
import { createPlace, revealPlace } from './places/create-place.js';
import { interDead, settleCreatures } from './places/dead-and-dwellers.js';
import { PLACE_NAMES, PLACES_OF_POWER } from './places/power.js';
import { pauseExposure, resumeExposure } from './residence/pause-exposure.js';
import { leavePlace, reside, resideInPinnacle, resideInSinkhole } from './residence/reside.js';
import { moveOut } from './residence/residents.js';
import { spellAggregate } from './spells/aggregate.js';
import { defineSpell } from './spells/define-spell.js';
import { learnSpell } from './spells/learn-spell.js';

export const eldritch = new Ruleset({
  id: 'eldritch',
  name: 'Eldritch magic',
  stateVersion: 1,
  aggregates: [characterAggregate, placeAggregate, spellAggregate],
  commands: [
    createCharacter,
    updateCharacter,
    retireCharacter(moveOut),
    defineSpell,
    learnSpell,
    acquireImplements,
    performCeremony,
    offerAssistance,
    withdrawAssistance,
    purifyStigma,
    adjustCorruption,
    createPlace,
    revealPlace,
    erectAltar,
    destroyAltar,
    interDead,
    settleCreatures,
    reside,
    resideInSinkhole,
    resideInPinnacle,
    leavePlace,
    pauseExposure,
    resumeExposure,
  ],
  tables: [
    ABILITY_MODIFIERS,
    PERFORMANCE_PROFICIENCIES,
    TRADITIONS,
    IMPLEMENT_COSTS,
    CEREMONY_PACES,
    MISHAP_DEGREES,
    CEREMONY_MISHAPS,
    WEAKNESSES,
    PLACES_OF_POWER,
    PLACE_NAMES,
  ],
});
