import { invalidField, refuse, type Refusal } from '@leyline/kernel/public';
import { workingsOf, type Character } from '../sheet/character.js';
import { ELEMENTS, type Elemental } from '../sheet/effect.js';
import { does, upkeepOf, type Energy, type Figures, type Spell } from '../spells/spell.js';

export function elementalFor(
  caster: Character,
  spell: Spell,
  asked: Elemental | undefined,
): Elemental | null | Refusal {
  if (upkeepOf(spell)?.behaves !== 'conjured')
    return asked ? invalidField('element', 'is only for a spell that conjures an elemental') : null;
  if (asked === 'djinn' || asked === 'efreet') return asked;
  const free = (asked ? [asked] : ELEMENTS).find(
    (each) => !workingsOf(caster).some(({ element }) => element === each),
  );
  return (
    free ??
    refuse(
      'elemental-exists',
      `${caster.name} already has an elemental of ${asked ?? 'each kind'}. It must be dismissed, countered or slain first.`,
    )
  );
}

export function energyOf(spell: Spell, { missile }: Character): Energy {
  if (!does(spell, 'hurl')) return spell.energy;
  return missile === 'fireball' ? 'fire' : 'lightning';
}

/** The spell's figures in this caster's hands. */
export function figuresOf(spell: Spell, { missile, level }: Character): Figures {
  return {
    ...spell.figures,
    ...(does(spell, 'detect') && { piercesUpToLevel: level }),
    ...(does(spell, 'hurl') && missile === 'lightning-bolt' && { width: 0.75, length: 6 }),
  };
}
