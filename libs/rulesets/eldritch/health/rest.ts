import {
  chance,
  dateInWords,
  DAY,
  defineTimedCommand,
  field,
  hinted,
  HOUR,
  idOf,
  isJudge,
  nullable,
  optional,
  quantity,
  range,
  refuse,
  Warnings,
  withFields,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { endOn } from '../conditions/afflict.js';
import { failsIn6, is } from '../conditions/effects.js';
import { LARGEST_DIE } from '../words/rolls.js';
import { Rested, RestReport } from './events.js';
import { checkHealer, reaches, TENDED } from './healer.js';
import { healingRateOf, rollHealing } from './healing-rate.js';
import { heal } from './hit-points.js';

export const MOST_DAYS = 30;
const SLEEP = 8 * HOUR;
const STUDY = HOUR;
const DAWN = 6 * HOUR;
const DUSK = 18 * HOUR;
const SLEEPLESS_DIE = 6;

class Rest extends withFields({
  character: field.actor,
  days: optional(field.integer(1, MOST_DAYS, 'days'), 'By default, one sleep'),
  byDay: hinted(optional(field.flag, 'Sleep in daytime, as the Nocturnal must; by default, the clock says'), {
    title: 'By day',
    rare: true,
    yesOrNo: true,
  }),
  healer: optional(field.ref(Character), 'One with the Healing proficiency, whose care doubles the healing'),
}) {}

function fallsByDay(start: number): boolean {
  const midway = (start + SLEEP / 2) % DAY;
  return DAWN <= midway && midway < DUSK;
}

function mayRegainSpells(character: Character, byDay: boolean, rules: WorldRules): boolean {
  return byDay || !is(character, 'nocturnal', rules);
}

function mend(character: Character, nights: number, world: RuleContext): number {
  const { id, hitPoints = 0, maxHitPoints = 0 } = character;
  const rate = nights > 0 && hitPoints < maxHitPoints ? healingRateOf(character, world) : null;
  return rate === null ? 0 : heal(id, rollHealing(id, rate, nights, world), { cause: 'rest' }, world);
}

export const rest = defineTimedCommand({
  name: 'Rest',
  summary: 'Sleeps eight hours and studies for one, at most once a day, to regain spells and hit points.',
  presentation: {
    topic: 'Health',
    keywords: 'sleep heal recover night slots',
    use: 'often',
    headlines: [
      ['Rested', 'good', { outcome: 'success' }],
      ['No sleep comes', 'warn'],
    ],
    leads: ['healed', 'spellsRegained'],
  },
  role: 'player',
  body: Rest,
  doing: 'resting',
  needs: ['rest'],
  rolls: {
    sleepless: { title: 'Sleepless night', sides: SLEEPLESS_DIE, rare: true },
    healing: { title: 'Healing', sides: LARGEST_DIE },
  },
  plan: Type.Object({
    character: idOf(Character),
    days: quantity('days'),
    byDay: Type.Boolean(),
    tended: Type.Optional(Type.Boolean()),
    duration: quantity('span'),
    nextRestAt: quantity('moment'),
  }),
  result: Type.Object({
    ...RestReport.properties,
    healed: Type.Integer(),
    hitPoints: nullable(Type.Integer()),
  }),
  odds: {
    schema: Type.Object({
      success: chance('That at least one night brings sleep', { tone: 'good', extreme: 'best' }),
      failure: chance('That none does', { tone: 'warn' }),
      healingRate: nullable(Type.String(), {
        description: 'The dice for each night’s sleep, here; a healer doubles them',
      }),
      duration: quantity('span'),
      warnings: Warnings,
    }),
    of({ character: id, days, byDay, duration }, world) {
      const character = world.get(Character, id);
      const failure = Math.min(1, failsIn6(character, 'sleepless', world.rules) / SLEEPLESS_DIE) ** days;
      const warnings = mayRegainSpells(character, byDay, world.rules)
        ? []
        : [`${character.name} is Nocturnal, and regains no spells by sleeping at night.`];
      return {
        success: 1 - failure,
        failure,
        healingRate: healingRateOf(character, world),
        duration,
        warnings,
      };
    },
  },

  begin({ character: id, days = 1, byDay, healer }, world) {
    const character = world.get(Character, id);
    const { name, nextRestAt = 0 } = character;
    if (nextRestAt > world.now) {
      return refuse(
        'rested-too-soon',
        `${name} can rest once in 24 hours, and next from ${dateInWords(nextRestAt, world.rules.calendar)}. Let time pass.`,
      );
    }
    const untended = healer === undefined ? undefined : checkHealer(healer, character, world);
    if (untended) return untended;
    const byClock = days > 1 || fallsByDay(world.now);
    if (byDay && !byClock && world.rules.pacing === 'clocked' && !isJudge(world.caller)) {
      return refuse(
        'not-daytime',
        'A sleep begun now would fall by night. Begin it from 02:00 to before 14:00.',
      );
    }
    const duration = (days - 1) * DAY + SLEEP + STUDY;
    const plan = {
      character: id,
      days,
      byDay: byDay ?? byClock,
      ...(healer !== undefined && reaches(healer, character, world) && { tended: true }),
      duration,
      nextRestAt: world.now + days * DAY,
    };
    return { participants: [id], duration, plan };
  },

  resolve({ character: id, days, byDay, tended, duration, nextRestAt }, world) {
    const character = world.get(Character, id);
    const worst = failsIn6(character, 'sleepless', world.rules);
    const liesAwake = () => worst > 0 && world.roll(Character, id, 'sleepless', SLEEPLESS_DIE) <= worst;
    const sleeplessNights = range(1, days).filter(liesAwake).length;
    const nights = days - sleeplessNights;
    const report: RestReport = {
      outcome: nights > 0 ? 'success' : 'failure',
      days,
      sleeplessNights,
      spellsRegained: nights > 0 && mayRegainSpells(character, byDay, world.rules),
      nextRestAt,
      duration,
    };
    const healed = mend(world.record(Character, id, Rested(report)), nights * (tended ? TENDED : 1), world);
    if (nights > 0) endOn(id, 'slept', world);
    return { ...report, healed, hitPoints: world.get(Character, id).hitPoints ?? null };
  },
});
