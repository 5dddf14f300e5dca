import { describe, expect, it } from '@jest/globals';
import { validateSync } from 'class-validator';
import fc from 'fast-check';
import {
  checkStorable,
  Field,
  field,
  ID_PATTERN,
  idFromName,
  nameKey,
  Optional,
  readBody,
  Refusal,
  schemaOf,
  wordKey,
} from '../index.js';

class Hilt {
  @Field(field.integer(1, 3)) gems!: number;
}

class Sword {
  @Field(field.name) name!: string;
  @Optional(field.id) id?: string;
  @Optional(field.integer(-1, 5)) bonus = 0;
  @Optional(field.flag) cursed?: boolean;
  @Optional(field.word(['dragons-bane', 'keen'])) edge?: string;
  @Optional(field.prose) story?: string;
  @Optional(field.span) forging?: unknown;
  @Optional(field.listOf(field.nested(Hilt), 2)) hilts?: Hilt[];
  @Optional(field.mapOf(field.openWord(), field.integer(0, 9), 2)) runes?: Map<string, number>;
}

const read = (fields: object) => readBody(Sword, { name: 'Edge', ...fields });

function faultsIn(answer: unknown): string[] | undefined {
  return answer instanceof Refusal ? answer.extras.errors?.map(({ path }) => path) : undefined;
}

