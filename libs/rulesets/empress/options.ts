import { field, Optional, WorldOptions } from '@leyline/kernel';
import { STRAINS, type Strain } from './sheet/character.js';

export const difficulty = field.integer(1, 100);

export class EmpressOptions extends WorldOptions {
  @Optional(field.word(STRAINS), 'What casting wears out in a new mystic. By default, physical')
  strain?: Strain;

  @Optional(difficulty, 'The Judge’s standing DC for folk magic. Without it, the Judge gives one each time')
  cantripDc?: number;
}
