import {
  defineCommand,
  field,
  hinted,
  invalidField,
  optional,
  Refusal,
  refuse,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character, inPlay } from '../characters/character.js';
import type { Effect } from '../characters/effect.js';
import { CONDITION_KINDS } from '../words/conditions.js';
import { MISHAP_ROLLS } from '../words/rolls.js';
import { A_SPELL } from '../words/spell-names.js';
import { isCuredBy, isPastCure } from './cures.js';
import { effects } from './effects.js';
import { ConditionView, conditionView } from './view.js';

class CureCondition extends withFields({
  character: field.ref(Character),
  reason: field.prose,
  condition: hinted(optional(field.integer(1, Number.MAX_SAFE_INTEGER), 'One of those on the sheet'), {
    suggests: { from: 'character', list: 'conditions', key: 'id', label: ['kind', 'spell'] },
  }),
  kind: optional(field.word(CONDITION_KINDS), 'All of this kind'),
  spell: hinted(
    optional(field.openWord(), 'All that this spell cures, such as remove curse or wish'),
    A_SPELL,
  ),
  casterLevel: optional(field.integer(1, 100), 'Of whoever casts that spell; by default, 1'),
}) {}

function isMeant(held: Effect, { condition, kind, spell, casterLevel = 1 }: CureCondition): boolean {
  return (
    (condition === undefined || held.number === condition) &&
    (kind === undefined || held.condition === kind) &&
    (spell === undefined || isCuredBy(held, spell, casterLevel))
  );
}

export const cureCondition = defineCommand({
  name: 'CureCondition',
  summary:
    'Ends conditions, death among them. Give `condition`, `kind` or `spell`; together, they narrow it.',
  presentation: {
    title: 'Cure a condition',
    topic: 'Health',
    keywords: 'heal raise dead revive resurrect remove curse',
    startsFrom: { character: { conditions: true } },
    ends: { list: 'conditions', fills: { condition: 'id' } },
    headlines: [
      ['Cured', 'good', { cured: true }],
      ['Nothing is cured', 'warn'],
    ],
    leads: ['cured'],
  },
  role: 'judge',
  body: CureCondition,
  rolls: MISHAP_ROLLS,
  result: Type.Object({ cured: Type.Array(ConditionView) }),
  decide(command, world) {
    if ((command.condition ?? command.kind ?? command.spell) === undefined) {
      return invalidField('condition', 'or `kind` or `spell` is required');
    }
    const character = inPlay(command.character, world);
    if (character instanceof Refusal) return character;
    const { id, name } = character;
    const cured = effects
      .borneBy(id, world)
      .filter(
        (held) => isMeant(held, command) && !(command.spell && isPastCure(id, held, command.spell, world)),
      );
    if (cured.length === 0) {
      return refuse(
        'nothing-to-cure',
        `${name} has no such condition. The sheet lists each, with what cures it.`,
      );
    }
    for (const each of cured) effects.end(id, each, { ending: 'cured', reason: command.reason }, world);
    return { cured: cured.map((each) => conditionView(each, world.rules)) };
  },
});
