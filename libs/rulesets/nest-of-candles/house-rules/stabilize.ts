import {
  chance,
  defineCommand,
  defineEvent,
  field,
  on,
  refuse,
  thatApply,
  withFields,
} from '@leyline/kernel/public';
import { checkRetry, D20, oddsOf, ThrowOdds, withFailedCheck } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Check, savingThrow, throwCheck } from '../effects/checks.js';
import { setDamage } from '../effects/damage.js';
import { Health, healthOf } from '../effects/health.js';
import { Character } from '../sheet/character.js';
import { DEAD_AT, hitPointsOf } from '../sheet/hit-points.js';

const DC = 19;

const StabilizingSaveRolled = defineEvent(
  'StabilizingSaveRolled',
  'A dying character made the round’s Fortitude save.',
  Check.properties,
  {
    shownTo: { owner: ['outcome', 'dc', 'roll', 'modifiers', 'total'] },
    tell: ({ outcome, total, dc }, { subject }) =>
      `${subject} ${outcome === 'success' ? 'stabilized' : 'failed to stabilize'}, with a Fortitude save of ${total} against DC ${dc}.`,
  },
);

export const stabilizingReducers = [
  on(StabilizingSaveRolled, (character: Character, { outcome }, time) =>
    outcome === 'success' ? { ...character, stable: true } : withFailedCheck(character, 'stabilize', time),
  ),
];

class Stabilize extends withFields({ character: field.actor }) {}

export const stabilize = defineCommand({
  name: 'Stabilize',
  summary: 'Rolls one round’s DC 19 Fortitude save for a dying character. A failure costs a hit point.',
  presentation: {
    topic: 'Health',
    keywords: 'dying death save bleed',
    use: 'often',
    startsFrom: { character: { condition: 'dying' } },
    headlines: [
      ['Stable', 'good', { outcome: 'success' }],
      ['Dead', 'bad', { condition: 'dead' }],
      ['Still dying', 'warn'],
    ],
    leads: ['hitPoints'],
  },
  role: 'player',
  body: Stabilize,
  needs: [],
  rolls: { save: { title: 'Saving throw', sides: D20 } },
  result: Type.Object({ ...Check.properties, ...Health.properties }),

  odds: {
    schema: Type.Object({
      ...ThrowOdds.properties,
      death: chance('Dead in the end, if no help comes', { tone: 'bad', extreme: 'worst' }),
    }),
    of({ character: id }, world) {
      const character = world.get(Character, id);
      const rounds = hitPointsOf(character) - DEAD_AT;
      const save = savingThrow(character, 'fortitude', DC, world.rules);
      const odds = oddsOf(save, thatApply([rounds === 1 && 'A failure now is death.']));
      return { ...odds, death: odds.failure ** rounds };
    },
  },

  decide({ character: id }, world) {
    const character = world.get(Character, id);
    const { condition } = healthOf(character, world.rules);
    if (condition !== 'dying') {
      return refuse(
        'not-dying',
        `${character.name} is ${condition}. The save is for the dying, at -1 to -9 hit points.`,
      );
    }
    const refusal = checkRetry(character, 'stabilize', world);
    if (refusal) return refusal;
    const save = throwCheck(id, 'save', savingThrow(character, 'fortitude', DC, world.rules), world);
    world.record(Character, id, StabilizingSaveRolled(save));
    if (save.outcome === 'failure') setDamage(id, character.damage + 1, { cause: 'dying' }, world);
    return { ...save, ...healthOf(world.get(Character, id), world.rules) };
  },
});
