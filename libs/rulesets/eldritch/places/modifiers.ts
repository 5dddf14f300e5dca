import { nullable, oneOf, quantity, term, type WorldRules } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import type { Place, Zone } from './place.js';
import { effectsOf, kindOf, NO_NATIVES, Power, TURNINGS } from './power.js';
import { powersIn } from './zones.js';

const PowerModifiers = Type.Object({
  kind: nullable(term()),
  ...Power.properties,
  throwBonus: quantity('modifier', { description: 'For the magic that it favours' }),
  favouredLevels: Type.Integer(),
  opposedLevels: Type.Integer(),
  healingSteps: Type.Integer(),
  turning: oneOf(TURNINGS, { description: 'Of undead, by the Lawful' }),
  turningLevels: Type.Integer(),
  combatBonus: quantity('modifier', {
    description: 'To the attacks, saves, damage and AC of undead in a sinkhole, or of an element’s creatures',
  }),
  hitPointsPerDie: Type.Integer({ description: 'For such creatures that are made or summoned here' }),
  hitDiceFactor: Type.Integer({
    description: 'Multiplies the Hit Dice of them that a spell animates or summons',
  }),
  bloodSacrifice: Type.Boolean(),
});

export const ZoneModifiers = Type.Array(PowerModifiers, { description: 'One for each power at work' });

export function modifiersIn(place: Place, zone: Zone, rules: WorldRules): Static<typeof ZoneModifiers> {
  return powersIn(place, zone).map((power) => {
    const { throwBonus, favouredLevels, opposedLevels, ...effects } = effectsOf(power, rules);
    return {
      kind: kindOf(power, rules),
      ...power,
      throwBonus,
      favouredLevels,
      opposedLevels,
      healingSteps: effects.healingSteps ?? 0,
      turning: effects.turning ?? 'normal',
      turningLevels: effects.turningLevels ?? 0,
      ...(effects.natives ?? NO_NATIVES),
      bloodSacrifice: power.source === 'chaos',
    };
  });
}
