import {
  closedObject,
  defineCommand,
  defineTable,
  field,
  hinted,
  integerBetween,
  invalidField,
  oneOf,
  oneRowEach,
  optional,
  quantity,
  Refusal,
  refuse,
  rowWhere,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { BOOK } from '../book.js';
import { effects, readyLuck } from '../effects/effects.js';
import { freeCharacter } from '../effects/freedom.js';
import { Character } from '../sheet/character.js';
import { isOneCasting, spellsOn } from '../sheet/effect.js';
import type { DeedOf } from '../spells/deeds.js';
import { SPECIFICITIES } from './aim.js';
import { lay } from './lay.js';
import type { DeedRule } from './rule.js';

const STRONGEST_CHARM = 20;

export const CHARM_STRENGTHS = defineTable({
  id: 'lucky-charm',
  provenance: 'printed',
  source: `${BOOK}, Lucky charm`,
  row: closedObject({ specificity: oneOf(SPECIFICITIES), modification: integerBetween(1, STRONGEST_CHARM) }),
  rows: [
    { specificity: 'low', modification: 1 },
    { specificity: 'medium', modification: 2 },
    { specificity: 'high', modification: 3 },
  ],
  fault: oneRowEach('specificity', SPECIFICITIES),
});

export const CHARM: DeedRule<DeedOf<'charm'>> = {
  takes: () => ['condition', 'specificity', 'duration'],
  apply(_, { character }, worked, world) {
    const { condition, specificity = 'low', duration } = worked.choices;
    return lay(character, {}, worked, world, {
      charm: rowWhere(world.rules.table(CHARM_STRENGTHS), (row) => row.specificity === specificity)
        .modification,
      company: worked.targets,
      note: condition,
      until: duration && world.now + duration,
    });
  },
};

class InvokeLuckyCharm extends withFields({
  character: field.ref(Character),
  modifier: optional(
    field.integer(-STRONGEST_CHARM, STRONGEST_CHARM, 'modifier'),
    'Up or down. By default, all the way up',
  ),
  ready: hinted(optional(field.flag, 'Add it to the next throw that Leyline makes for the character'), {
    rare: true,
    title: 'For the next throw',
  }),
}) {}

export const invokeLuckyCharm = defineCommand({
  name: 'InvokeLuckyCharm',
  summary: 'Shifts one roll by a Lucky charm, which is then spent for all who shared it.',
  presentation: {
    title: 'Invoke a lucky charm',
    topic: 'Folk magic',
    keywords: 'luck roll bonus',
    startsFrom: { character: { 'effects.*.charm': true } },
    headlines: [['The charm is spent', 'plain']],
    leads: ['modifier'],
  },
  role: 'player',
  body: InvokeLuckyCharm,
  result: Type.Object({ modifier: quantity('modifier') }),
  decide(command, world) {
    const bearer = freeCharacter(command.character, 'will', world);
    if (bearer instanceof Refusal) return bearer;
    const effect = spellsOn(bearer).find(({ charm }) => charm !== undefined);
    if (!effect?.charm)
      return refuse('no-such-effect', `${bearer.name} has no Lucky charm. Have one cast first.`);
    const { modifier = effect.charm } = command;
    if (modifier === 0 || Math.abs(modifier) > effect.charm) {
      return invalidField(
        'modifier',
        `must be from -${effect.charm} to ${effect.charm} for this charm, and not 0`,
      );
    }
    world.beginAttempt();
    for (const id of new Set([...(effect.company ?? []), bearer.id])) {
      const shared = spellsOn(world.get(Character, id)).find(
        (each) => each.charm && isOneCasting(each, effect),
      );
      if (shared) effects.end(id, shared, { ending: 'used' }, world);
    }
    if (command.ready) readyLuck(bearer.id, modifier, effect.until, world);
    return { modifier };
  },
});
