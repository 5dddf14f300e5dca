import {
  defineCommand,
  Field,
  field,
  IdResult,
  Naming,
  newAliasedId,
  Optional,
  Refusal,
} from '@leyline/kernel';
import { ABILITIES, type Ability } from '../characters/abilities.js';
import { SpellDefined } from './aggregate.js';
import { dice, IMMEDIATE, ONE_INDIVIDUAL, TOUCH } from './list/entry.js';
import { termsOf } from './list/index.js';
import { TIME_UNITS, type Measure, type Scale } from './measure.js';
import { AIMS, HIGHEST_SPELL_LEVEL, Spell } from './spell.js';

class Scaling {
  @Optional(field.word(['power', 'level']), 'What it is multiplied by') per?: Scale;
}

class GivenMeasure extends Scaling {
  @Field(field.name, 'Such as "feet" or "individuals"; or a word alone, such as "touch"') unit!: string;
  @Optional(field.whole(1, 100_000)) amount?: number;
}

class GivenDuration extends Scaling {
  @Field(field.word([...Object.keys(TIME_UNITS), 'immediate', 'indefinite', 'until ended'])) unit!: string;
  @Optional(field.whole(1, 100_000), 'For a unit of time. By default, 1') amount?: number;
}

class GivenDice extends Scaling {
  @Field(field.whole(1, 100)) count!: number;
  @Field(field.whole(2, 100)) sides!: number;
}

class DefineSpell extends Naming {
  @Field(field.whole(1, HIGHEST_SPELL_LEVEL)) level!: number;
  @Optional(field.whole(1, 100), 'By default, four times the level') defaultPrice?: number;
  @Optional(field.prose) summary?: string;
  @Optional(field.nested(GivenMeasure), 'By default, touch') range?: GivenMeasure;
  @Optional(field.nested(GivenDuration), 'By default, immediate') duration?: GivenDuration;
  @Optional(field.nested(GivenMeasure), 'By default, one individual') area?: GivenMeasure;
  @Optional(field.word(ABILITIES)) save?: Ability;
  @Optional(field.word(AIMS), 'By default, a foe if it has a save or damage, and else anyone')
  aim?: Spell['aim'];
  @Optional(field.nested(GivenDice), 'Dealt to each target that does not save') damage?: GivenDice;
}

function measure({ unit, amount, per }: Measure, counts = per !== undefined): Measure {
  return amount === undefined && !counts ? { unit } : { unit, amount: amount ?? 1, ...(per && { per }) };
}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell of this world’s own, for magicians to learn or invent.',
  role: 'judge',
  body: DefineSpell,
  result: IdResult,
  decide(command, world) {
    const { name, level, defaultPrice, summary = '', range, duration, area, save, damage } = command;
    const id = newAliasedId(Spell, command, world);
    if (id instanceof Refusal) return id;
    const entry = {
      name,
      defaultPrice,
      summary,
      range: range ? measure(range) : TOUCH,
      duration: duration ? measure(duration, duration.unit in TIME_UNITS) : IMMEDIATE,
      area: area ? measure(area) : ONE_INDIVIDUAL,
      save,
      aim: command.aim ?? (save || damage ? 'foe' : 'anyone'),
      rolled: damage && { damage: dice(damage.count, damage.sides, damage.per) },
    };
    world.record(Spell, id, SpellDefined({ terms: termsOf(entry, level) }));
    return { id };
  },
});
