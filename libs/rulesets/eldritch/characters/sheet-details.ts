import { field, invalid, Optional, type Issue, type Refusal, type Scene } from '@leyline/kernel';
import { HIGHEST_IMPLEMENTS, traditionIssues } from '../ceremony/traditions.js';
import { weaknessIssues } from '../corruption/weaknesses.js';
import { Spell } from '../spells/spell.js';
import { ABILITIES, HIGHEST_SCORE, LOWEST_SCORE, type Abilities } from './abilities.js';
import { MOST_CORRUPTION, MOST_SPELLS, type Sheet } from './character.js';
import { spellProficiency } from './proficiencies.js';

const MOST_ENTRIES = 100;

export const characterLevel = field.whole(0, 14);

class Scores {}
for (const ability of ABILITIES)
  Optional(field.whole(LOWEST_SCORE, HIGHEST_SCORE))(Scores.prototype, ability);

const spells = field.listOf(field.refByName(Spell), MOST_SPELLS);

/** The parts of a sheet that both creating and updating a character may leave out. */
export class SheetDetails {
  @Optional(field.nested(Scores), 'The present scores, after any weaknesses')
  abilities?: Partial<Abilities>;

  @Optional(field.listOf(field.openWord(), MOST_ENTRIES), 'From the table `traditions`')
  traditions?: string[];

  @Optional(
    field.mapOf(field.openWord(), field.whole(0, HIGHEST_IMPLEMENTS), MOST_ENTRIES),
    'Levels, by tradition',
  )
  implements?: ReadonlyMap<string, number>;

  @Optional(spells, 'These cost no corruption; LearnSpell does')
  repertoire?: string[];

  @Optional(spells, 'The ceremonies in the codices that the character holds')
  codices?: string[];

  @Optional(field.mapOf(field.openWord(spellProficiency), field.whole(0, 20), MOST_ENTRIES), 'Ranks, by name')
  proficiencies?: ReadonlyMap<string, number>;

  @Optional(field.whole(0, MOST_CORRUPTION))
  corruption?: number;

  @Optional(field.whole(0, 100))
  stigma?: number;

  @Optional(field.mapOf(field.openWord(), field.whole(0, 10_000), MOST_ENTRIES), 'Times gained, by name')
  weaknesses?: ReadonlyMap<string, number>;

  @Optional(field.flag, 'Take a weakness rather than a shift of alignment')
  weaknessInLieu?: boolean;
}

/** Holds the details to the world's own tables. */
export function checkDetails(details: SheetDetails, { rules }: Scene): Refusal | undefined {
  const issues: Issue[] = [
    ...(details.traditions ?? []).flatMap((each, index) =>
      traditionIssues(each, `traditions.${index}`, rules),
    ),
    ...[...(details.implements?.keys() ?? [])].flatMap((each) =>
      traditionIssues(each, `implements.${each}`, rules),
    ),
    ...[...(details.weaknesses ?? [])].flatMap(([each, times]) => weaknessIssues(each, times, rules)),
  ];
  return issues.length > 0 ? invalid(issues) : undefined;
}

/** The given details in the sheet's form. Scores that are left out stay as in `before`. */
export function writeDetails(details: SheetDetails, before: Abilities, world: Scene): Partial<Sheet> {
  const { abilities, traditions, repertoire, codices, proficiencies, weaknesses, weaknessInLieu } = details;
  const known = (spell: string) => ({ spell, level: world.get(Spell, spell).level });
  return {
    ...(abilities && { abilities: { ...before, ...abilities } }),
    ...(traditions && { traditions: [...new Set(traditions)] }),
    ...(details.implements && { implements: Object.fromEntries(details.implements) }),
    ...(repertoire && { repertoire: [...new Set(repertoire)].map(known) }),
    ...(codices && { codices: [...new Set(codices)] }),
    ...(proficiencies && { proficiencies: withoutZeros(proficiencies) }),
    ...(weaknesses && { weaknesses: withoutZeros(weaknesses) }),
    ...(weaknessInLieu !== undefined && { weaknessInLieu }),
  };
}

function withoutZeros(counts: ReadonlyMap<string, number>): Record<string, number> {
  return Object.fromEntries([...counts].filter(([, count]) => count > 0));
}
