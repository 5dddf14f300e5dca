import {
  abandonActivity,
  defineCommand,
  field,
  hinted,
  idOf,
  Refusal,
  refuse,
  required,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { freeCharacter } from '../effects/freedom.js';
import { Character, ownCharacter } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { FocusBroken, FocusMoved } from './events.js';
import { focusNamed } from './possession.js';

class BreakFocus extends withFields({
  character: field.ref(Character),
  focus: hinted(field.name, { suggests: { from: 'character', list: 'foci', key: 'name' } }),
}) {}

export const breakFocus = defineCommand({
  name: 'BreakFocus',
  summary: 'Breaks a focus. Its spells escape harmlessly, and its capacity is free to be carved anew.',
  presentation: {
    title: 'Break a focus',
    topic: 'Foci',
    keywords: 'destroy',
    use: 'seldom',
    grave: true,
    startsFrom: { character: { foci: true } },
    headlines: [['The focus is broken', 'plain']],
    leads: ['spells'],
  },
  role: 'player',
  body: BreakFocus,
  result: Type.Object({ capacity: Type.Integer({ description: 'Freed' }), spells: Type.Array(idOf(Spell)) }),
  decide({ character, focus: name }, world) {
    const sorcerer = freeCharacter(character, 'action', world);
    const focus = sorcerer instanceof Refusal ? sorcerer : focusNamed(sorcerer, name);
    if (focus instanceof Refusal) return focus;
    if (focus.pausedAt === null) abandonActivity(character, world);
    const spells = focus.spells.map(({ spell }) => spell);
    world.record(Character, character, FocusBroken({ focus: focus.name, spells }));
    return { capacity: focus.capacity, spells };
  },
});

class SetFocusContact extends withFields(BreakFocus, {
  inContact: hinted(required(field.flag, 'The sorcerer is touching it'), { title: 'In hand' }),
}) {}

export const setFocusContact = defineCommand({
  name: 'SetFocusContact',
  summary: 'Says that a focus was taken away or recovered. Out of touch, it neither stores nor releases.',
  presentation: {
    title: 'Take or return a focus',
    topic: 'Foci',
    keywords: 'disarm steal recover touch',
    use: 'seldom',
    startsFrom: { character: { foci: true } },
    headlines: [
      ['The focus is in hand', 'good', { inContact: true }],
      ['The focus is out of reach', 'warn'],
    ],
  },
  role: 'judge',
  body: SetFocusContact,
  result: Type.Object({ inContact: Type.Boolean() }),
  decide({ character, focus: name, inContact }, world) {
    const sorcerer = ownCharacter(character, world);
    const focus = sorcerer instanceof Refusal ? sorcerer : focusNamed(sorcerer, name);
    if (focus instanceof Refusal) return focus;
    if (focus.pausedAt === null && !inContact) {
      return refuse('busy', 'That focus is being carved. Interrupt the work first.').pointingTo(
        'InterruptActivity',
      );
    }
    if (focus.inContact !== inContact)
      world.record(Character, character, FocusMoved({ focus: focus.name, inContact }));
    return { inContact };
  },
});
