import { defineCommand, Field, field, Refusal, refuse } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { checkAble } from '../health/conditions.js';
import { held, release } from '../vessels/holding.js';
import { Charge } from '../vessels/vessel.js';

class UsePotion {
  @Field(field.actor) character!: string;
  @Field(field.id, 'A potion or oil') potion!: string;
}

export const usePotion = defineCommand({
  name: 'UsePotion',
  summary: 'Releases all that a potion or oil holds, as a move action. Anyone can.',
  role: 'player',
  body: UsePotion,
  result: Type.Object({ released: Type.Array(Charge) }),
  decide({ character, potion: id }, world) {
    const holder = world.get(Character, character);
    const potion = checkAble(holder) ?? held(holder, id, 'potion');
    if (potion instanceof Refusal) return potion;
    if (potion.charges.length === 0) {
      return refuse(
        'inert',
        potion.spent
          ? `${id} is past its shelf life. Discard it.`
          : `${id} is empty. Send ChargePotion first.`,
      );
    }
    release(character, potion, potion.charges, world);
    return { released: potion.charges };
  },
});
