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
  /** To have it twice is no worse than to have it once. */
  readonly once?: true;
}

const STILL: Hindrance[] = ['suspended', 'helpless'];
export const WOUND_CURES = ['light', 'moderate', 'major', 'serious', 'critical'].map(
  (of) => `cure-${of}-wounds`,
);

export const CONDITION_KINDS = [
  'aged',
  'arguing',
  'asleep',
  'atoning',
  'beset',
  'blind',
  'body-swapped',
  'charmed',
  'commanded',
  'cursed',
  'dead',
  'deaf',
  'death-defying',
  'despairing',
  'diseased',
  'doubting',
  'dying',
  'enchanted',
  'feebleminded',
  'forgetful',
  'frightened',
  'geased',
  'hypnotized',
  'in-pain',
  'incapacitated',
  'infuriated',
  'insane',
  'inspired',
  'invigorated',
  'lost-in-time',
  'lycanthropic',
  'mad',
  'maimed',
  'marred-signature',
  'mesmerized',
  'mutated',
  'nauseated',
  'paralyzed',
  'petrified',
  'poisoned',
  'protected',
  'silenced',
  'soul-eater',
  'spiritwalking',
  'stunned',
  'tampered',
  'tempted',
  'torpid',
  'totem-bodied',
  'totem-marked',
  'totem-minded',
  'transformed',
  'withered',
] as const;
export type ConditionKind = (typeof CONDITION_KINDS)[number];

export const NATURES: Readonly<Record<ConditionKind, Nature>> = {
  aged: { told: 'aged by magic' },
  arguing: { told: 'lost in a quarrel' },
  asleep: { told: 'in an enchanted sleep', hinders: ['helpless'] },
  atoning: { told: 'atoning' },
  beset: { told: 'beset by foes' },
  blind: { told: 'blind', cures: ['cure-blindness'], once: true },
  'body-swapped': { told: 'in another’s body' },
  charmed: { told: 'charmed' },
  commanded: { told: 'under a voice of command' },
  cursed: { told: 'cursed', cures: ['remove-curse'] },
  dead: { told: 'dead', hinders: ['gone', ...STILL], cures: ['restore-life-and-limb', 'resurrection'] },
  deaf: { told: 'deaf', once: true },
  'death-defying': { told: 'proof against mortal wounds' },
  despairing: { told: 'in despair' },
  diseased: { told: 'diseased', cures: ['cure-disease'] },
  doubting: { told: 'shaken by a dream' },
  dying: { told: 'dying' },
  enchanted: { told: 'under a spell' },
  feebleminded: { told: 'feebleminded', hinders: ['no-magic'], cures: ['dispel-magic'] },
  forgetful: { told: 'losing memories' },
  frightened: { told: 'frightened', hinders: ['no-magic'] },
  geased: { told: 'under a geas', cures: ['remove-geas'] },
  hypnotized: { told: 'hypnotized' },
  'in-pain': { told: 'racked with pain' },
  incapacitated: { told: 'incapacitated', hinders: ['helpless'] },
  infuriated: { told: 'infuriated', hinders: ['no-magic'], once: true },
  insane: { told: 'insane', hinders: ['unruly'] },
  inspired: { told: 'inspired in a craft' },
  invigorated: { told: 'filled with stolen life' },
  'lost-in-time': { told: 'lost in time', hinders: ['gone', ...STILL] },
  lycanthropic: { told: 'a lycanthrope' },
  mad: { told: 'mad', hinders: ['unruly'] },
  maimed: { told: 'maimed', cures: ['restore-life-and-limb'] },
  'marred-signature': { told: 'marred in their spell signature' },
  mesmerized: { told: 'mesmerized', hinders: ['no-magic'] },
  mutated: { told: 'mutated' },
  nauseated: { told: 'nauseated', hinders: ['no-magic'] },
  paralyzed: { told: 'paralyzed', hinders: ['helpless'], cures: WOUND_CURES },
  petrified: { told: 'turned to stone', hinders: STILL, cures: ['stone-to-flesh'] },
  poisoned: { told: 'poisoned', cures: ['neutralize-poison'] },
  protected: { told: 'protected by magic' },
  silenced: { told: 'unable to speak or gesture', hinders: ['no-magic'] },
  'soul-eater': { told: 'tainted by an eaten soul' },
  spiritwalking: { told: 'walking as a spirit' },
  stunned: { told: 'stunned', hinders: ['no-magic'] },
  tampered: { told: 'marked by tampering with mortality' },
  tempted: { told: 'tempted by a dream' },
  torpid: { told: 'in torpor', hinders: STILL },
  'totem-bodied': { told: 'in an animal’s body', hinders: ['no-magic'] },
  'totem-marked': { told: 'marked with an animal’s trait' },
  'totem-minded': { told: 'an animal in body and mind', hinders: ['no-magic', 'unruly'] },
  transformed: { told: 'transformed' },
  withered: { told: 'withered in a limb' },
};
