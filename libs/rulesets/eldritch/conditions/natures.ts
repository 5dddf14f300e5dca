/** How a condition stands in a character's way. */
export type Hindrance =
  /** Out of the world, so that no place works on them. */
  | 'gone'
  /** Their time stands still: no rest, and no bouts of madness. */
  | 'suspended'
  | 'helpless'
  | 'no-magic'
  /** The Judge's to command. */
  | 'unruly';

export interface Nature {
  /** It follows the character's name, as in "Baldur is lost in time". */
  readonly told: string;
  readonly hinders?: readonly Hindrance[];
  /** The spells that end it, unless it names a cure of its own. */
  readonly cures?: readonly string[];
}

const STILL: Hindrance[] = ['suspended', 'helpless'];
const WOUND_CURES = ['light', 'moderate', 'major', 'serious', 'critical'].map((of) => `cure-${of}-wounds`);

export const CONDITION_KINDS = [
  'aged',
  'asleep',
  'beset',
  'blind',
  'charmed',
  'cursed',
  'dead',
  'deaf',
  'diseased',
  'dying',
  'enchanted',
  'feebleminded',
  'geased',
  'incapacitated',
  'insane',
  'lost-in-time',
  'lycanthropic',
  'mad',
  'maimed',
  'marred-signature',
  'mutated',
  'paralyzed',
  'petrified',
  'poisoned',
  'silenced',
  'tampered',
  'torpid',
  'totem-bodied',
  'totem-marked',
  'totem-minded',
  'withered',
] as const;
export type ConditionKind = (typeof CONDITION_KINDS)[number];

export const NATURES: Readonly<Record<ConditionKind, Nature>> = {
  aged: { told: 'aged by magic' },
  asleep: { told: 'in an enchanted sleep', hinders: ['helpless'] },
  beset: { told: 'beset by foes' },
  blind: { told: 'blind', cures: ['cure-blindness'] },
  charmed: { told: 'charmed' },
  cursed: { told: 'cursed', cures: ['remove-curse'] },
  dead: { told: 'dead', hinders: ['gone', ...STILL], cures: ['restore-life-and-limb', 'resurrection'] },
  deaf: { told: 'deaf' },
  diseased: { told: 'diseased', cures: ['cure-disease'] },
  dying: { told: 'dying' },
  enchanted: { told: 'under a spell' },
  feebleminded: { told: 'feebleminded', hinders: ['no-magic'], cures: ['dispel-magic'] },
  geased: { told: 'under a geas', cures: ['remove-geas'] },
  incapacitated: { told: 'incapacitated', hinders: ['helpless'] },
  insane: { told: 'insane', hinders: ['unruly'] },
  'lost-in-time': { told: 'lost in time', hinders: ['gone', ...STILL] },
  lycanthropic: { told: 'a lycanthrope' },
  mad: { told: 'mad', hinders: ['unruly'] },
  maimed: { told: 'maimed', cures: ['restore-life-and-limb'] },
  'marred-signature': { told: 'marred in their spell signature' },
  mutated: { told: 'mutated' },
  paralyzed: { told: 'paralyzed', hinders: ['helpless'], cures: WOUND_CURES },
  petrified: { told: 'turned to stone', hinders: STILL, cures: ['stone-to-flesh'] },
  poisoned: { told: 'poisoned', cures: ['neutralize-poison'] },
  silenced: { told: 'unable to speak or gesture', hinders: ['no-magic'] },
  tampered: { told: 'marked by tampering with mortality' },
  torpid: { told: 'in torpor', hinders: STILL },
  'totem-bodied': { told: 'in an animal’s body', hinders: ['no-magic'] },
  'totem-marked': { told: 'marked with an animal’s trait' },
  'totem-minded': { told: 'an animal in body and mind', hinders: ['no-magic', 'unruly'] },
  withered: { told: 'withered in a limb' },
};