describe('a body', () => {
  it('is read into the form that rules see', () => {
    expect(read({ edge: 'Dragon’s BANE', hilts: [{ gems: 2 }], runes: { Constructor: 1 } })).toEqual({
      name: 'Edge',
      bonus: 0,
      edge: 'dragons-bane',
      hilts: [{ gems: 2 }],
      runes: new Map([['constructor', 1]]),
    });
  });

  it('takes null for absent', () => {
    expect(read({ bonus: null, id: null })).toEqual({ name: 'Edge', bonus: 0 });
    expect(faultsIn(read({ name: null }))).toEqual(['name']);
  });

  it.each([null, [], 'text', 7])('cannot be %j', (json) => {
    expect(faultsIn(readBody(Sword, json))).toEqual(['']);
  });

  it.each([
    [{ bonus: 6 }, 'bonus'],
    [{ bonus: -2 }, 'bonus'],
    [{ bonus: 1.5 }, 'bonus'],
    [{ bonus: '1' }, 'bonus'],
    [{ bonus: Infinity }, 'bonus'],
    [{ cursed: 'true' }, 'cursed'],
    [{ id: 'Edge' }, 'id'],
    [{ id: '-edge' }, 'id'],
    [{ id: 'edge\n' }, 'id'],
    [{ id: 'e'.repeat(65) }, 'id'],
    [{ id: ['edge'] }, 'id'],
    [{ edge: 'blunt' }, 'edge'],
    [{ edge: ['keen'] }, 'edge'],
    [{ story: 'a\u0007' }, 'story'],
    [{ forging: -1 }, 'forging'],
    [{ forging: {} }, 'forging'],
    [{ forging: [] }, 'forging'],
    [{ forging: { days: 0.5 } }, 'forging.days'],
    [{ forging: { fortnights: 1 } }, 'forging.fortnights'],
    [{ hilts: { gems: 1 } }, 'hilts'],
    [{ hilts: [{ gems: 1 }, { gems: 4 }] }, 'hilts.1.gems'],
    [{ hilts: [null] }, 'hilts.0'],
    [{ hilts: [{ gems: 1 }, { gems: 1 }, { gems: 1 }] }, 'hilts'],
    [{ runes: { fire: 10 } }, 'runes.fire'],
    [{ runes: { fire: 1, FIRE: 2 } }, 'runes.FIRE'],
    [{ runes: { a: 1, b: 1, c: 1 } }, 'runes'],
  ])('with %j is refused at %s', (fields, path) => {
    expect(faultsIn(read(fields))).toEqual([path]);
  });

  it.each(['colour', 'constructor', '__proto__', 'hasOwnProperty'])('has no field %s', (key) => {
    const stray = JSON.parse(`{"${key}": {"gems": 1}}`);
    expect(faultsIn(read(stray))).toEqual([key]);
    expect(faultsIn(read({ hilts: [{ gems: 1, ...stray }] }))).toEqual([`hilts.0.${key}`]);
  });

  it('is told each of its faults, with what would do, up to twenty', () => {
    expect(read({ bonus: 9, cursed: 1 })).toMatchObject({
      detail: 'bonus must be a whole number from -1 to 5. cursed must be true or false.',
    });
    const strays = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`x${index}`, 1]));
    expect(faultsIn(read(strays))).toHaveLength(20);
  });

  it('is read or refused, whatever JSON is in whichever field', () => {
    const key = fc.constantFrom(...Object.keys(schemaOf(Sword).properties));
    fc.assert(
      fc.property(key, fc.jsonValue(), (name, value) => {
        const answer = read({ [name]: structuredClone(value) });
        return answer instanceof Sword || faultsIn(answer)!.every((path) => path.startsWith(name));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('is a class that class-validator can check by itself', () => {
    const sword = Object.assign(new Sword(), { name: 'Edge', bonus: 9 });
    expect(validateSync(sword).map(({ property }) => property)).toEqual(['bonus']);
  });

  it('has its schema from the same declaration', () => {
    expect(schemaOf(Sword)).toMatchObject({
      required: ['name'],
      additionalProperties: false,
      properties: { bonus: { type: 'integer', minimum: -1, maximum: 5 }, hilts: { maxItems: 2 } },
    });
  });
});

describe('a name', () => {
  it.each(['Ægir', '魔法使い', 'مريم', '👩‍🚀', '<b>"Bob"</b>', '🎲'.repeat(200)])('may be %s', (name) => {
    expect(read({ name })).toMatchObject({ name });
  });

  it.each(['', '  ', '\u200b', '\u3164', '\u0301', 'two\nlines', 'x'.repeat(201)])('cannot be %j', (name) => {
    expect(faultsIn(read({ name }))).toEqual(['name']);
  });

  it.each([
    ['Ra-Ramses', 'ra-ramses'],
    ['  Earth’s Maw! ', 'earths-maw'],
    ['Zoë', 'zoe'],
    ['Bjørn', 'bjorn'],
    ['Æthelræd Weiß', 'aethelraed-weiss'],
    ['Łucja Þórsdóttir', 'lucja-thorsdottir'],
    ['Игорь', 'igor'],
    ['李', 'li'],
    ['Bar\u00adrow', 'barrow'],
    ['???', 'place'],
  ])('%j gives the id %s', (name, id) => {
    expect(idFromName(name, 'place')).toBe(id);
  });

  it.each([
    ['Zoë', 'Zoe\u0308'],
    ['Weiß', 'WEISS'],
    ['Ash the Grey', ' Ash\u00a0the  Grey'],
    ['Ash', '\u202aA\u200bs\u00adh\ufe0f'],
    ['Ash', 'Ａｓｈ'],
    ['Ash', '\u0410sh'],
    ['Вера', 'ВЕРА'],
    [`D'Arcy "Red"`, 'D’Arcy “Red”'],
    ['Ra-Ramses', 'Ra–Ramses'],
  ])('%j is the same name as %j', (name, other) => {
    expect(nameKey(other)).toBe(nameKey(name));
  });

  it('tells apart the names that a reader would', () => {
    const names = ['Zoe', 'Zoë', 'Bjorn', 'Bjørn', 'Guard 1', 'Guard I', 'Guard l', '李', '里', '?', '!'];
    expect(new Set(names.map(nameKey)).size).toBe(names.length);
  });

  it('always gives a valid id', () => {
    const names = fc.oneof(fc.string({ unit: 'grapheme' }), fc.string({ minLength: 60, maxLength: 200 }));
    fc.assert(
      fc.property(names, fc.constantFrom('', '-2', '-1000'), (name, suffix) =>
        ID_PATTERN.test(idFromName(name, 'place', suffix)),
      ),
      { seed: 1, numRuns: 500 },
    );
  });

  it.each(["Earth's Maw", 'EARTH’S MAW', 'earthʼs_maw', 'Earth´s  Maw'])('%s is one word', (text) => {
    expect(wordKey(text)).toBe('earths-maw');
  });
});

describe('storable JSON', () => {
  const nest = (depth: number) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));

  it.each([
    [{ a: ['ok', 'n\0l'] }, 'a.1'],
    [{ a: '\ud83c' }, 'a'],
    [{ a: '\udfb2\ud83c' }, 'a'],
    [{ a: { '\0': 1 } }, 'a'],
    [{ '\udfb2': 1 }, ''],
  ])('is not %j', (json, path) => {
    expect(faultsIn(checkStorable(json))).toEqual([path]);
  });

  it('may hold whole pairs, and nest sixteen deep but no deeper', () => {
    expect([checkStorable({ '🎲': '🎲' }), checkStorable(nest(16))]).toEqual([undefined, undefined]);
    for (const depth of [17, 100_000]) expect(checkStorable(nest(depth))?.code).toBe('invalid-request');
  });
});
