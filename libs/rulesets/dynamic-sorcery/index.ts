import { retireCharacter, Ruleset } from '@leyline/kernel/public';
import { consentCommands, DEED_ROLLS, endEffect, gateOf, isLaid } from '@leyline/mechanics';
import { chargePotion } from './alchemy/charge-potion.js';
import { preparePotion } from './alchemy/prepare-potion.js';
import { usePotion } from './alchemy/use-potion.js';
import { castSpell } from './casting/cast-spell.js';
import { SPELLCRAFT_FAILURES } from './casting/failure-table.js';
import { OVERCASTING } from './casting/overcasting.js';
import { characterAggregate } from './characters/aggregate.js';
import { createCharacter, updateCharacter } from './characters/sheet-commands.js';
import { effects } from './effects/effects.js';
import { hangSpell } from './fetishes/hang-spell.js';
import { makeFetish } from './fetishes/make-fetish.js';
import { refreshFetish } from './fetishes/refresh-fetish.js';
import { useFetish } from './fetishes/use-fetish.js';
import { resumeRecovery } from './health/health.js';
import { treatInjury } from './health/treat-injury.js';
import { learnSpell } from './learning/learn-spell.js';
import { castMemorizedSpell } from './memory/cast-memorized-spell.js';
import { memorizeSpell } from './memory/memorize-spell.js';
import { sleep } from './memory/sleep.js';
import { buySpellBook, learnBookSpell, scribeSpell } from './memory/spell-book.js';
import { SorceryOptions } from './options.js';
import { performRitual } from './rituals/perform-ritual.js';
import { planRitual } from './rituals/plan-ritual.js';
import { riftAggregate } from './rituals/rift.js';
import { buyConverter, damageConverter, detonateConverter } from './sacrifice/converter.js';
import { EXCHANGE_RATES } from './sacrifice/rates.js';
import { sacrifice } from './sacrifice/sacrifice.js';
import { bindSource, drainSource, reckonSourcesAnew } from './sacrifice/sources.js';
import { spellAggregate } from './spells/aggregate.js';
import { correctSpell, defineSpell } from './spells/commands.js';
import { Spell } from './spells/spell.js';
import { discardVessel, giveVessel } from './vessels/commands.js';

export const dynamicSorcery: Ruleset = new Ruleset({
  id: 'dynamic-sorcery',
  name: 'Dynamic Sorcery',
  presentation: {
    mainAct: 'CastSpell',
    topics: [
      'Casting',
      'Fetishes and potions',
      'Rituals',
      'Energy',
      'Health',
      'Learning',
      'Characters',
      'Consent',
      'Spell list',
    ],
  },
  stateVersion: 3,
  options: SorceryOptions,
  gate: gateOf(effects),
  aggregates: [characterAggregate, spellAggregate, riftAggregate],
  commands: [
    createCharacter,
    updateCharacter,
    retireCharacter(),
    ...consentCommands(
      'Lets another player’s character treat this one, hand it vessels, lead it in rituals, draw on its health and cast harmless spells on it.',
    ),
    defineSpell,
    correctSpell,
    endEffect(effects, {
      spell: Spell,
      offered: { byPlayer: { dismissible: true } },
      rolls: DEED_ROLLS,
      needs: ['action'],
      isDismissible: (effect) => isLaid(effect) && effect.dismissible,
    }),
    learnSpell,
    castSpell,
    treatInjury,
    makeFetish,
    hangSpell,
    refreshFetish,
    useFetish,
    preparePotion,
    chargePotion,
    usePotion,
    giveVessel,
    discardVessel,
    buySpellBook,
    scribeSpell,
    learnBookSpell,
    memorizeSpell,
    castMemorizedSpell,
    sleep,
    planRitual,
    performRitual,
    buyConverter,
    sacrifice,
    detonateConverter,
    damageConverter,
    bindSource,
    drainSource,
  ],
  afterAmendment(world, before) {
    resumeRecovery(world);
    reckonSourcesAnew(world, before);
  },
  tables: [SPELLCRAFT_FAILURES, EXCHANGE_RATES, OVERCASTING],
});
