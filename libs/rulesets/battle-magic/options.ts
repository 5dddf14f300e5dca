import {
  DAY,
  field,
  hinted,
  HOUR,
  TURN,
  withDefault,
  withFields,
  WorldOptions,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';

export class BattleOptions extends withFields(WorldOptions, {
  conRecoveryPerDay: withDefault(
    1,
    field.integer(0, 18),
    'House rule: the points of spent CON that return each day',
  ),
  secondsPerTurn: withDefault(
    TURN,
    hinted(field.integer(10, HOUR, 'span'), { title: 'Length of a turn' }),
    'The turn in which battle spells are timed',
  ),
  sunriseHour: withDefault(6, field.integer(0, 12), 'House rule: daylight lasts 12 hours from this hour'),
}) {}

export function turns(count: number, rules: WorldRules): number {
  return count * rules.options(BattleOptions).secondsPerTurn;
}

function sinceSunrise({ now, rules }: RuleContext): number {
  return (now + DAY - rules.options(BattleOptions).sunriseHour * HOUR) % DAY;
}

export function nextSunrise(world: RuleContext): number {
  return world.now + DAY - sinceSunrise(world);
}

export function isDaytime(world: RuleContext): boolean {
  return sinceSunrise(world) < DAY / 2;
}
