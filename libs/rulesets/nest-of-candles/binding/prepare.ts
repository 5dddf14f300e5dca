import {
  defineCommand,
  field,
  hinted,
  invalidField,
  nullable,
  optional,
  quantity,
  rare,
  refuse,
  required,
  withFields,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { gold, withSynonyms } from '../fields.js';
import { Character } from '../sheet/character.js';
import { EMPTY_VESSEL } from '../sheet/vessels.js';
import { preparation } from './tables.js';
import { ItemGained, VesselPrepared } from './vessel-events.js';
import { checkNotInAct, checkRoomForItem, findItem, vesselOf } from './vessel.js';

const MOST_SPENT = 1_000_000_000;
const ITEM_KINDS = [
  'weapon',
  'armor',
  'shield',
  'ring',
  'rod',
  'staff',
  'wand',
  'wondrous',
  'potion',
  'scroll',
];

export const Readiness = Type.Object({
  spent: quantity('gp', { description: 'In gp, in all' }),
  bonus: nullable(quantity('modifier'), { description: 'At the present level. Null below the least cost' }),
  shortfall: quantity('gp', { description: 'The gp still needed to reach the least cost' }),
});

class PrepareSelf extends withFields({
  character: field.actor,
  spent: hinted(required(gold, 'In gp, added to what was spent before'), { unit: 'gp' }),
  purpose: optional(field.name, 'The theme that it is meant for'),
  material: optional(field.name, 'A raw material that suits the purpose'),
}) {}

function prepare(
  command: PrepareSelf,
  item: string | null,
  world: RuleContext,
): Static<typeof Readiness> | Refusal {
  const character = world.get(Character, command.character);
  const before = vesselOf(character, item);
  const { spent: added, purpose = before.purpose, material = before.material } = command;
  if ((command.purpose === undefined) !== (command.material === undefined)) {
    return invalidField(
      'material',
      'and purpose must be given together: a purpose needs a raw material to suit it',
    );
  }
  const spent = before.spent + added;
  if (spent > MOST_SPENT) return invalidField('spent', `must not bring the total past ${MOST_SPENT} gp`);
  const refusal = checkNotInAct(character, item);
  if (refusal) return refusal;
  world.record(Character, character.id, VesselPrepared({ item, added, spent, purpose, material }));
  return { spent, ...preparation(spent, character.level, world.rules) };
}

export const prepareSelf = defineCommand({
  name: 'PrepareSelf',
  summary: 'Spends money on readying oneself to be imbued with an ability.',
  presentation: {
    title: 'Prepare oneself',
    topic: 'Binding',
    keywords: 'imbue spend gold',
    headlines: [
      ['More must be spent', 'warn', { shortfall: true }],
      ['Ready to be imbued', 'good'],
    ],
    leads: ['spent', 'shortfall', 'bonus'],
  },
  role: 'player',
  body: PrepareSelf,
  result: Readiness,
  decide: (command, world) => prepare(command, null, world),
});

class PrepareItem extends withFields(PrepareSelf, {
  item: hinted(required(field.name, 'Its name. A new name makes a new item'), {
    suggests: { from: 'character', list: 'items', key: 'name' },
  }),
  kind: optional(withSynonyms(field.word(ITEM_KINDS), { armour: 'armor', 'wondrous-item': 'wondrous' })),
  requiresFeat: rare(
    optional(field.openWord(), 'For a new item, the feat that its binder must have to use it'),
  ),
}) {}

export const prepareItem = defineCommand({
  name: 'PrepareItem',
  summary:
    'Spends money on readying an item for a binding act. Anyone may, and may then give it to the binder.',
  presentation: {
    title: 'Prepare an item',
    topic: 'Binding',
    keywords: 'craft spend gold',
    use: 'often',
    headlines: [
      ['More must be spent', 'warn', { shortfall: true }],
      ['The item is ready', 'good'],
    ],
    leads: ['spent', 'shortfall', 'bonus'],
  },
  role: 'player',
  body: PrepareItem,
  result: Readiness,
  decide(command, world) {
    const { item: name, kind, requiresFeat = null } = command;
    const character = world.get(Character, command.character);
    if (kind === 'potion' || kind === 'scroll') {
      return refuse('not-bindable', `A ${kind} is made by its own feat, and not by a binding act.`);
    }
    const held = findItem(character, name);
    if (held && requiresFeat !== null && requiresFeat !== held.requiresFeat) {
      return invalidField('requiresFeat', 'cannot change once the item exists');
    }
    if (held) return prepare(command, held.name, world);
    const refusal = checkRoomForItem(character);
    if (refusal) return refusal;
    world.record(
      Character,
      character.id,
      ItemGained({ item: { name, requiresFeat, ...EMPTY_VESSEL }, from: null }),
    );
    return prepare(command, name, world);
  },
});
