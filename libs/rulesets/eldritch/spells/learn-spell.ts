import { defineCommand, Field, field, idOf, Refusal, refuse } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character, inPlay, isCaster, knows, MOST_SPELLS } from '../characters/character.js';
import { changeCorruption, Taint, taintOf } from '../corruption/corruption.js';
import { WEAKNESS_DIE } from '../corruption/weaknesses.js';
import { SpellLearned } from './events.js';
import { Spell } from './spell.js';

class LearnSpell {
  @Field(field.ref(Character)) character!: string;
  @Field(field.refByName(Spell)) spell!: string;
}

export const learnSpell = defineCommand({
  name: 'LearnSpell',
  summary: 'Adds a spell to a repertoire at once. Black magic corrupts by its level.',
  role: 'judge',
  body: LearnSpell,
  rolls: { weakness: WEAKNESS_DIE },
  result: Type.Object({ spell: idOf(Spell), ...Taint.properties }),
  decide(command, world) {
    const character = inPlay(command.character, world);
    if (character instanceof Refusal) return character;
    const { id, name, repertoire } = character;
    const spell = world.get(Spell, command.spell);
    if (!isCaster(character)) {
      return refuse('not-a-caster', `${name} works no magic. Change their kind with UpdateCharacter first.`);
    }
    if (knows(character, spell)) return refuse('already-known', `${name} already knows ${spell.name}.`);
    if (repertoire.length >= MOST_SPELLS) {
      return refuse(
        'repertoire-full',
        `A repertoire holds ${MOST_SPELLS} spells. Drop one with UpdateCharacter.`,
      );
    }

    world.record(Character, id, SpellLearned({ spell: spell.id, level: spell.level }));
    const points = spell.shade === 'black' ? spell.level : 0;
    const learner = changeCorruption(id, points, { cause: 'learning', spell: spell.id }, world);
    return { spell: spell.id, ...taintOf(learner) };
  },
});
