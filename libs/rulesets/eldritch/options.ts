import { field, Optional, WorldOptions } from '@leyline/kernel';

const MEMORIAL_RULES = ['howard', 'lovecraft'] as const;

export class EldritchOptions extends WorldOptions {
  @Optional(
    field.word(MEMORIAL_RULES),
    'Grey magic is black (howard), or all magic is (lovecraft), and repertoires are larger',
  )
  memorialRule?: (typeof MEMORIAL_RULES)[number];

  @Optional(field.flag, 'One who is no ceremonialist can read a ceremony from a codex')
  ashleyJWilliams?: boolean;

  @Optional(field.flag, 'A craft and a field of knowledge aid research throws')
  craftsmanshipOfTheAncients?: boolean;

  @Optional(field.flag, 'Contact Other Sphere can be asked for the formula of a spell')
  eldritchDreams?: boolean;
}
