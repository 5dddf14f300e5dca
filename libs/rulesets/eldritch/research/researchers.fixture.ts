/** The mage of the ACKS SRD's examples. His throw is 6+, and 4+ with his Intelligence. */
export const QUINTUS = {
  name: 'Quintus',
  kind: 'spellcaster',
  level: 11,
  alignment: 'neutral',
  abilities: { int: 16, wis: 18 },
  hitPoints: 10,
  maxHitPoints: 30,
  repertoire: ['cure light wounds', 'burning sparks', 'tenebrosity', 'dispel magic', 'holy word', 'symbol'],
};

export const MENTU = {
  name: 'Mentu',
  kind: 'ceremonialist',
  level: 12,
  alignment: 'chaotic',
  abilities: { wis: 18 },
  traditions: ['chthonic'],
  repertoire: ['animate dead', 'gate'],
};
