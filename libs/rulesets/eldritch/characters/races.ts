import { between, defineTable, exactly, oneKeyEach, Word, type WorldRules } from '@leyline/kernel';
import { HANDBOOK_SRD } from '../book.js';
import type { Character } from './character.js';
import { classOf } from './classes.js';

export const RACES = defineTable({
  id: 'races',
  provenance: 'derived',
  source: `${HANDBOOK_SRD}, the note on aging under the mishap tables`,
  row: exactly({ race: Word, agingPercent: between(1, 1000) }),
  rows: [
    { race: 'human', agingPercent: 100 },
    { race: 'dwarf', agingPercent: 150 },
    { race: 'elf', agingPercent: 200 },
    { race: 'gnome', agingPercent: 150 },
    { race: 'halfling', agingPercent: 100 },
    { race: 'nobiran', agingPercent: 200 },
    { race: 'zaharan', agingPercent: 100 },
  ],
  fault(rows) {
    const races = rows.map(({ race }) => race);
    return oneKeyEach('the race', races, races);
  },
});

/** The years that magical aging adds: more, for the long-lived. */
export function yearsAged(character: Character, years: number, rules: WorldRules): number {
  const race = character.race ?? classOf(character, rules).race ?? 'human';
  const percent = rules.table(RACES).find((row) => row.race === race)?.agingPercent ?? 100;
  return Math.ceil((years * percent) / 100);
}
