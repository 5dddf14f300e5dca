import { retireCharacter, Ruleset } from '@leyline/kernel';
import { castSpell } from './casting/cast-spell.js';
import { CASTER_TITLES, SPELL_COMPLEXITY } from './casting/complexity.js';
import { characterAggregate } from './characters/aggregate.js';
import { Character } from './characters/character.js';
import { createCharacter, updateCharacter } from './characters/sheet-commands.js';
import { CORRUPTION_CHARTS } from './corruption/charts.js';
import { cureCorruption, rollCorruption } from './corruption/commands.js';
import { counterspell } from './counterspell/counterspell.js';
import { COUNTERSPELL_SCORES } from './counterspell/scores.js';
import { dismissSpell, endSpell, steerCloudkill } from './effects/commands.js';
import { endAtOnce } from './effects/phases.js';
import { healCharacter, reportAttack, reviveCharacter } from './endurance/commands.js';
import { BattleOptions } from './options.js';
import { spellAggregate } from './spells/aggregate.js';
import { defineSpell } from './spells/define-spell.js';

export const battleMagic = new Ruleset({
  id: 'battle-magic',
  name: 'Battle Magic',
  stateVersion: 2,
  options: BattleOptions,
  aggregates: [characterAggregate, spellAggregate],
  commands: [
    createCharacter,
    updateCharacter,
    retireCharacter((id, world) => endAtOnce(id, world.get(Character, id).effects, world)),
    defineSpell,
    castSpell,
    counterspell,
    dismissSpell,
    steerCloudkill,
    endSpell,
    reportAttack,
    healCharacter,
    reviveCharacter,
    rollCorruption,
    cureCorruption,
  ],
  tables: [CASTER_TITLES, SPELL_COMPLEXITY, COUNTERSPELL_SCORES, ...Object.values(CORRUPTION_CHARTS)],
});
