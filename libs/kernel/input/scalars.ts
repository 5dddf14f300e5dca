import { Type } from '@sinclair/typebox';
import { IsBoolean, IsIn, IsInt, IsNumber, IsString, Matches, Max, MaxLength, Min } from 'class-validator';
import { CHARACTER, type Kind } from '../kind.js';
import { idOf } from '../schema.js';
import { ID_PATTERN, wordKey } from '../words.js';
import type { FieldType, Reference } from './field.js';

export function integer(min: number, max: number): FieldType {
  return {
    schema: Type.Integer({ minimum: min, maximum: max }),
    expected: `a whole number from ${min} to ${max}`,
    constraints: (options) => [IsInt(options), Min(min, options), Max(max, options)],
  };
}

export function decimal(min: number, max: number): FieldType {
  return {
    schema: Type.Number({ minimum: min, maximum: max }),
    expected: `a number from ${min} to ${max}`,
    constraints: (options) => [IsNumber({}, options), Min(min, options), Max(max, options)],
  };
}

export const flag: FieldType = {
  schema: Type.Boolean(),
  expected: 'true or false',
  constraints: (options) => [IsBoolean(options)],
};

/** A word of the rules, in any letter case and with any punctuation. Rules see it as listed here. */
export function word(words: readonly string[]): FieldType {
  const listed = new Map(words.map((each) => [wordKey(each), each]));
  return {
    schema: Type.String({ enum: words }),
    expected: `one of ${words.join(', ')}`,
    constraints: (options) => [IsIn(words, options)],
    read: (value) => (typeof value === 'string' ? (listed.get(wordKey(value)) ?? value) : value),
  };
}

const VISIBLE = /[^\s\p{C}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u;

function visibleText(longest: number, form: RegExp, expected: string): FieldType {
  return {
    schema: Type.String({ minLength: 1, maxLength: longest }),
    expected,
    constraints: (options) => [Matches(form, options), Matches(VISIBLE, options)],
  };
}

export const name = visibleText(
  200,
  /^[^\p{Cc}\p{Zl}\p{Zp}]{1,200}$/u,
  'one line of visible text, up to 200 characters',
);

/** Free text, such as a Judge's reason. */
export const prose = visibleText(2000, /^[\P{Cc}\t\r\n]{1,2000}$/u, 'visible text, up to 2000 characters');

export function anyText(longest: number): FieldType {
  return {
    schema: Type.String({ maxLength: longest }),
    expected: `text of up to ${longest} characters`,
    constraints: (options) => [IsString(options), MaxLength(longest, options)],
  };
}

/** A word from a list that is open, or that a world may replace. Rules see it as `spell` writes it. */
export function openWord(spell: (text: string) => string = wordKey): FieldType {
  return {
    ...visibleText(64, /^\P{Cc}{1,64}$/u, 'a word of up to 64 characters'),
    read: (value) => (typeof value === 'string' ? spell(value) : value),
  };
}

export const id: FieldType = {
  schema: Type.String({ pattern: ID_PATTERN.source }),
  expected: 'an id: up to 64 of a-z, 0-9, "_" and "-", starting with a letter or digit',
  constraints: (options) => [Matches(ID_PATTERN, options)],
};

function referring(type: FieldType, reference: Reference): FieldType {
  return {
    ...type,
    schema: { ...type.schema, ...idOf(reference.kind) },
    visit: (value, visitor) => (typeof value === 'string' ? visitor(reference, value) : value),
  };
}

/** The id of an aggregate that must exist, and not be hidden from the caller. */
export function ref(kind: Kind): FieldType {
  return referring(id, { kind, actor: false });
}

/** As `ref`, for a kind with an `alias`: its name serves too. Rules see the id. */
export function refByName(kind: Kind): FieldType {
  return referring(name, { kind, actor: false });
}

/** The character who acts: a player's own, and not busy. */
export const actor = referring(id, { kind: { name: CHARACTER }, actor: true });
