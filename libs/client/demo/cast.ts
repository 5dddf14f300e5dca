export const PLACES = [
  { id: 'barrow', name: 'The Barrow of Kings', area: 2500 },
  { id: 'abbey', name: 'Dawnbell Abbey', area: 4000 },
  { id: 'saltmarket', name: 'Saltmarket', area: 90_000 },
  { id: 'cinder-stair', name: 'The Cinder Stair', area: 1200, power: { source: 'fire', rank: 'major' } },
  {
    id: 'drowned-choir',
    name: 'The Drowned Choir',
    area: 900,
    power: { source: 'chaos', rank: 'supreme' },
    hidden: true,
  },
];

function ceremonialist(tradition: string, implementsLevel: number) {
  return { kind: 'ceremonialist', traditions: [tradition], implements: { [tradition]: implementsLevel } };
}

export const CHARACTERS = [
  {
    id: 'maren',
    name: 'Maren Vosk',
    level: 7,
    alignment: 'neutral',
    abilities: { str: 9, int: 15, wis: 14, dex: 11, con: 10, cha: 12 },
    repertoire: ['Speak with Dead', 'Dark Whisper', 'Slumber', 'Detect Magic'],
    ...ceremonialist('chthonic', 4),
  },
  {
    id: 'pell',
    name: 'Pell',
    level: 3,
    alignment: 'neutral',
    abilities: { str: 8, int: 13, wis: 12, dex: 14, con: 11, cha: 9 },
    repertoire: ['Choking Grip', 'Unseen Servant'],
    ...ceremonialist('chthonic', 2),
  },
  {
    id: 'odile',
    name: 'Mother Odile',
    level: 9,
    alignment: 'lawful',
    abilities: { str: 10, int: 12, wis: 17, dex: 9, con: 12, cha: 15 },
    repertoire: ['Cure Light Wounds', 'Bless', 'Cure Disease', 'Remove Curse', 'Neutralize Poison'],
    ...ceremonialist('liturgical', 5),
  },
  {
    id: 'anselm',
    name: 'Brother Anselm',
    level: 4,
    alignment: 'lawful',
    abilities: { str: 13, int: 10, wis: 14, dex: 10, con: 14, cha: 11 },
    repertoire: ['Cure Light Wounds', 'Bless', 'Protection from Evil'],
    ...ceremonialist('liturgical', 3),
  },
  {
    id: 'ysolde',
    name: 'Ysolde of the Reeds',
    level: 6,
    alignment: 'neutral',
    abilities: { str: 11, int: 11, wis: 16, dex: 13, con: 12, cha: 13 },
    repertoire: ['Speak with Animals', 'Call Lightning', 'Ring of Fire', 'Predict Weather'],
    ...ceremonialist('shamanic', 4),
  },
  {
    id: 'corvane',
    name: 'Corvane the Grey',
    kind: 'spellcaster',
    level: 10,
    alignment: 'chaotic',
    abilities: { str: 8, int: 18, wis: 13, dex: 12, con: 9, cha: 14 },
    repertoire: ['Conjure Imp', 'Fear', 'Sorcerous Bolt'],
    corruption: 9,
  },
  {
    id: 'brannoch',
    name: 'Brannoch',
    kind: 'none',
    level: 5,
    alignment: 'lawful',
    abilities: { str: 17, int: 9, wis: 10, dex: 12, con: 15, cha: 10 },
  },
];
