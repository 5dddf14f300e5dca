import { expect, it } from '@jest/globals';
import { readBody, schemaOf } from '../index.js';
import { asPatch, clearable, field, optional, storedAs, withDefault, withFields } from '../public/index.js';
import { IMPERSONAL } from '../schema.js';

const FIELDS = {
  name: field.name,
  edge: clearable(field.word(['keen', 'blunt']), 'How it cuts'),
  runes: optional(field.listOf(field.integer(1, 9), 3)),
  bonus: withDefault(1, field.integer(0, 5), 'To hit'),
};

class Sword extends withFields(FIELDS) {}

const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

it('one declaration gives the validation, the default, the schema and the description', () => {
  expect(readBody(Sword, { name: 'Edge', edge: 'KEEN' })).toEqual({ name: 'Edge', edge: 'keen', bonus: 1 });
  expect(readBody(Sword, { bonus: 6 })).toMatchObject({
    detail: expect.stringMatching(/^name is required: .* bonus must be a whole number from 0 to 5\.$/),
  });
  expect(schemaOf(Sword)).toMatchObject({
    required: ['name'],
    properties: { bonus: { maximum: 5, description: 'To hit. By default, 1' } },
  });
});

it('a field that is declared again follows the later declaration alone, however deep the classes go', () => {
  class Relic extends withFields(Sword, { bonus: optional(field.integer(6, 9)), name: optional(field.id) }) {}
  class Heirloom extends withFields(Relic, { house: optional(field.name) }) {}
  expect(readBody(Heirloom, { bonus: 9 })).toEqual({ bonus: 9 });
  expect(readBody(Heirloom, { bonus: 5 })).toMatchObject({ code: 'invalid-request' });
});

it('a patch takes null for what is clearable, and refuses it for the rest', () => {
  const Changes = asPatch(withFields({ edge: FIELDS.edge, runes: FIELDS.runes }));
  expect(readBody(Changes, { edge: null })).toEqual({ edge: null });
  expect(readBody(Changes, { runes: null })).toMatchObject({
    detail: expect.stringMatching(/cannot be cleared/),
  });
});

it('what is stored has the type and description of its field, and none of its limits', () => {
  expect(plain(storedAs(FIELDS.runes))).toEqual({ type: 'array', items: { type: 'integer' } });
  expect(plain(storedAs(FIELDS.edge))).toMatchObject({
    description: 'How it cuts',
    anyOf: [{ anyOf: [{ const: 'keen' }, { const: 'blunt' }] }, { type: 'null' }],
  });
});

it('a stored id or open word outlasts an erasure, and a stored name does not', () => {
  const kept = [field.id, field.openWord(), field.name].map((type) => IMPERSONAL in storedAs(type));
  expect(kept).toEqual([true, true, false]);
});
