import {
  defineCommand,
  field,
  idOf,
  Refusal,
  refuse,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character, checkCaster, inPlay, isCaster, knows } from '../characters/character.js';
import { changeCorruption, Taint, taintOf } from '../corruption/corruption.js';
import { CORRUPTION_ROLLS, MOST_SPELLS } from '../words/rolls.js';
import { SpellLearned } from './events.js';
import { shaded } from './shade.js';
import { Spell } from './spell.js';

export function checkLearner(character: Character, spell: Spell): Refusal | undefined {
  const { name, repertoire } = character;
  if (!isCaster(character)) return checkCaster(character);
  if (knows(character, spell)) return refuse('already-known', `${name} already knows ${spell.name}.`);
  if (repertoire.length >= MOST_SPELLS) {
    return refuse(
      'repertoire-full',
      `A repertoire holds ${MOST_SPELLS} spells. Strike one from the sheet.`,
    ).pointingTo('UpdateCharacter');
  }
  return undefined;
}

export function corruptionToLearn({ shade, level }: Spell): number {
  return shade === 'black' ? level : 0;
}

export function learn(id: string, spell: Spell, world: RuleContext): Character {
  world.record(Character, id, SpellLearned({ spell: spell.id, level: spell.level }));
  return changeCorruption(
    id,
    corruptionToLearn(shaded(spell, world.rules)),
    { cause: 'learning', spell: spell.id },
    world,
  );
}

class LearnSpell extends withFields({
  character: field.ref(Character),
  spell: field.refByName(Spell),
}) {}

export const learnSpell = defineCommand({
  name: 'LearnSpell',
  summary: 'Adds a spell to a repertoire at once. Black magic corrupts by its level.',
  presentation: {
    title: 'Grant a spell',
    topic: 'Learning',
    keywords: 'learn teach give repertoire',
    headlines: [['The spell is learned', 'good']],
    leads: ['spell', 'corruption'],
  },
  role: 'judge',
  body: LearnSpell,
  rolls: CORRUPTION_ROLLS,
  result: Type.Object({ spell: idOf(Spell), ...Taint.properties }),
  decide(command, world) {
    const character = inPlay(command.character, world);
    if (character instanceof Refusal) return character;
    const spell = world.get(Spell, command.spell);
    return (
      checkLearner(character, spell) ?? { spell: spell.id, ...taintOf(learn(character.id, spell, world)) }
    );
  },
});
