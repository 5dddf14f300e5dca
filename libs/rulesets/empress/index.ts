import { retireCharacter, Ruleset } from '@leyline/kernel/public';
import { consentCommands, gateOf } from '@leyline/mechanics';
import { castSpell } from './casting/cast-spell.js';
import { releaseSpell } from './casting/release-spell.js';
import { restrictSpell } from './casting/restrict-spell.js';
import { characterAggregate } from './characters/aggregate.js';
import { createCharacter } from './characters/create-character.js';
import { updateCharacter } from './characters/update-character.js';
import { STRAY_GATES, takeReading } from './deeds/gate.js';
import { CHARM_STRENGTHS, invokeLuckyCharm } from './deeds/lucky-charm.js';
import { seanceAggregate } from './deeds/seance.js';
import { endEffectCommand } from './deeds/sequels.js';
import { effects } from './effects/effects.js';
import { craftFocus } from './foci/craft-focus.js';
import { breakFocus, setFocusContact } from './foci/handle-focus.js';
import { castCantrip, workHex } from './folk-magic/cast-cantrip.js';
import { liftHex, triggerHex } from './folk-magic/trigger-hex.js';
import { resolveHazard } from './hazards/resolve-hazard.js';
import { inflictAilment, removeAilment } from './health/ailments.js';
import { harmCharacter } from './health/harm.js';
import { recover } from './health/recover.js';
import { HOUSE_DURATIONS } from './house-durations.js';
import { chooseSpell, learnSpell } from './learning/learn-spell.js';
import { inventSpell, studySpell } from './learning/study-spell.js';
import { STUDIES } from './learning/study.js';
import { reviseMarks } from './marks/amendment.js';
import { giveMark, removeMark } from './marks/give-mark.js';
import { cleanse, violateStricture } from './marks/stricture.js';
import { MARKS } from './marks/table/index.js';
import { testMark } from './marks/test-mark.js';
import { tendMark } from './marks/upkeep.js';
import { EmpressOptions } from './options.js';
import { spellAggregate } from './spells/aggregate.js';
import { defineSpell, updateOwnSpell } from './spells/define-spell.js';
import { PRICES } from './spells/price.js';

export const empress: Ruleset = new Ruleset({
  id: 'empress',
  name: 'Magic in Empress',
  presentation: {
    mainAct: 'CastSpell',
    topics: [
      'Casting',
      'Folk magic',
      'Foci',
      'Marks',
      'Health',
      'Learning',
      'Characters',
      'Consent',
      'Spell list',
    ],
  },
  stateVersion: 5,
  gate: gateOf(effects),
  options: EmpressOptions,
  roster: {
    headings: { mind: 'modifiers.mind', spirit: 'modifiers.spirit', hp: 'hitPoints' },
    recorded: ['freeSpells'],
  },
  aggregates: [characterAggregate, spellAggregate, seanceAggregate],
  commands: [
    createCharacter,
    updateCharacter,
    retireCharacter(),
    ...consentCommands(
      'Lets another player’s character aim magic at this one, learn from it, or call it into a coven.',
    ),
    castSpell,
    resolveHazard,
    endEffectCommand,
    invokeLuckyCharm,
    takeReading,
    defineSpell,
    updateOwnSpell,
    restrictSpell,
    craftFocus,
    releaseSpell,
    breakFocus,
    setFocusContact,
    harmCharacter,
    recover,
    inflictAilment,
    removeAilment,
    chooseSpell,
    studySpell,
    inventSpell,
    learnSpell,
    giveMark,
    removeMark,
    testMark,
    tendMark,
    violateStricture,
    cleanse,
    castCantrip,
    workHex,
    triggerHex,
    liftHex,
  ],
  afterAmendment: reviseMarks,
  tables: [PRICES, MARKS, STUDIES, CHARM_STRENGTHS, STRAY_GATES, HOUSE_DURATIONS],
});
