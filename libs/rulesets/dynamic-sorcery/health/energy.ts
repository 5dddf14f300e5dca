import {
  DAY,
  defineEvent,
  inWords,
  on,
  oneOf,
  type RuleContext,
  type Timer,
  type WorldRules,
} from '@leyline/kernel/public';
import { chanceToPass } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { rollCheck, testOf, type Test } from '../effects/checks.js';
import { is } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import { StoredEnergy } from '../sheet/reserves.js';
import { loseHealth } from './health.js';

const FADES_A_DAY = 4;

const Cause = oneOf(['sacrifice', 'siphoning', 'drain', 'fading', 'detonation']);

const EnergyChanged = defineEvent(
  'EnergyChanged',
  'Stored energy was gained or lost.',
  { change: Type.Integer(), cause: Cause, ...StoredEnergy.properties },
  {
    shownTo: { owner: ['change', 'cause', 'sacrificed', 'siphoned', 'fadesAt'] },
    tell: ({ change, cause, sacrificed, siphoned }, { subject }) =>
      `${subject} ${change < 0 ? 'lost' : 'stored'} ${Math.abs(change)} energy (${inWords(cause)}), and had ${sacrificed + siphoned}.`,
    tally: ({ change, cause }) => (cause === 'fading' ? { energyFaded: -change } : undefined),
  },
);

export const energyReducers = [
  on(EnergyChanged, (character: Character, { sacrificed, siphoned, fadesAt }) => ({
    ...character,
    energy: { sacrificed, siphoned, fadesAt },
  })),
];

export function changeEnergy(
  id: string,
  by: { sacrificed?: number; siphoned?: number },
  cause: Static<typeof Cause>,
  world: RuleContext,
): void {
  const { energy } = world.get(Character, id);
  const sacrificed = Math.max(0, energy.sacrificed + (by.sacrificed ?? 0));
  const siphoned = Math.max(0, energy.siphoned + (by.siphoned ?? 0));
  const change = sacrificed + siphoned - energy.sacrificed - energy.siphoned;
  if (change === 0) return;
  const next = cause === 'fading' || energy.fadesAt === null ? world.now + DAY : energy.fadesAt;
  world.record(
    Character,
    id,
    EnergyChanged({ change, cause, sacrificed, siphoned, fadesAt: sacrificed + siphoned > 0 ? next : null }),
  );
}

/** The save that the obsessed must make to turn elsewhere, while they have life force at hand. */
export function urgeTest(character: Character, rules: WorldRules): Test | undefined {
  return character.energy.sacrificed > 0 && is(character, 'obsessed', rules)
    ? testOf(character, 'will', 15, rules)
    : undefined;
}

export function yieldsToUrge(character: Character, world: RuleContext, attempt?: string): boolean {
  const test = urgeTest(character, world.rules);
  return test !== undefined && !rollCheck(character.id, test, world, 'urge', attempt).passed;
}

/** Stored energy pays first, the converter's before the rest, and health pays what is left. */
export function payDrain(id: string, drain: number, ownEnergy: boolean, world: RuleContext): void {
  const payer = world.get(Character, id);
  const fromStore = !ownEnergy || yieldsToUrge(payer, world) ? drain : 0;
  const sacrificed = Math.min(fromStore, payer.energy.sacrificed);
  const siphoned = Math.min(fromStore - sacrificed, payer.energy.siphoned);
  changeEnergy(id, { sacrificed: -sacrificed, siphoned: -siphoned }, 'drain', world);
  loseHealth(id, drain - sacrificed - siphoned, 'drain', world);
}

export function chanceToFaint(
  payer: Character,
  drain: number,
  ownEnergy: boolean,
  rules: WorldRules,
): number {
  const { health, energy } = payer;
  if (drain > health + energy.sacrificed + energy.siphoned) return 1;
  if (drain <= health || !ownEnergy) return 0;
  const test = urgeTest(payer, rules);
  return test ? chanceToPass(test) : 1;
}

export const fadingTimer: Timer<Character> = {
  kind: 'fading',
  due: ({ energy }) => energy.fadesAt,
  fire: ({ id }, world) =>
    changeEnergy(id, { sacrificed: -FADES_A_DAY, siphoned: -FADES_A_DAY }, 'fading', world),
};
