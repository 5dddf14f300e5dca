import { field, hinted, withDefault, withFields, WorldOptions } from '@leyline/kernel/public';

export class SorceryOptions extends withFields(WorldOptions, {
  overcasting: withDefault(
    false,
    field.flag,
    'House rule: casters may exceed their casting level, by the table `overcasting`',
  ),
  recoveryPercentPerHour: withDefault(
    10,
    field.integer(0, 100, 'percent'),
    'House rule: the share of full health that returns each hour',
  ),
  shakenPenalty: withDefault(
    2,
    field.integer(0, 20),
    'House rule: the penalty to skill checks after a natural 1',
  ),
  corruptedAt: withDefault(
    3,
    hinted(field.integer(1, 1000), { title: 'Sacrifices that corrupt' }),
    'House rule: how many unwilling sacrifices corrupt',
  ),
}) {}
