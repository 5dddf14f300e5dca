import { field, ownValue, wordKey, type FieldType } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';

/** A word that also goes by other names. Rules see the one that `synonyms` gives. */
export function withSynonyms<Word>(
  type: FieldType<Word>,
  synonyms: Readonly<Record<string, string>>,
): FieldType<Word> {
  return {
    ...type,
    read(value, path, issues) {
      const meant = (typeof value === 'string' ? ownValue(synonyms, wordKey(value)) : undefined) ?? value;
      return type.read ? type.read(meant, path, issues) : meant;
    },
  };
}

export function halves(minimum: number, maximum: number): FieldType<number> {
  return {
    schema: Type.Number({ minimum, maximum, multipleOf: 0.5 }),
    expected: `a number from ${minimum} to ${maximum}, in steps of 0.5`,
    holds: (value) => typeof value === 'number' && value >= minimum && value <= maximum && value % 0.5 === 0,
  };
}

/** By whole words, so that a rock gnome is a gnome. */
export function hasWord(phrase: string, word: string): boolean {
  return `-${phrase}-`.includes(`-${word}-`);
}

export const gold = field.integer(0, 1_000_000_000);

export const className = withSynonyms(field.openWord(), {
  voudin: 'vaudin',
  mambo: 'vaudin',
  houngan: 'vaudin',
  sorceror: 'sorcerer',
});
