import { field, hinted, optional, withFields, WorldOptions } from '@leyline/kernel/public';

const MEMORIAL_RULES = ['howard', 'lovecraft'] as const;

export class EldritchOptions extends withFields(WorldOptions, {
  memorialRule: optional(
    field.word(MEMORIAL_RULES),
    'Grey magic is black (howard), or all magic is (lovecraft), and repertoires are larger',
  ),
  ashleyJWilliams: hinted(
    optional(field.flag, 'One who is no ceremonialist can read a ceremony from a codex'),
    { title: 'Ashley J. Williams rule' },
  ),
  craftsmanshipOfTheAncients: optional(field.flag, 'A craft and a field of knowledge aid research throws'),
  eldritchDreams: optional(field.flag, 'Contact Other Sphere can be asked for the formula of a spell'),
}) {}
