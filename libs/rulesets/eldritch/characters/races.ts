import {
  closedObject,
  defineTable,
  hinted,
  integerBetween,
  oneKeyEach,
  oneOf,
  Word,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { HANDBOOK_SRD } from '../book.js';
import { CREATURE_TRAITS, GREAT_SIZES, type CreatureTrait } from '../words/creatures.js';
import type { Character } from './character.js';
import { classOf } from './classes.js';

const HUMAN: CreatureTrait[] = ['human', 'humanoid', 'sapient'];
const DEMI_HUMAN: CreatureTrait[] = ['demi-human', 'humanoid', 'sapient'];

const creature = (race: string, ...traits: CreatureTrait[]) => ({ race, agingPercent: 100, traits });

export const RACES = defineTable({
  id: 'races',
  provenance: 'derived',
  source: `${HANDBOOK_SRD}: the note on aging under the mishap tables, and the creatures that the spells tell apart`,
  row: closedObject({
    race: Word,
    agingPercent: hinted(integerBetween(1, 1000), { unit: 'percent' }),
    traits: Type.Optional(
      Type.Array(oneOf(CREATURE_TRAITS), {
        maxItems: CREATURE_TRAITS.length,
        description: 'By default, those of the book’s race of that name, or else of a human',
      }),
    ),
  }),
  rows: [
    { race: 'human', agingPercent: 100, traits: HUMAN },
    { race: 'dwarf', agingPercent: 150, traits: DEMI_HUMAN },
    { race: 'elf', agingPercent: 200, traits: DEMI_HUMAN },
    { race: 'gnome', agingPercent: 150, traits: [...DEMI_HUMAN, 'small'] },
    { race: 'halfling', agingPercent: 100, traits: [...DEMI_HUMAN, 'small'] },
    { race: 'nobiran', agingPercent: 200, traits: HUMAN },
    { race: 'zaharan', agingPercent: 100, traits: HUMAN },
    creature('beastman', 'humanoid', 'sapient'),
    creature('monster'),
    ...GREAT_SIZES.map((size) => creature(`${size}-monster`, size)),
    creature('animal', 'animal'),
    creature('tiny-animal', 'animal', 'tiny'),
    creature('plant', 'plant'),
    creature('ooze', 'ooze'),
    creature('construct', 'construct'),
    creature('metal-construct', 'construct', 'metal'),
    creature('undead', 'undead'),
    creature('skeleton', 'undead', 'skeleton'),
    creature('zombie', 'undead', 'zombie'),
    creature('spectre', 'undead', 'incorporeal'),
    creature('elemental', 'elemental', 'summoned'),
    creature('cacodemon', 'summoned', 'sapient', 'evil'),
  ],
  fault(rows) {
    const races = rows.map(({ race }) => race);
    return oneKeyEach('the race', races, races);
  },
});

function ownRace(character: Character, rules: WorldRules): string {
  return character.race ?? classOf(character, rules).race ?? 'human';
}

/** That of the body which the character now has. */
export function raceOf(character: Character, rules: WorldRules): string {
  return character.effects?.findLast(({ race }) => race)?.race ?? ownRace(character, rules);
}

const rowOf = (race: string, rows: typeof RACES.rows) => rows.find((row) => row.race === race);

function traitsOf(race: string, rules: WorldRules): CreatureTrait[] {
  return rowOf(race, rules.table(RACES))?.traits ?? rowOf(race, RACES.rows)?.traits ?? HUMAN;
}

/** In another's body, a mind is as sapient as it was. */
export function raceTraits(character: Character, rules: WorldRules): CreatureTrait[] {
  const [body, mind] = [raceOf(character, rules), ownRace(character, rules)];
  if (body === mind) return traitsOf(body, rules);
  return [
    ...traitsOf(body, rules).filter((trait) => trait !== 'sapient'),
    ...traitsOf(mind, rules).filter((trait) => trait === 'sapient'),
  ];
}

/** The years that magical aging adds: more, for the long-lived. */
export function yearsAged(character: Character, years: number, rules: WorldRules): number {
  const percent = rowOf(raceOf(character, rules), rules.table(RACES))?.agingPercent ?? 100;
  return Math.ceil((years * percent) / 100);
}
