import { defineCommand, idOf, Refusal, refuse } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import {
  castOf,
  checkTargets,
  decidedBy,
  Outcome,
  SPELL_DICE,
  SpellBody,
  workingOf,
} from '../casting/casting.js';
import { BySpellLevel } from '../sheet/arcana.js';
import { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { aimedAt } from '../spells/targets.js';
import { arcanistLevel, checkCharisma, silentSpells, WITH_BOOK } from './arcana.js';
import { SpellCast } from './events.js';
import { slotsLeft } from './slots.js';

/** The level of a spell whose page works. */
function readable(arcanist: Character, { id, name, levels }: Spell): number | Refusal {
  const known = arcanist.spells.find(({ spell }) => spell === id);
  if (!known)
    return refuse('spell-unknown', `${arcanist.name} does not know ${name}. Learn it first.`).pointingTo(
      'LearnSpell',
    );
  if (silentSpells(arcanist).includes(known)) {
    return refuse(
      'page-silent',
      `The pages of ${name} do not work until ${arcanist.name} regains lost Charisma.`,
    );
  }
  // The Judge may have corrected it since its pages were written.
  const level = levels.arcanist ?? known.level;
  return checkCharisma(arcanist, name, level) ?? level;
}

function checkMood({ name, study, mood }: Character, spell: Spell): Refusal | undefined {
  if (!study)
    return refuse(
      'not-studied',
      `${name} has not studied since the last rest. Study the spellbook first.`,
    ).pointingTo('StudySpellbook');
  const needed = study.moods.find((each) => each.spell === spell.id)?.mood ?? study.mood;
  if (mood === needed) return undefined;
  return refuse(
    'wrong-mood',
    `${name} must be ${needed} again to attempt ${spell.name}. Set the mood once that is so.`,
  ).pointingTo('SetMood');
}

function checkSlot({ name }: Character, slot: number, spellLevel: number): Refusal | undefined {
  if (slot >= 0) return undefined;
  return refuse(
    'no-slots-left',
    `${name} has no slot of level ${spellLevel} or higher. Rest, and study on a new day.`,
  );
}

export const castSpell = defineCommand({
  name: 'CastSpell',
  summary: 'Casts an arcanist’s spell, with the lowest free slot that can hold it.',
  presentation: {
    title: 'Cast a spell',
    topic: 'Casting',
    keywords: 'magic slot arcanist',
    use: 'often',
    startsFrom: { character: { arcanist: true }, spell: {} },
    headlines: [['The spell is cast', 'good']],
    leads: ['spell', 'subjects', 'slotsLeft'],
  },
  role: 'player',
  body: SpellBody,
  needs: WITH_BOOK,
  rolls: SPELL_DICE,
  result: Type.Object({
    spell: idOf(Spell),
    slot: Type.Integer(),
    casterLevel: Type.Integer(),
    saveDc: Type.Integer(),
    slotsLeft: BySpellLevel,
    ...Outcome.properties,
  }),
  decide: decidedBy({
    aim(command: SpellBody, world) {
      const arcanist = world.get(Character, command.character);
      const spell = world.get(Spell, command.spell);
      const spellLevel = readable(arcanist, spell);
      if (spellLevel instanceof Refusal) return spellLevel;
      const slot = slotsLeft(arcanist, world.rules).findIndex((left, each) => each >= spellLevel && left > 0);
      return {
        ...workingOf(command, { spellLevel, casterLevel: arcanistLevel(arcanist), ability: 'cha' }, world),
        slot,
      };
    },
    permit(plan, world) {
      const arcanist = world.get(Character, plan.caster);
      return (
        checkMood(arcanist, plan.spell) ??
        checkSlot(arcanist, plan.slot, plan.spellLevel) ??
        checkTargets(plan, world)
      );
    },
    throw({ slot, ...working }, world) {
      const casting = castOf(working, world);
      const { casterLevel, saveDc } = working.potency;
      const cast = { spell: working.spell.id, slot, casterLevel, saveDc };
      const arcanist = world.record(
        Character,
        working.caster,
        SpellCast({ ...cast, ...aimedAt(working.targets) }),
      );
      return { casting, reply: { ...cast, slotsLeft: slotsLeft(arcanist, world.rules) } };
    },
  }),
});
