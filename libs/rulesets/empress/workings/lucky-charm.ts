import {
  between,
  defineCommand,
  defineTable,
  exactly,
  Field,
  field,
  invalidField,
  oneOf,
  oneRowEach,
  Optional,
  Refusal,
  refuse,
  rowWhere,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { BOOK } from '../book.js';
import { SPECIFICITIES } from '../casting/aim.js';
import { Character, ownCharacter } from '../characters/character.js';
import { readyLuck } from '../characters/throws.js';
import { endEffect } from '../effects/events.js';
import type { Working } from './working.js';

const STRONGEST_CHARM = 20;

export const CHARM_STRENGTHS = defineTable({
  id: 'lucky-charm',
  provenance: 'printed',
  source: `${BOOK}, Lucky charm`,
  row: exactly({ specificity: oneOf(SPECIFICITIES), modification: between(1, STRONGEST_CHARM) }),
  rows: [
    { specificity: 'low', modification: 1 },
    { specificity: 'medium', modification: 2 },
    { specificity: 'high', modification: 3 },
  ],
  fault: oneRowEach('specificity', SPECIFICITIES),
});

export const LUCKY_CHARM: Working = {
  takes: ['condition', 'specificity', 'duration'],
  effect: ({ targets, choices: { condition, specificity = 'low', duration } }, _bearer, { rules, now }) => ({
    charm: rowWhere(rules.table(CHARM_STRENGTHS), (row) => row.specificity === specificity).modification,
    company: targets,
    ...(condition && { note: condition }),
    ...(duration && { until: now + duration }),
  }),
};

class InvokeLuckyCharm {
  @Field(field.ref(Character)) character!: string;
  @Optional(field.whole(-STRONGEST_CHARM, STRONGEST_CHARM), 'Up or down. By default, all the way up')
  modifier?: number;
  @Optional(field.flag, 'Add it to the next throw that Leyline makes for the character') ready?: boolean;
}

export const invokeLuckyCharm = defineCommand({
  name: 'InvokeLuckyCharm',
  summary: 'Shifts one roll by a Lucky charm, which is then spent for all who shared it.',
  role: 'player',
  body: InvokeLuckyCharm,
  result: Type.Object({ modifier: Type.Integer() }),
  decide(command, world) {
    const bearer = ownCharacter(command.character, world);
    if (bearer instanceof Refusal) return bearer;
    const effect = bearer.effects.find(({ charm }) => charm !== undefined);
    if (!effect?.charm)
      return refuse('no-such-effect', `${bearer.name} has no Lucky charm. Have one cast first.`);
    const { modifier = effect.charm } = command;
    if (modifier === 0 || Math.abs(modifier) > effect.charm) {
      return invalidField(
        'modifier',
        `must be from -${effect.charm} to ${effect.charm} for this charm, and not 0`,
      );
    }
    world.commit();
    for (const id of effect.company ?? []) {
      const shared = world
        .get(Character, id)
        .effects.find(({ caster, casting }) => caster === effect.caster && casting === effect.casting);
      if (shared) endEffect(id, shared, 'used', world);
    }
    if (command.ready) readyLuck(bearer.id, modifier, world);
    return { modifier };
  },
});
