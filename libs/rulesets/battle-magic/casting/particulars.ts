import { invalidField, refuse, type Refusal } from '@leyline/kernel';
import type { Character } from '../characters/character.js';
import { ELEMENTS, type Elemental } from '../effects/effect.js';
import { CONJURATION, DETECTION, MISSILES } from '../spells/battle-spells.js';
import type { Energy, Figures, Spell } from '../spells/spell.js';

export function elementalFor(
  { name, effects }: Character,
  spell: Spell,
  asked: Elemental | undefined,
): Elemental | null | Refusal {
  if (spell.id !== CONJURATION)
    return asked ? invalidField('element', 'is only for Conjuration of an Elemental') : null;
  if (asked === 'djinn' || asked === 'efreet') return asked;
  const free = (asked ? [asked] : ELEMENTS).find((each) => !effects.some(({ element }) => element === each));
  return (
    free ??
    refuse(
      'elemental-exists',
      `${name} already has an elemental of ${asked ?? 'each kind'}. It must be dismissed, countered or slain first.`,
    )
  );
}

export function checkTargets({ name, figures }: Spell, targets = 0): Refusal | undefined {
  const { mostFigures = Infinity } = figures;
  return targets > mostFigures
    ? refuse('too-many-figures', `${name} affects up to ${mostFigures} figures. Choose fewer.`)
    : undefined;
}

export function energyOf(spell: Spell, { missile }: Character): Energy {
  if (spell.id !== MISSILES) return spell.energy;
  return missile === 'fireball' ? 'fire' : 'lightning';
}

/** The spell's figures in this caster's hands. */
export function figuresOf({ id, figures }: Spell, { missile, level }: Character): Figures {
  if (id === DETECTION) return { piercesUpToLevel: level };
  return id === MISSILES && missile === 'lightning-bolt' ? { ...figures, width: 0.75, length: 6 } : figures;
}
