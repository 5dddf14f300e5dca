import { retireCharacter, Ruleset } from '@leyline/kernel/public';
import { consentCommands, gateOf } from '@leyline/mechanics';
import { changeAlignment } from './alignment/drain.js';
import { arrangeAlignmentQuest, resolveAlignmentQuest } from './alignment/quest.js';
import { castSpell } from './arcanist/cast-spell.js';
import { learnSpell, researchSpell, reserveSpellLevels } from './arcanist/learn.js';
import { SPELLS_PER_DAY } from './arcanist/slots.js';
import { setMood, studySpellbook } from './arcanist/study.js';
import { abandonBindingAct, beginBindingAct, beginImbuing, setChallenge } from './binding/act.js';
import { removeCurse, settlePower } from './binding/aftermath.js';
import { discardItem, giveItem, grantMagicItem } from './binding/items.js';
import { prepareItem, prepareSelf } from './binding/prepare.js';
import { resolveBindingAct } from './binding/resolve-binding-act.js';
import { priceSpellLikeAbility } from './binding/spell-like.js';
import { BINDING_MODIFIERS, ITEM_VALUES, PREPARATION_COSTS } from './binding/tables.js';
import { useSpellLikeAbility } from './casting/use-spell-like-ability.js';
import { characterAggregate } from './characters/aggregate.js';
import { createCharacter } from './characters/create-character.js';
import { updateCharacter } from './characters/update-character.js';
import { rest } from './day/rest.js';
import { applyAbilityEffect, endAbilityEffect } from './effects/ability-effects.js';
import { adjustDamage } from './effects/damage.js';
import { effects, endSpell } from './effects/effects.js';
import { CLASS_ADVANCES } from './house-rules/advances.js';
import { BARRED } from './house-rules/barred.js';
import { readyGear } from './house-rules/ready-gear.js';
import { stabilize } from './house-rules/stabilize.js';
import { trainLevel } from './house-rules/train-level.js';
import { TRAINING_DAYS } from './house-rules/training-time.js';
import { spellAggregate } from './spells/aggregate.js';
import { defineSpell, updateOwnSpell } from './spells/define-spell.js';
import { assumeAspect } from './vaudin/assume-aspect.js';
import { bindTaskSpirit, releaseTaskSpirit } from './vaudin/bind-spirit.js';
import { chooseAspect, describeAspect } from './vaudin/choose-aspect.js';
import { drinkPotion } from './vaudin/drink-potion.js';
import { endAspect } from './vaudin/end-aspect.js';
import { LOA_ASPECTS } from './vaudin/loa.js';
import { brewPotion } from './vaudin/potions.js';
import { taskSpirit } from './vaudin/task-spirit.js';

export const nestOfCandles: Ruleset = new Ruleset({
  id: 'nest-of-candles',
  name: 'Nest of Candles',
  presentation: {
    mainAct: 'BeginBindingAct',
    topics: [
      'Binding',
      'Casting',
      'Arcanists',
      'Vaudin',
      'Health',
      'Items',
      'Alignment',
      'Characters',
      'Consent',
      'Spell list',
    ],
  },
  stateVersion: 4,
  gate: gateOf(effects),
  aggregates: [characterAggregate, spellAggregate],
  commands: [
    createCharacter,
    updateCharacter,
    retireCharacter((id, world) => effects.endOn(id, 'retired', world)),
    adjustDamage,
    applyAbilityEffect,
    endAbilityEffect,
    endSpell,
    ...consentCommands(
      'Lets another name this character as a buddy, helper, drinker, vassal or target of a harmless spell, and hand it items.',
    ),
    defineSpell,
    updateOwnSpell,
    rest,

    prepareItem,
    prepareSelf,
    grantMagicItem,
    giveItem,
    discardItem,
    beginBindingAct,
    beginImbuing,
    setChallenge,
    abandonBindingAct,
    resolveBindingAct,
    settlePower,
    removeCurse,
    priceSpellLikeAbility,
    useSpellLikeAbility,

    changeAlignment,
    arrangeAlignmentQuest,
    resolveAlignmentQuest,

    brewPotion,
    drinkPotion,
    bindTaskSpirit,
    releaseTaskSpirit,
    taskSpirit,
    chooseAspect,
    describeAspect,
    assumeAspect,
    endAspect,

    learnSpell,
    reserveSpellLevels,
    researchSpell,
    studySpellbook,
    setMood,
    castSpell,

    stabilize,
    trainLevel,
    readyGear,
  ],
  tables: [
    PREPARATION_COSTS,
    BINDING_MODIFIERS,
    ITEM_VALUES,
    LOA_ASPECTS,
    SPELLS_PER_DAY,
    TRAINING_DAYS,
    CLASS_ADVANCES,
    BARRED,
  ],
});
