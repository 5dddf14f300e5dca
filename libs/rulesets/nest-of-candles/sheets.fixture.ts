export const SMITH = { id: 'smith', name: 'Smith', level: 6, feats: ['Craft Magic Item'] };

export const ADEPT = {
  id: 'adept',
  name: 'Adept',
  level: 10,
  feats: ['Craft Magic Item', 'Imbue Supernatural Ability'],
};

export const FERDINAND = {
  name: 'Ferdinand',
  level: 7,
  classes: { Berserker: 7 },
  alignment: 'Chaotic Good',
  abilities: { str: 17, wis: 12, cha: 13 },
};

export function vaudin(name: string, level: number, more: object = {}) {
  return { name, level, classes: { vaudin: level }, loa: 'Brother Jallum', maxHitPoints: 30, ...more };
}

export function arcanist(level: number, cha: number, spells: string[] = []) {
  return { name: 'Ione', level, classes: { arcanist: level }, abilities: { cha }, spells };
}
