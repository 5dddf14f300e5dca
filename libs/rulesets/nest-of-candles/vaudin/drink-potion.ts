import {
  checkPartner,
  defineCommand,
  field,
  optional,
  Refusal,
  refuse,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { D20 } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { castOf, decidedBy, Outcome, SPELL_DICE, workingOf } from '../casting/casting.js';
import { checkHas } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import { Potion } from '../sheet/service.js';
import { spellName } from '../spells/catalogue.js';
import { Spell } from '../spells/spell.js';
import { PotionDrunk, PotionServed } from './potion-events.js';

class DrinkPotion extends withFields({
  character: field.actor,
  spell: spellName,
  brewer: optional(field.ref(Character), 'The vaudin who made it. By default, the drinker'),
}) {}

function potionFor(
  { character: id, spell, brewer: brewerId = id }: DrinkPotion,
  world: RuleContext,
): Potion | Refusal {
  const brewer = world.get(Character, brewerId);
  const brewed = () => brewer.potions.filter((each) => each.spell === spell);
  // To brew for a drinker is to offer them the potion.
  const potion = world.disclose(brewed).find(({ drinker }) => drinker === id);
  if (potion) return potion;
  const [what, who] = [world.get(Spell, spell).name, world.get(Character, id).name];
  return world.knows(Character, brewerId) && brewed().length > 0
    ? refuse('not-the-drinker', `${brewer.name}’s ${what} holds another’s essence. Brew one for ${who}.`)
    : refuse('no-potion', `${brewer.name} has no unspoiled ${what} for ${who}. Brew one first.`).pointingTo(
        'BrewPotion',
      );
}

export const drinkPotion = defineCommand({
  name: 'DrinkPotion',
  summary:
    'Drinks a potion that a vaudin brewed for this character. Every variable effect is at its maximum.',
  presentation: {
    title: 'Drink a potion',
    topic: 'Vaudin',
    keywords: 'use quaff',
    use: 'often',
    headlines: [['The potion takes effect', 'good']],
    leads: ['spell', 'subjects'],
  },
  role: 'player',
  body: DrinkPotion,
  // The dying and the sleeping can be given a potion.
  needs: ['life'],
  rolls: { save: { title: 'Saving throw', sides: D20 }, absorb: SPELL_DICE.absorb },
  result: Type.Object({
    ...Type.Pick(Potion, ['spell', 'casterLevel']).properties,
    maximized: Type.Literal(true),
    ...Outcome.properties,
  }),
  decide: decidedBy({
    aim(command: DrinkPotion, world) {
      const potion = potionFor(command, world);
      if (potion instanceof Refusal) return potion;
      return { spell: world.get(Spell, command.spell), potion, brewer: command.brewer ?? command.character };
    },
    permit: ({ brewer }, world) =>
      checkPartner(brewer, { task: 'serve it', hindrance: () => checkHas(brewer, ['loa'], world) }, world),
    pay({ brewer, potion }, world) {
      world.record(Character, brewer, PotionServed({ potion }));
    },
    throw({ spell, potion: { drinker, casterLevel }, brewer }, world) {
      world.record(Character, drinker, PotionDrunk({ spell: spell.id, casterLevel, brewer }));
      const working = workingOf(
        { character: brewer, spell: spell.id, targets: [drinker] },
        { spellLevel: spell.levels.vaudin ?? spell.level, casterLevel, ability: 'wis' },
        world,
      );
      // What the spell would do to its caster, it does to the drinker too.
      const drunk = {
        ...spell,
        effects: spell.effects.map((deed) => ({ ...deed, on: 'subjects' as const })),
      };
      const casting = castOf(
        { ...working, spell: drunk, potency: { ...working.potency, maximized: true } },
        world,
      );
      return { casting, reply: { spell: spell.id, casterLevel, maximized: true as const } };
    },
  }),
});
