import {
  chance,
  chanceOf,
  defineCommand,
  hinted,
  Modifier,
  nullable,
  oneOf,
  quantity,
  range,
  Refusal,
  thatApply,
  totalOf,
  Warnings,
} from '@leyline/kernel/public';
import { D20 } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { BindingFailed, PowerBound } from './act-events.js';
import { reckon, ResolveBindingAct, type Reckoning } from './binding-roll.js';
import { FAILURES } from './tables.js';

const BindingOdds = Type.Object({
  modifiers: Type.Array(Modifier),
  bound: chance('A power is bound', { tone: 'good', extreme: 'best' }),
  destroyed: chance('The item is destroyed', { tone: 'bad', extreme: 'worst' }),
  cursed: chance('The item or the character is cursed', { tone: 'bad' }),
  values: Type.Array(Type.Object({ value: quantity('gp'), chance: chance('Of just this value') })),
  expectedValue: hinted(Type.Number({ description: 'In gp, with a failure as 0' }), { unit: 'gp' }),
  warnings: Warnings,
});

function warningsFor({ act, vessel }: Reckoning): string[] {
  return thatApply([
    act.forfeited && 'The act was forfeited, and fails whatever became of the challenge.',
    act.item === null &&
      'A failure curses the character, and only a limited wish, wish or miracle lifts that.',
    act.item !== null &&
      vessel.powers.length > 0 &&
      'The item is already magical, and a failure risks its powers.',
  ]);
}

export const resolveBindingAct = defineCommand({
  name: 'ResolveBindingAct',
  summary:
    'Ends a binding act: with the binding roll if the challenge was met, and in ruin or a curse if not.',
  presentation: {
    title: 'Resolve the binding act',
    topic: 'Binding',
    keywords: 'finish roll enchant curse',
    use: 'often',
    grave: true,
    startsFrom: { character: { act: true } },
    headlines: [
      ['The power is bound', 'good', { outcome: 'bound' }],
      ['The item is destroyed', 'bad', { outcome: 'destroyed' }],
      ['A curse falls', 'bad'],
    ],
    leads: ['value'],
  },
  role: 'judge',
  body: ResolveBindingAct,
  needs: [],
  rolls: { binding: { title: 'Binding roll', sides: D20, count: 1 } },
  result: Type.Object({
    outcome: oneOf(['bound', ...FAILURES]),
    roll: nullable(Type.Integer(), { description: 'Null if the challenge failed' }),
    modifiers: Type.Array(Modifier),
    total: nullable(Type.Integer()),
    value: quantity('gp', { description: 'Of the new power, in gp. 0 after a failure' }),
  }),

  odds: {
    schema: BindingOdds,
    of(command, world) {
      const reckoning = reckon(command, world);
      if (reckoning instanceof Refusal) return reckoning;
      const { modifiers, outcomeOf } = reckoning;
      const chanceFor = (outcome: unknown) => chanceOf([D20], (roll) => outcomeOf(roll) === outcome);
      const values = range(1, D20)
        .map(outcomeOf)
        .filter((outcome) => typeof outcome === 'number');
      return {
        modifiers,
        bound: values.length / D20,
        destroyed: chanceFor('destroyed'),
        cursed: chanceFor('cursed'),
        values: [...new Set(values)].map((value) => ({ value, chance: chanceFor(value) })),
        expectedValue: values.reduce((sum, value) => sum + value, 0) / D20,
        warnings: warningsFor(reckoning),
      };
    },
  },

  decide(command, world) {
    const reckoning = reckon(command, world);
    if (reckoning instanceof Refusal) return reckoning;
    const { character: id, flaw = null, curse: nature } = command;
    const { act, drawback, cr, modifiers, outcomeOf } = reckoning;
    const { item, theme } = act;

    const roll = cr === null ? 0 : world.roll(Character, id, 'binding', D20);
    const binding = cr === null ? null : { cr, roll, modifiers, total: roll + totalOf(modifiers) };
    const report = { roll: binding?.roll ?? null, modifiers, total: binding?.total ?? null };
    const outcome = outcomeOf(roll);
    if (typeof outcome !== 'number') {
      const curse = outcome === 'cursed' ? { theme, ...(nature && { nature }) } : null;
      const powersLost = curse !== null && item !== null && command.powersLost === true;
      world.record(Character, id, BindingFailed({ item, outcome, curse, powersLost, binding }));
      return { outcome, ...report, value: 0 };
    }
    if (!binding) throw new Error('A binding act succeeded without a roll.');
    const power = { theme, value: outcome, drawback, flaw, description: null, spellLike: null };
    world.record(Character, id, PowerBound({ item, power, binding }));
    return { outcome: 'bound' as const, ...report, value: outcome };
  },
});
