import {
  ActivityEnded,
  after,
  checkReady,
  field,
  HOUR,
  interruptActivityOf,
  invalidField,
  optional,
  quantity,
  rare,
  Refusal,
  refuse,
  withFields,
  type Reaction,
  type RuleContext,
} from '@leyline/kernel/public';
import { checkConsent } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { defineDowntime } from '../binding/downtime.js';
import { checkHas } from '../effects/effects.js';
import { withSynonyms } from '../fields.js';
import { Character, HIGHEST_LEVEL } from '../sheet/character.js';
import { ESSENCES, Potion } from '../sheet/service.js';
import { spellName } from '../spells/catalogue.js';
import { lowestCasterLevel, Spell } from '../spells/spell.js';
import { nextPhaseAfter, PotionBrewed } from './potion-events.js';
import { AS_VAUDIN, checkSoul, checkSuits, reachableLevel, vaudinLevel } from './service.js';

const MOST_POTIONS = 100;
const MOST_HELPERS = 20;

function brewingTime(casterLevel: number, spellLevel: number, vaudin: number): number {
  return Math.ceil((casterLevel * spellLevel * HOUR) / vaudin);
}

function checkHelper(id: string, world: RuleContext): Refusal | undefined {
  const helper = world.get(Character, id);
  if (!helper.act) return checkReady(helper, world) ?? checkHas(id, AS_VAUDIN, world);
  return refuse('binding-under-way', `${helper.name} is in a binding act, and would forfeit it by helping.`);
}

class BrewPotion extends withFields({
  character: field.actor,
  spell: spellName,
  drinker: optional(field.ref(Character), 'The only one who can drink it. By default, the brewer'),
  essence: rare(
    optional(
      withSynonyms(field.word(ESSENCES), { 'fresh-hair': 'hair' }),
      'Of the drinker. By default, blood',
    ),
  ),
  helpers: rare(
    optional(field.listOf(field.ref(Character), MOST_HELPERS), 'Other vaudin, who share the hours'),
  ),
  casterLevel: rare(
    optional(field.integer(1, HIGHEST_LEVEL), 'By default, the vaudin level. A lower one is quicker'),
  ),
}) {}

export const brewPotion = defineDowntime({
  name: 'BrewPotion',
  summary:
    'Brews a potion for one drinker, in caster level × spell level hours. It spoils at the next moon phase.',
  presentation: {
    title: 'Brew a potion',
    topic: 'Vaudin',
    keywords: 'make craft',
    use: 'often',
    startsFrom: { character: { vaudin: true }, spell: {} },
    headlines: [['The potion is brewed', 'good']],
    leads: ['spell', 'drinker', 'spoilsAt'],
  },
  role: 'player',
  body: BrewPotion,
  doing: 'brewing a potion',
  withSpell: { doing: 'brewing a potion of', at: 'potion.spell' },
  needs: AS_VAUDIN,
  plan: Type.Object({
    character: Type.String(),
    potion: Type.Omit(Potion, ['spoilsAt']),
    duration: quantity('span'),
  }),
  result: Type.Object({ outcome: Type.Literal('success'), ...Potion.properties, duration: quantity('span') }),

  begin({ character: id, spell, drinker = id, essence = 'blood', helpers = [], ...command }, world) {
    if (new Set([id, ...helpers]).size <= helpers.length) {
      return invalidField('helpers', 'must name neither the brewer nor anyone twice');
    }
    const brewer = world.get(Character, id);
    const brewed = world.get(Spell, spell);
    const spellLevel = checkSuits('potion', brewed, world) ?? reachableLevel(brewer, brewed);
    if (spellLevel instanceof Refusal) return spellLevel;
    const [lowest, highest] = [lowestCasterLevel(spellLevel), vaudinLevel(brewer)];
    const { casterLevel = highest } = command;
    if (casterLevel < lowest || casterLevel > highest) {
      return invalidField('casterLevel', `must be from ${lowest} to ${highest} for this spell and brewer`);
    }
    if (brewer.potions.length >= MOST_POTIONS) {
      return refuse(
        'too-many-potions',
        `${brewer.name} has ${MOST_POTIONS} potions. Some must be drunk or spoil first.`,
      );
    }
    const refusal = [
      checkConsent(drinker, brewer, world, { hindrance: () => checkSoul('potion', drinker, brewed, world) }),
      ...helpers.map((each) =>
        checkConsent(each, brewer, world, { hindrance: () => checkHelper(each, world) }),
      ),
    ].find((answer) => answer instanceof Refusal);
    if (refusal) return refusal;
    const duration = brewingTime(casterLevel, spellLevel, 1 + helpers.length);
    const potion = { spell, casterLevel, drinker, essence };
    return { participants: [id, ...helpers], duration, plan: { character: id, potion, duration } };
  },

  resolve({ character, duration, ...plan }, world, participants) {
    const { spell, casterLevel, drinker, essence } = plan.potion;
    const potion = { spell, casterLevel, drinker, essence, spoilsAt: nextPhaseAfter(world.now) };
    world.record(Character, character, PotionBrewed({ potion, helpers: participants.slice(1), duration }));
    return { outcome: 'success' as const, ...potion, duration };
  },
});

/** The hours were shared on the count of the helpers, so those who are left could not finish in time. */
export const helperLeaving: Reaction<Character> = after(ActivityEnded, ({ before, data }, world) => {
  if (before.activity && data.command === brewPotion.name && data.ending === 'abandoned')
    interruptActivityOf(before.activity.lead, world);
});
