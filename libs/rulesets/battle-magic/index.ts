import { retireCharacter, Ruleset } from '@leyline/kernel/public';
import { consentCommands, gateOf } from '@leyline/mechanics';
import { castSpell } from './casting/cast-spell.js';
import { CASTER_TITLES, SPELL_COMPLEXITY } from './casting/complexity.js';
import { characterAggregate } from './characters/aggregate.js';
import { createCharacter, updateCharacter } from './characters/sheet-commands.js';
import { CORRUPTION_CHARTS } from './corruption/charts.js';
import { cureCorruption, rollCorruption } from './corruption/commands.js';
import { counterspell } from './counterspell/counterspell.js';
import { COUNTERSPELL_SCORES } from './counterspell/scores.js';
import { awaitSunriseAnew, endEach } from './effects/conditions.js';
import { effects } from './effects/effects.js';
import { healCharacter, reportAttack, reviveCharacter } from './endurance/commands.js';
import { resumeRecovery } from './endurance/constitution.js';
import { applySpell } from './magic/apply-spell.js';
import { BattleOptions } from './options.js';
import { Character, spellsOn } from './sheet/character.js';
import { spellAggregate } from './spells/aggregate.js';
import { correctSpell, defineSpell } from './spells/commands.js';
import { dismissSpell, endAnyEffect, endSpell, steerCloudkill } from './workings/commands.js';

export const battleMagic: Ruleset = new Ruleset({
  id: 'battle-magic',
  name: 'Battle Magic',
  presentation: {
    mainAct: 'CastSpell',
    topics: ['Casting', 'Corruption', 'Health', 'Characters', 'Consent', 'Spell list'],
  },
  stateVersion: 3,
  options: BattleOptions,
  gate: gateOf(effects),
  aggregates: [characterAggregate, spellAggregate],
  commands: [
    createCharacter,
    updateCharacter,
    retireCharacter((id, world) =>
      endEach(id, spellsOn(world.get(Character, id)), { ending: 'gone' }, world),
    ),
    ...consentCommands('Lets another player’s character cast harmless spells on this one.'),
    defineSpell,
    correctSpell,
    castSpell,
    applySpell,
    counterspell,
    dismissSpell,
    steerCloudkill,
    endSpell,
    endAnyEffect,
    reportAttack,
    healCharacter,
    reviveCharacter,
    rollCorruption,
    cureCorruption,
  ],
  afterAmendment(world) {
    resumeRecovery(world);
    awaitSunriseAnew(world);
  },
  tables: [CASTER_TITLES, SPELL_COMPLEXITY, COUNTERSPELL_SCORES, ...Object.values(CORRUPTION_CHARTS)],
});
