import {
  defineCommand,
  Field,
  field,
  idOf,
  isJudge,
  Optional,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character, ownCharacter } from '../characters/character.js';
import { Spell } from '../spells/spell.js';
import { AFTERMATH_DICE, closeEffect } from './aftermath.js';
import { endsEarly, type Effect } from './effect.js';

class EndEffect {
  @Field(field.ref(Character), 'Who bears it') character!: string;
  @Field(field.refByName(Spell)) spell!: string;
  @Optional(field.whole(1, Number.MAX_SAFE_INTEGER), 'Which, if there are several. By default, the oldest')
  number?: number;
}

function mayEnd(effect: Effect, bearer: Character, { caller }: Scene): boolean {
  if (isJudge(caller) || effect.spell === 'invisibility') return true;
  return effect.caster === bearer.id && !effect.lasting && !effect.caught && endsEarly(effect);
}

export const endEffectCommand = defineCommand({
  name: 'EndEffect',
  summary:
    'Ends a spell early: empties a Hidden pocket, breaks Invisibility, wakes a sleeper, or frees a victim.',
  role: 'player',
  body: EndEffect,
  rolls: AFTERMATH_DICE,
  result: Type.Object({ spell: idOf(Spell), number: Type.Integer(), note: Type.Optional(Type.String()) }),
  decide(command, world) {
    const bearer = ownCharacter(command.character, world);
    if (bearer instanceof Refusal) return bearer;
    const { name } = world.get(Spell, command.spell);
    const effect = bearer.effects.find(
      ({ spell, number }) => spell === command.spell && number === (command.number ?? number),
    );
    if (!effect)
      return refuse('no-such-effect', `${bearer.name} bears no such ${name}. See \`effects\` on the sheet.`);
    if (!mayEnd(effect, bearer, world)) return refuse('forbidden', `Only a Judge may end this ${name}.`);
    closeEffect(bearer.id, effect, 'ended', world);
    const { spell, number, note } = effect;
    return { spell, number, ...(note && { note }) };
  },
});
