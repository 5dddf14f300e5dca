import { counted, HOUR } from '@leyline/kernel/public';
import { takeEffect } from '@leyline/mechanics';
import { beginCondition, loseSpell } from '../effects/conditions.js';
import { magic, strike, takeHold } from '../magic/magic.js';
import type { Peril, Result } from './onset.js';

/** Only a lasting spell of one's own could have been ended at will. */
export function canBeUncancellable({ spell, cast }: Peril): boolean {
  return cast !== null && spell.turns !== 0;
}

const onTheField =
  (text: string): Result =>
  () => ({ text, passing: true });

/** Who else is within reach of a wild spell is for the Judge to say, by ApplySpell. */
const onTheCaster =
  (text: string): Result =>
  ({ victim: { id }, peril: { spell, daylight }, world }) => ({
    text,
    passing: true,
    sequel: () => void strike({ caster: id, spell: spell.id, subjects: [id], daylight }, world),
  });

export const BENIGN = {
  forgotten: ({ victim, peril, world }) => ({
    text: 'The spell is forgotten until sunrise',
    passing: true,
    sequel: () => loseSpell(victim.id, peril.spell.id, 'corruption', world),
  }),
  'places-exchanged': onTheField('Caster and target change places'),
  'monster-summoned': onTheField('A monster of the Judge’s choosing appears'),
  rebound: onTheCaster('The spell strikes the caster, and spares the target'),
  uncancellable: ({ peril, world }) => ({
    text: 'The spell takes hold after all, and the caster cannot end it',
    passing: true,
    sequel() {
      if (peril.cast && canBeUncancellable(peril))
        takeEffect(magic, takeHold({ ...peril.cast, dismissible: false }, world), world);
    },
  }),
  burst: onTheCaster('The spell strikes all within 60 feet, the caster too'),
  reversed: onTheField('The target gets the opposite of the spell, as the Judge sees it'),
  'doors-open': onTheField('Every door and gate within 60 feet opens, however hidden or held'),
  swoon(onset) {
    const { victim, world } = onset;
    const hours = onset.amount(1, 6);
    return {
      text: `The caster passes out for ${counted(hours, 'hour')}, unless roughly woken`,
      passing: true,
      sequel: () => beginCondition(victim.id, 'unconscious', world.now + hours * HOUR, world),
    };
  },
} satisfies Record<string, Result>;
