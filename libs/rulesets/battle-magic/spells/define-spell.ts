import {
  defineCommand,
  defineEvent,
  Field,
  field,
  Naming,
  newAliasedId,
  Optional,
  Refusal,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { ENERGIES, HIGHEST_COMPLEXITY, HIGHEST_SPELL_LEVEL, Spell, SpellView, type Energy } from './spell.js';

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has an ordinary spell of its own.',
  Type.Pick(SpellView, ['name', 'level', 'complexity', 'turns', 'energy', 'effect']).properties,
  {
    shownTo: { everyone: ['name', 'level', 'complexity', 'turns', 'energy', 'effect'] },
    tell: ({ level, complexity }, { subject }) =>
      `${subject} became a spell of level ${level} and complexity ${complexity}.`,
  },
);

class DefineSpell extends Naming {
  @Field(field.whole(1, HIGHEST_SPELL_LEVEL), 'Also its complexity, up to 6') level!: number;
  @Optional(field.whole(0, 100_000), 'How long it lasts. By default, no time') turns?: number;
  @Optional(field.word(ENERGIES), 'Colours some corruptions. By default, ambiguous') energy?: Energy;
  @Optional(field.prose, 'What it does') effect?: string;
}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds an ordinary spell: it needs the complexity roll, but no CON and no rest.',
  role: 'judge',
  body: DefineSpell,
  result: Type.Object({ id: Type.String(), complexity: Type.Integer() }),
  decide(command, world) {
    const { name, level, turns = 0, energy = 'ambiguous', effect = '' } = command;
    const id = newAliasedId(Spell, command, world);
    if (id instanceof Refusal) return id;
    const complexity = Math.min(level, HIGHEST_COMPLEXITY);
    world.record(Spell, id, SpellDefined({ name, level, complexity, turns, energy, effect }));
    return { id, complexity };
  },
});
