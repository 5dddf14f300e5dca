import { counted, quote, Refusal, refuse, sameName } from '@leyline/kernel/public';
import type { Character } from '../sheet/character.js';
import { roomIn, type Focus } from '../sheet/focus.js';
import type { Spell } from '../spells/spell.js';

export function checkSorcerer({ name, tradition }: Character): Refusal | undefined {
  if (tradition === 'sorcerer') return undefined;
  return refuse(
    'not-a-sorcerer',
    `${name} is no sorcerer, and this is sorcery. The Judge can change their tradition.`,
  ).pointingTo('UpdateCharacter');
}

export function focusNamed({ name, foci }: Character, focus: string): Focus | Refusal {
  return (
    foci.find((each) => sameName(each.name, focus)) ??
    refuse(
      'no-such-focus',
      `${name} has no focus ${quote(focus)}. See the foci on the sheet, or craft one.`,
    ).pointingTo('CraftFocus')
  );
}

export function focusInHand(sorcerer: Character, name: string): Focus | Refusal {
  const focus = checkSorcerer(sorcerer) ?? focusNamed(sorcerer, name);
  if (focus instanceof Refusal || focus.inContact) return focus;
  return refuse(
    'out-of-contact',
    `${sorcerer.name} is not touching ${quote(focus.name)}. Take it up once they are.`,
  ).pointingTo('SetFocusContact');
}

export function focusWithRoom(sorcerer: Character, name: string, spell: Spell): Focus | Refusal {
  const focus = focusInHand(sorcerer, name);
  if (focus instanceof Refusal || roomIn(focus) >= spell.level) return focus;
  return refuse(
    'focus-full',
    `${quote(focus.name)} has room for ${counted(roomIn(focus), 'spell level')}, and ${spell.name} takes ${spell.level}. Release a spell, or use another focus.`,
  );
}
