import { Type } from '@sinclair/typebox';
import { isBoolean, isIn, isInt, isNumber, isString, maxLength } from 'class-validator';
import { CHARACTER, type Kind } from '../kind.js';
import { keywordsFor } from '../presentation/hints.js';
import { idOf, term } from '../schema.js';
import { ID_PATTERN, wordKey } from '../words.js';
import type { FieldType, Reference } from './field.js';

const isWithin = (value: unknown, min: number, max: number) =>
  isNumber(value) && min <= value && value <= max;

export function integer(min: number, max: number, unit?: string): FieldType<number> {
  return {
    schema: Type.Integer({ minimum: min, maximum: max, ...keywordsFor({ unit }) }),
    expected: `a whole number from ${min} to ${max}`,
    holds: (value) => isInt(value) && isWithin(value, min, max),
  };
}

export function decimal(min: number, max: number, unit?: string): FieldType<number> {
  return {
    schema: Type.Number({ minimum: min, maximum: max, ...keywordsFor({ unit }) }),
    expected: `a number from ${min} to ${max}`,
    holds: (value) => isWithin(value, min, max),
  };
}

export const flag: FieldType<boolean> = {
  schema: Type.Boolean(),
  expected: 'true or false',
  holds: isBoolean,
};

/** A word of the rules, in any letter case and with any punctuation. Rules see it as listed here. */
export function word<const Word extends string>(words: readonly Word[]): FieldType<Word> {
  const listed = new Map(words.map((each) => [wordKey(each), each]));
  return {
    schema: Type.String({ enum: words }),
    expected: `one of ${words.join(', ')}`,
    holds: (value) => isIn(value, words),
    read: (value) => (typeof value === 'string' ? (listed.get(wordKey(value)) ?? value) : value),
  };
}

const VISIBLE = /[^\s\p{C}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u;

function visibleText(longest: number, form: RegExp, expected: string): FieldType<string> {
  return {
    schema: Type.String({ minLength: 1, maxLength: longest }),
    expected,
    holds: (value) => isString(value) && form.test(value) && VISIBLE.test(value),
  };
}

export const name = visibleText(
  200,
  /^[^\p{Cc}\p{Zl}\p{Zp}]{1,200}$/u,
  'one line of visible text, up to 200 characters',
);

/** Free text, such as a Judge's reason. */
export const prose = visibleText(2000, /^[\P{Cc}\t\r\n]{1,2000}$/u, 'visible text, up to 2000 characters');

export function anyText(longest: number): FieldType<string> {
  return {
    schema: Type.String({ maxLength: longest }),
    expected: `text of up to ${longest} characters`,
    holds: (value) => maxLength(value, longest),
  };
}

/** A word from a list that is open, or that a world may replace. Rules see it as `spell` writes it. */
export function openWord(spell: (text: string) => string = wordKey): FieldType<string> {
  return {
    ...visibleText(64, /^\P{Cc}{1,64}$/u, 'a word of up to 64 characters'),
    schema: term({ minLength: 1, maxLength: 64 }),
    read: (value) => (typeof value === 'string' ? spell(value) : value),
  };
}

export const id: FieldType<string> = {
  schema: Type.String({ pattern: ID_PATTERN.source }),
  expected: 'an id: up to 64 of a-z, 0-9, "_" and "-", starting with a letter or digit',
  holds: (value) => isString(value) && ID_PATTERN.test(value),
};

function referring(type: FieldType<string>, reference: Reference): FieldType<string> {
  return {
    ...type,
    schema: { ...type.schema, ...idOf(reference.kind) },
    visit: (value, visitor) => (typeof value === 'string' ? visitor(reference, value) : value),
  };
}

/** The id of an aggregate that must exist, and not be hidden from the caller. */
export function ref(kind: Kind): FieldType<string> {
  return referring(id, { kind, actor: false });
}

/** As `ref`, for a kind with an `alias`: its name serves too. Rules see the id. */
export function refByName(kind: Kind): FieldType<string> {
  return referring(name, { kind, actor: false });
}

/** The character who acts: a player's own, and not busy. */
export const actor = referring(id, { kind: { name: CHARACTER }, actor: true });
