import { expect, it } from '@jest/globals';
import { commandSchema, compacted } from '@leyline/kernel';
import { RULESETS } from '@leyline/rulesets';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expanded } from './expanded.js';

const sent = (value: unknown) => JSON.parse(JSON.stringify(value));
const bodyOf = (ruleset: string, command: string) =>
  sent(commandSchema(RULESETS.get(ruleset)!.commands.get(command)!));

it.each([...RULESETS.keys()])('the body of DefineSpell in %s expands to what was compacted', (id) => {
  const whole = bodyOf(id, 'DefineSpell');
  expect(expanded(sent(compacted(whole)))).toEqual(whole);
});

it('a huge schema shrinks to a fraction, and still stands alone', () => {
  const whole = bodyOf('eldritch', 'DefineSpell');
  const compact = sent(compacted(whole));
  expect(JSON.stringify(compact).length).toBeLessThan(JSON.stringify(whole).length / 4);
  const fits = new Ajv2020({ strict: false, validateFormats: false }).compile(compact);
  const spell = (amount: string) => ({
    name: 'Zap',
    level: 1,
    shade: 'grey',
    effects: [{ kind: 'harm', amount }],
  });
  expect([fits(spell('2d6')), fits(spell('lots'))]).toEqual([true, false]);
});

it('any other is left as it is', () => {
  const whole = bodyOf('eldritch', 'CastSpell');
  expect(sent(compacted(whole))).toEqual(whole);
});
