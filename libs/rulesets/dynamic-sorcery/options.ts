import { field, Optional, WorldOptions } from '@leyline/kernel';

export class SorceryOptions extends WorldOptions {
  @Optional(field.flag, 'House rule: casters may exceed their casting level, by the table `overcasting`')
  overcasting = false;

  @Optional(
    field.integer(0, 100),
    'House rule: the share of full health that returns each hour. By default, 10',
  )
  recoveryPercentPerHour = 10;

  @Optional(field.integer(0, 20), 'House rule: the penalty to skill checks after a natural 1. By default, 2')
  shakenPenalty = 2;

  @Optional(field.integer(1, 1000), 'House rule: how many unwilling sacrifices corrupt. By default, 3')
  corruptedAt = 3;
}
