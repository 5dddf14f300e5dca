import { field, optional, withFields, WorldOptions } from '@leyline/kernel/public';
import { STRAINS } from './sheet/character.js';

export const difficulty = field.integer(1, 100);

export class EmpressOptions extends withFields(WorldOptions, {
  strain: optional(field.word(STRAINS), 'What casting wears out in a new mystic. By default, physical'),
  cantripDc: optional(
    difficulty,
    'The Judge’s standing DC for folk magic. Without it, the Judge gives one each time',
  ),
}) {}
