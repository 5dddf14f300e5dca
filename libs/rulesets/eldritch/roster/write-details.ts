import { invalid, patched, type Issue, type Refusal, type RuleContext } from '@leyline/kernel/public';
import { traditionIssues } from '../ceremony/traditions.js';
import type { Sheet } from '../characters/character.js';
import { CASTER_CLASSES } from '../characters/classes.js';
import { RACES } from '../characters/races.js';
import { weaknessIssues } from '../characters/weakness-table.js';
import { Spell } from '../spells/spell.js';
import { SPELL_POINTS } from '../spellsinging/spell-points.js';
import { wordIssues } from '../table-words.js';
import type { SheetDetails } from './sheet-details.js';

/** Holds the details to the world's own tables. */
export function checkDetails(details: SheetDetails, { rules }: RuleContext): Refusal | undefined {
  const issues: Issue[] = [
    ...(details.traditions ?? []).flatMap((each, index) =>
      traditionIssues(each, `traditions.${index}`, rules),
    ),
    ...[...(details.implements?.keys() ?? [])].flatMap((each) =>
      traditionIssues(each, `implements.${each}`, rules),
    ),
    ...[...(details.weaknesses ?? [])].flatMap(([each, times]) => weaknessIssues(each, times, rules)),
    ...(details.foreignCodices ?? []).flatMap(({ tradition }, index) =>
      traditionIssues(tradition, `foreignCodices.${index}.tradition`, rules),
    ),
    ...wordIssues(
      details.class ?? undefined,
      'class',
      'class',
      rules.table(CASTER_CLASSES).map((row) => row.class),
    ),
    ...wordIssues(
      details.race ?? undefined,
      'race',
      'race',
      rules.table(RACES).map(({ race }) => race),
    ),
    ...wordIssues(
      details.progression ?? undefined,
      'progression',
      'progression',
      rules.table(SPELL_POINTS).map(({ progression }) => progression),
    ),
  ];
  return issues.length > 0 ? invalid(issues) : undefined;
}

/** The given details in the sheet's form. Scores and saves that are left out stay as in `before`. */
export function writeDetails(
  details: SheetDetails,
  before: Pick<Sheet, 'abilities' | 'saves'>,
  world: RuleContext,
): Partial<Sheet> {
  const { abilities, traditions, repertoire, codices, proficiencies, weaknesses, weaknessInLieu } = details;
  const known = (spell: string) => ({ spell, level: world.get(Spell, spell).level });
  return {
    ...(abilities && { abilities: patched(before.abilities, abilities) }),
    ...(details.saves && { saves: patched(before.saves ?? {}, details.saves) }),
    ...(traditions && { traditions: [...new Set(traditions)] }),
    ...(details.implements && { implements: Object.fromEntries(details.implements) }),
    ...(repertoire && { repertoire: [...new Set(repertoire)].map(known) }),
    ...(codices && { codices: [...new Set(codices)] }),
    ...(proficiencies && { proficiencies: withoutZeros(proficiencies) }),
    ...(weaknesses && { weaknesses: withoutZeros(weaknesses) }),
    ...(weaknessInLieu !== undefined && { weaknessInLieu }),
    ...writeParticulars(details),
  };
}

function writeParticulars(details: SheetDetails): Partial<Sheet> {
  const { race, progression, primeRequisite, companion, spellBooks, scrolls, foreignCodices } = details;
  return {
    ...(details.class && { class: details.class }),
    ...(race && { race }),
    ...(progression && { progression }),
    ...(primeRequisite && { primeRequisite }),
    ...(typeof companion === 'boolean' && { companion }),
    ...(spellBooks && { spellBooks: [...new Set(spellBooks)] }),
    ...(scrolls && { scrolls }),
    ...(foreignCodices && {
      foreignCodices: foreignCodices.map(({ spell, tradition }) => ({ spell, tradition })),
    }),
  };
}

function withoutZeros(counts: ReadonlyMap<string, number>): Record<string, number> {
  return Object.fromEntries([...counts].filter(([, count]) => count > 0));
}
