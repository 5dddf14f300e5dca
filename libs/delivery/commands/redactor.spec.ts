import { expect, it } from '@jest/globals';
import { Redactor } from './redactor.js';

const TOKEN = 'ley_q3Zr-8xKp_VbN2mT7cWd0aHs5LfYg9EjU1oXi4RnB6k';
const KEY = 'k3"y/\\with$(odd)*characters,and}more';
const redactor = new Redactor(KEY);

const escaped = (text: string) => text.replace(/./g, (c) => `\\u00${c.charCodeAt(0).toString(16)}`);

it.each([
  ['a field', `{"token":"${TOKEN}","a":1}`, '{"token":"[redacted]","a":1}'],
  ['a field that is cut short', '{"token": "ley_q3Z', '{"token": "[redacted]"'],
  ['a field without quotes', '{token: hunter2, a: 1}', '{token: "[redacted]", a: 1}'],
  ['another system’s credential', '{"Password":"a \\" b"}', '{"Password":"[redacted]"}'],
  ['a header’s text', 'use Bearer eyJ.a.b now', 'use Bearer [redacted] now'],
  ['a token anywhere', `{"tokne":"${TOKEN}"}`, '{"tokne":"[redacted]"}'],
  ['a token in JSON within JSON', JSON.stringify(`{"t":"${TOKEN}"}`), '"{\\"t\\":\\"[redacted]\\"}"'],
  ['a token written in escapes', `["${escaped(TOKEN)}"]`, '["[redacted]"]'],
  ['a token in UTF-16', Buffer.from(`[${TOKEN}]`, 'utf16le').toString(), '[[redacted]]'],
  ['a command in Base64', Buffer.from(`{"token":"${TOKEN}"}`).toString('base64'), '[redacted]'],
  [
    'a token in Base64, after a prefix',
    `id_${Buffer.from(TOKEN).toString('base64url')} now`,
    '[redacted] now',
  ],
  ['the operator key in hexadecimal', `as ${Buffer.from(KEY).toString('hex')}`, 'as [redacted]'],
  ['the operator key anywhere', `as ${KEY} now`, 'as [redacted] now'],
  ['the operator key in JSON', `[${JSON.stringify(KEY)} , 1`, '["[redacted] , 1'],
  ['the operator key in escapes', `${escaped(KEY)} now`, '[redacted] now'],
  ['the operator key, cut short', `as ${KEY.slice(0, 20)}`, 'as [redacted]'],
  ['the operator key in a field without quotes', `token: ${KEY} now`, 'token: "[redacted]" now'],
])('redacts %s', (_, text, redacted) => {
  expect(redactor.redact(text)).toBe(redacted);
});

it('leaves the rest of a command as it is', () => {
  const text =
    '{"command":"Reside","body":{"place":"valley_of_the_kings"},"idempotencyKey":"0193b2c4-7d1e-7a52-9c3f-5e8a1b6d4f20"';
  expect(redactor.redact(text)).toBe(text);
});
