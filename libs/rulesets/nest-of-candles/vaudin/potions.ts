import {
  checkPartner,
  checkReady,
  defineCommand,
  Field,
  field,
  HOUR,
  invalidField,
  Optional,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import { checkConsent } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { defineDowntime } from '../binding/downtime.js';
import { Character, HIGHEST_LEVEL } from '../characters/character.js';
import { conditionOf } from '../characters/health.js';
import { withSynonyms } from '../fields.js';
import { spellName } from '../spells/catalogue.js';
import { lowestCasterLevel, Spell } from '../spells/spell.js';
import { nextPhaseAfter, PotionBrewed, PotionDrunk, PotionServed } from './potion-events.js';
import { checkUnridden, ESSENCES, Potion, presentVaudin, reachableLevel, vaudinLevel } from './service.js';

const MOST_POTIONS = 100;
const MOST_HELPERS = 20;

function brewingTime(casterLevel: number, spellLevel: number, vaudin: number): number {
  return Math.ceil((casterLevel * spellLevel * HOUR) / vaudin);
}

function checkHelper(id: string, world: Scene): Refusal | undefined {
  const helper = presentVaudin(id, world);
  if (helper instanceof Refusal) return helper;
  if (!helper.act) return checkReady(helper);
  return refuse('binding-under-way', `${helper.name} is in a binding act, and would forfeit it by helping.`);
}

class BrewPotion {
  @Field(field.actor) character!: string;
  @Field(spellName) spell!: string;
  @Optional(field.ref(Character), 'The only one who can drink it. By default, the brewer') drinker?: string;
  @Optional(withSynonyms(field.word(ESSENCES), { 'fresh-hair': 'hair' }), 'Of the drinker. By default, blood')
  essence?: Potion['essence'];
  @Optional(field.listOf(field.ref(Character), MOST_HELPERS), 'Other vaudin, who share the hours')
  helpers?: string[];
  @Optional(field.whole(1, HIGHEST_LEVEL), 'By default, the vaudin level. A lower one is quicker')
  casterLevel?: number;
}

export const brewPotion = defineDowntime({
  name: 'BrewPotion',
  summary:
    'Brews a potion for one drinker, in caster level × spell level hours. It spoils at the next moon phase.',
  role: 'player',
  body: BrewPotion,
  plan: Type.Object({
    character: Type.String(),
    potion: Type.Omit(Potion, ['spoilsAt']),
    duration: Type.Integer(),
  }),
  result: Type.Object({ outcome: Type.Literal('success'), ...Potion.properties, duration: Type.Integer() }),

  begin({ character: id, spell, drinker = id, essence = 'blood', helpers = [], ...command }, world) {
    if (new Set([id, ...helpers]).size <= helpers.length) {
      return invalidField('helpers', 'must name neither the brewer nor anyone twice');
    }
    const brewer = presentVaudin(id, world);
    if (brewer instanceof Refusal) return brewer;
    const spellLevel = reachableLevel(brewer, world.get(Spell, spell));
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
      checkConsent(drinker, brewer, world),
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

class DrinkPotion {
  @Field(field.actor) character!: string;
  @Field(spellName) spell!: string;
  @Optional(field.ref(Character), 'The vaudin who made it. By default, the drinker') brewer?: string;
}

export const drinkPotion = defineCommand({
  name: 'DrinkPotion',
  summary:
    'Drinks a potion that a vaudin brewed for this character. Every variable effect is at its maximum.',
  role: 'player',
  body: DrinkPotion,
  result: Type.Object({
    ...Type.Pick(Potion, ['spell', 'casterLevel']).properties,
    maximized: Type.Literal(true),
  }),
  decide({ character: id, spell, brewer: brewerId = id }, world) {
    const drinking = world.get(Character, id);
    // The dying can be given a potion, so only death stands in the way.
    if (conditionOf(drinking) === 'dead')
      return refuse('helpless', `${drinking.name} is dead, and cannot drink.`);
    const brewer = world.get(Character, brewerId);
    const brewed = () => brewer.potions.filter((each) => each.spell === spell);
    // To brew for a drinker is to offer them the potion.
    const potion = world.disclose(brewed).find(({ drinker }) => drinker === id);
    if (!potion) {
      const [what, who] = [world.get(Spell, spell).name, drinking.name];
      return world.knows(Character, brewerId) && brewed().length > 0
        ? refuse('not-the-drinker', `${brewer.name}’s ${what} holds another’s essence. Brew one for ${who}.`)
        : refuse('no-potion', `${brewer.name} has no unspoiled ${what} for ${who}. Send BrewPotion first.`);
    }
    const refusal = checkPartner(
      brewerId,
      { task: 'serve it', hindrance: () => checkUnridden(brewer) },
      world,
    );
    if (refusal) return refusal;
    const { casterLevel } = potion;
    world.record(Character, brewerId, PotionServed({ potion }));
    world.record(Character, id, PotionDrunk({ spell, casterLevel, brewer: brewerId }));
    return { spell, casterLevel, maximized: true as const };
  },
});
