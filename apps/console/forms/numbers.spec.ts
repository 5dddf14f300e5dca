import { expect, it } from '@jest/globals';
import type { Schema } from '@leyline/client';
import { figure, percent, signed } from '../schema/words.js';
import { readNumber, readNumbers, writeNumber } from './numbers.js';

const whole = (unit?: string): Schema => ({ type: 'integer', 'x-unit': unit });
const SHARE: Schema = { type: 'number', maximum: 1, 'x-unit': 'fraction' };

it.each<[string, Schema, number]>([
  [figure(2500), whole(), 2500],
  [figure(-1_234_567), whole(), -1_234_567],
  [figure(1234.5), { type: 'number' }, 1234.5],
  [signed(2), whole('modifier'), 2],
  [signed(-1), whole('modifier'), -1],
  ['1,000 gp', whole('gp'), 1000],
  ['1000GP', whole('gp'), 1000],
  ['1 day', whole('days'), 1],
  ['1 square foot', whole('square feet'), 1],
  ['50%', whole('percent'), 50],
  [percent(0.143), SHARE, 0.143],
  ['.5', SHARE, 0.5],
  ['2.500', { type: 'number' }, 2.5],
  ['1 hour, 30 minutes', whole('span'), 5400],
  [writeNumber(86_401, whole('span')), whole('span'), 86_401],
])('reads %s', (text, schema, value) => {
  expect(readNumber(text, schema)).toEqual({ value });
});

it.each<[string, Schema, string]>([
  ['2,5', { type: 'number' }, '“2,5” could mean 2.5 or 25.'],
  ['2.500', whole(), '“2.500” could mean 2.5 or 2,500.'],
  ['1.000.000', whole(), '“1.000.000” is not a number.'],
  ['1,00,0', whole(), '“1,00,0” is not a number.'],
  ['1 000', whole(), '“1 000” is not a number.'],
  ['2d6', whole(), '“2d6” is not a number.'],
  ['30 sp', whole('gp'), 'Give it in gp, not in “sp”.'],
  ['50%', whole(), 'Give the number alone'],
  ['50', SHARE, 'as in 50%'],
  ['600', whole('span'), 'Give it in days, hours, minutes or seconds'],
])('does not guess at %s', (text, schema, fault) => {
  expect(readNumber(text, schema)).toEqual({ fault: expect.stringContaining(fault) });
});

it('tells the comma of a thousand from one between dice, or says that it cannot', () => {
  const die = (maximum: number) => ({ type: 'integer', maximum });
  expect(readNumbers('1,100 3, 4,5', die(100))).toEqual({ value: [1, 100, 3, 4, 5] });
  expect(readNumbers('1,000, 7', die(1000))).toEqual({ value: [1000, 7] });
  expect(readNumbers('1,100', die(2000)).fault).toContain('one number or several');
});
