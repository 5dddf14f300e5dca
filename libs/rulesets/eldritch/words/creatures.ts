export const ALIGNMENTS = ['lawful', 'neutral', 'chaotic'] as const;

export type Alignment = (typeof ALIGNMENTS)[number];

export const ABILITIES = ['str', 'int', 'wis', 'dex', 'con', 'cha'] as const;

export type Ability = (typeof ABILITIES)[number];

export const SAVES = ['paralysis', 'death', 'blast', 'staffs', 'spells'] as const;

export type Save = (typeof SAVES)[number];

/** Those that rules name. Others serve by being listed in a table. */
export const NAMED_PROFICIENCIES = [
  'alchemy',
  'apostasy',
  'battle-magic',
  'black-lore-of-zahar',
  'bright-lore-of-aura',
  'ceremonial-magic',
  'elementalism-air',
  'elementalism-earth',
  'elementalism-fire',
  'elementalism-water',
  'healing',
  'land-surveying',
  'magical-engineering',
  'magical-music',
  'mastery-of-charms-and-illusions',
  'performance',
  'performance-chanting',
  'performance-singing',
  'second-sight',
  'transmogrification',
] as const;

export type Proficiency = (typeof NAMED_PROFICIENCIES)[number];

/** Those above man-sized, from the least. */
export const GREAT_SIZES = ['large', 'huge', 'gigantic', 'colossal'] as const;

/** What sort of creature one is, as far as spells care. The table `races` gives each race's. */
export const CREATURE_TRAITS = [
  'human',
  'demi-human',
  'humanoid',
  'sapient',
  'animal',
  'plant',
  'ooze',
  'construct',
  'undead',
  'skeleton',
  'zombie',
  'elemental',
  'incorporeal',
  // Wields cold or fire, or is at home in it.
  'of-cold',
  'of-fire',
  // Fire harms it more than it does others.
  'flammable',
  'sees-invisible',
  'metal',
  'stone',
  'tiny',
  'small',
  ...GREAT_SIZES,
  'summoned',
  'evil',
  'good',
] as const;
export type CreatureTrait = (typeof CREATURE_TRAITS)[number];

/** Those who may live, but have neither flesh nor bone. */
export const FLESHLESS: CreatureTrait[] = ['plant', 'ooze', 'elemental', 'incorporeal'];
