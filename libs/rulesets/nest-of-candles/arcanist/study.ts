import {
  defineCommand,
  field,
  invalidField,
  MINUTE,
  optional,
  quantity,
  rare,
  refuse,
  required,
  term,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { defineDowntime } from '../binding/downtime.js';
import { BySpellLevel, Study } from '../sheet/arcana.js';
import { Character, MOST_SPELLS } from '../sheet/character.js';
import { spellName } from '../spells/catalogue.js';
import { Spell } from '../spells/spell.js';
import { AS_ARCANIST, knows, WITH_BOOK } from './arcana.js';
import { MoodChanged, SpellbookStudied } from './events.js';
import { slotsLeft } from './slots.js';

const STUDY = 30 * MINUTE;

class SpellMood extends withFields({
  spell: spellName,
  mood: field.openWord(),
}) {}

class InMood extends withFields({
  character: field.actor,
  mood: required(field.openWord(), 'Such as placid or angry'),
}) {}

class StudySpellbook extends withFields(InMood, {
  moods: rare(
    optional(field.listOf(field.nested(SpellMood), MOST_SPELLS), 'Spells that are to need another mood'),
  ),
}) {}

export const studySpellbook = defineDowntime({
  name: 'StudySpellbook',
  summary: 'Studies for 30 minutes after a rest. The day’s spells can be cast only in the mood of the study.',
  presentation: {
    title: 'Study the spellbook',
    topic: 'Arcanists',
    keywords: 'prepare memorize mood slots',
    use: 'often',
    startsFrom: { character: { arcanist: true } },
    headlines: [['The day’s spells are ready', 'good']],
    leads: ['slotsLeft'],
  },
  role: 'player',
  body: StudySpellbook,
  doing: 'studying the spellbook',
  needs: WITH_BOOK,
  plan: Type.Object({ character: Type.String(), mood: Study.properties.mood, moods: Study.properties.moods }),
  result: Type.Object({
    outcome: Type.Literal('success'),
    slotsLeft: BySpellLevel,
    duration: quantity('span'),
  }),

  begin({ character, mood, moods = [] }, world) {
    if (new Set(moods.map(({ spell }) => spell)).size < moods.length) {
      return invalidField('moods', 'must name no spell twice');
    }
    const arcanist = world.get(Character, character);
    if (!arcanist.rested)
      return refuse('not-rested', `${arcanist.name} has studied since the last rest. Rest first.`).pointingTo(
        'Rest',
      );
    const unknown = moods.find(({ spell }) => !knows(arcanist, spell));
    if (unknown) {
      return refuse(
        'spell-unknown',
        `${arcanist.name} does not know ${world.get(Spell, unknown.spell).name}. Leave it out.`,
      );
    }
    const plan = { character, mood, moods: moods.map((each) => ({ spell: each.spell, mood: each.mood })) };
    return { participants: [character], duration: STUDY, plan };
  },

  resolve({ character, mood, moods }, world) {
    // Spells come by the day, so a second rest and study before midnight brings none back.
    const study = { mood, moods, slotsSpent: world.get(Character, character).today.slots };
    const arcanist = world.record(Character, character, SpellbookStudied({ study }));
    return { outcome: 'success' as const, slotsLeft: slotsLeft(arcanist, world.rules), duration: STUDY };
  },
});

export const setMood = defineCommand({
  name: 'SetMood',
  summary: 'Says what mood an arcanist has fallen into, or regained.',
  presentation: {
    title: 'Change mood',
    topic: 'Arcanists',
    keywords: 'emotion',
    startsFrom: { character: { arcanist: true } },
    headlines: [['The mood has changed', 'plain']],
    leads: ['mood'],
  },
  role: 'player',
  body: InMood,
  needs: AS_ARCANIST,
  result: Type.Object({ mood: term() }),
  decide({ character: id, mood }, world) {
    if (world.get(Character, id).mood !== mood) world.record(Character, id, MoodChanged({ mood }));
    return { mood };
  },
});
