import {
  counted,
  defineCommand,
  defineEvent,
  field,
  listed,
  on,
  optional,
  rare,
  required,
  sameName,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';

const HANDS = 2;

const Readying = Type.Object({
  inHand: Type.Array(Type.String()),
  moveActions: Type.Integer({ description: 'Beyond the regular move, if there is one' }),
  freeActions: Type.Integer(),
});

const GearReadied = defineEvent(
  'GearReadied',
  'The character drew, sheathed or swapped gear.',
  Readying.properties,
  {
    shownTo: { owner: ['inHand', 'moveActions', 'freeActions'] },
    tell: ({ inHand, moveActions }, { subject }) =>
      `${subject} ${inHand.length > 0 ? `readied ${listed(inHand)}` : 'put everything away'}, for ${counted(moveActions, 'move action')}.`,
  },
);

export const gearReducers = [
  on(GearReadied, (character: Character, { inHand }) => ({ ...character, inHand })),
];

/** Putting one thing away and drawing another is a single action. */
function actionsToChange(before: readonly string[], after: readonly string[]): number {
  const stowed = [...before];
  let drawn = 0;
  for (const wanted of after) {
    const held = stowed.findIndex((each) => sameName(each, wanted));
    if (held < 0) drawn++;
    else stowed.splice(held, 1);
  }
  return Math.max(drawn, stowed.length);
}

class ReadyGear extends withFields({
  character: field.actor,
  inHand: required(field.listOf(field.name, HANDS), 'The weapons and shield to hold afterwards'),
  moving: rare(optional(field.flag, 'During a regular move, which makes one action free')),
}) {}

export const readyGear = defineCommand({
  name: 'ReadyGear',
  summary: 'Draws, sheathes or swaps weapons and a shield, and reports the cost in actions.',
  presentation: {
    topic: 'Items',
    keywords: 'draw sheathe swap weapon shield',
    use: 'seldom',
    headlines: [['The gear is in hand', 'plain']],
    leads: ['inHand', 'moveActions'],
  },
  role: 'player',
  body: ReadyGear,
  result: Readying,
  decide({ character: id, inHand, moving = false }, world) {
    const actions = actionsToChange(world.get(Character, id).inHand, inHand);
    const freeActions = moving ? Math.min(1, actions) : 0;
    const readying = { inHand, moveActions: actions - freeActions, freeActions };
    if (actions > 0) world.record(Character, id, GearReadied(readying));
    return readying;
  },
});
