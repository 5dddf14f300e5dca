export const RA_RAMSES = {
  name: 'Ra-Ramses',
  kind: 'ceremonialist',
  level: 9,
  alignment: 'chaotic',
  abilities: { wis: 16 },
  traditions: ['chthonic'],
  implements: { chthonic: 4 },
  repertoire: ['animate dead', 'choking grip'],
};

export const BALBUS = {
  name: 'Balbus',
  kind: 'ceremonialist',
  level: 3,
  alignment: 'lawful',
  abilities: { wis: 16 },
  traditions: ['liturgical'],
  implements: { liturgical: 2 },
  proficiencies: { 'Performance (chanting)': 1 },
  repertoire: ['cure light wounds', 'counterspell', 'cure moderate wounds'],
};

export const PEASANT = { name: 'Peasant', kind: 'none', level: 0, alignment: 'neutral' };

export const BALDUR = {
  name: 'Baldur',
  kind: 'spellcaster',
  class: 'Nobiran Wizard',
  level: 7,
  alignment: 'neutral',
  abilities: { wis: 11 },
  repertoire: ['burning sparks'],
};

export const ARWEN = {
  name: 'Arwen',
  kind: 'spellsinger',
  class: 'Elven Spellsinger',
  level: 9,
  alignment: 'lawful',
  abilities: { cha: 16 },
  proficiencies: { 'Performance (singing)': 1 },
  repertoire: ['fangs of the earth'],
};
