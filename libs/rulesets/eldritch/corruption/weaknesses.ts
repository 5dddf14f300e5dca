import {
  between,
  defineTable,
  exactly,
  oneOf,
  oneRowEach,
  own,
  range,
  rowWhere,
  Word,
  type Issue,
  type Scene,
  type WorldRules,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { ABILITIES, LOWEST_SCORE } from '../characters/abilities.js';
import { Character, isCaster } from '../characters/character.js';
import { CHAPTER } from '../book.js';
import { WeaknessGained } from './events.js';

export const WEAKNESS_DIE = 10;

export const WEAKNESSES = defineTable({
  id: 'weaknesses',
  provenance: 'printed',
  source: `${CHAPTER}, Corruption`,
  row: exactly({
    roll: between(1, WEAKNESS_DIE),
    weakness: Word,
    drains: Type.Optional(exactly({ ability: oneOf(ABILITIES), points: between(1, 15) })),
    mostTimes: Type.Optional(between(1, 1000)),
  }),
  rows: [
    { roll: 1, weakness: 'disfigured' },
    { roll: 2, weakness: 'distrusted' },
    { roll: 3, weakness: 'enervated', drains: { ability: 'con', points: 2 } },
    { roll: 4, weakness: 'frightening-to-beasts' },
    { roll: 5, weakness: 'haunted' },
    { roll: 6, weakness: 'mad' },
    { roll: 7, weakness: 'mutated' },
    { roll: 8, weakness: 'nocturnal' },
    { roll: 9, weakness: 'obsessed', drains: { ability: 'wis', points: 2 } },
    { roll: 10, weakness: 'sleepless', mostTimes: 5 },
  ],
  fault: (rows) =>
    rows.every(({ mostTimes }) => mostTimes !== undefined)
      ? 'must have a weakness without mostTimes, or rolling again might never end'
      : oneRowEach(
          'the roll',
          range(1, WEAKNESS_DIE),
          rows.map(({ roll }) => roll),
        ),
});

/** What is wrong with a weakness on a sheet. */
export function weaknessIssues(name: string, times: number, rules: WorldRules): Issue[] {
  const path = `weaknesses.${name}`;
  const table = rules.table(WEAKNESSES);
  const rows = table.filter(({ weakness }) => weakness === name);
  if (rows.length === 0) {
    return [{ path, message: `is not a weakness (use ${table.map(({ weakness }) => weakness).join(', ')})` }];
  }
  const most = Math.max(...rows.map(({ mostTimes = Infinity }) => mostTimes));
  return times > most ? [{ path, message: `must be at most ${most}` }] : [];
}

export function weaknessCap(character: Character): number | null {
  return isCaster(character) ? Math.max(1, ...character.repertoire.map(({ level }) => level)) : null;
}

export function hasRoomForWeakness(character: Character): boolean {
  const held = Object.values(character.weaknesses).reduce((sum, times) => sum + times, 0);
  return held < (weaknessCap(character) ?? Infinity);
}

export function gainWeakness({ id, abilities, weaknesses }: Character, world: Scene): Character {
  for (;;) {
    const face = world.roll(Character, id, 'weakness', WEAKNESS_DIE);
    const row = rowWhere(world.rules.table(WEAKNESSES), ({ roll }) => roll === face);
    const { weakness, drains, mostTimes = Infinity } = row;
    const times = (own(weaknesses, weakness) ?? 0) + 1;
    if (times > mostTimes) continue;
    if (!drains) return world.record(Character, id, WeaknessGained({ weakness, times }));
    const { ability, points } = drains;
    const score = Math.max(LOWEST_SCORE, abilities[ability] - points);
    const drain = { ability, change: score - abilities[ability], score };
    return world.record(Character, id, WeaknessGained({ weakness, times, drain }));
  }
}
