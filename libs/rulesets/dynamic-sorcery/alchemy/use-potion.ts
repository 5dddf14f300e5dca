import {
  defineCommand,
  field,
  hinted,
  optional,
  Refusal,
  refuse,
  required,
  withFields,
} from '@leyline/kernel/public';
import { castingBy, Fates, subjectsField } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { castOf, checkAim, EFFECT_ROLLS, magic, type Working } from '../magic/magic.js';
import { Character } from '../sheet/character.js';
import { Charge } from '../sheet/vessel.js';
import { held, release } from '../vessels/holding.js';

class UsePotion extends withFields({
  character: field.actor,
  potion: hinted(required(field.id, 'A potion or oil'), {
    suggests: { from: 'character', list: 'vessels', key: 'id', label: ['name', 'kind', 'levels'] },
  }),
  subjects: optional(subjectsField, 'Who drinks it or is anointed. By default, the character'),
}) {}

/** Each of a potion's spells, in turn. */
const fromPotion = castingBy(magic, {
  aim: (working: Working) => working,
  permit: checkAim,
  throw: (working, world) => ({ casting: castOf(working, world) }),
});

export const usePotion = defineCommand({
  name: 'UsePotion',
  summary: 'Releases all that a potion or oil holds, as a move action. Anyone can.',
  presentation: {
    title: 'Use a potion',
    topic: 'Fetishes and potions',
    keywords: 'drink oil anoint',
    startsFrom: { character: { 'vessels.*.kind': ['potion', 'oil'] } },
    headlines: [
      ['The potion takes effect', 'good', { released: true }],
      ['Nothing happens', 'warn'],
    ],
    leads: ['released', 'subjects'],
  },
  role: 'player',
  body: UsePotion,
  rolls: EFFECT_ROLLS,
  result: Type.Object({ released: Type.Array(Charge), subjects: Fates }),
  decide({ character, potion: id, subjects = [character] }, world) {
    const holder = world.get(Character, character);
    const potion = held(holder, id, 'potion');
    if (potion instanceof Refusal) return potion;
    if (potion.charges.length === 0) {
      return refuse(
        'inert',
        potion.spent
          ? `${potion.name} is past its shelf life. Discard it.`
          : `${potion.name} is empty. Charge it first.`,
      ).pointingTo('ChargePotion');
    }
    const workings = potion.charges.map((charge) => ({ ...charge, caster: character, subjects }));
    const refusal = workings
      .map((each) => fromPotion.begin(each, world))
      .find((each) => each instanceof Refusal);
    if (refusal) return refusal;

    release({ holder: character, subjects }, potion, potion.charges, world);
    return {
      released: potion.charges,
      subjects: workings.flatMap((each) => fromPotion.resolve(each, world).fates),
    };
  },
});
