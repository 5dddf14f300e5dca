import type { RuleContext } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character, singerLevel } from '../characters/character.js';
import { castingOf } from '../effects/casting.js';
import { effect, type Attempt } from '../effects/manner.js';
import { mishapDegree, rollMishap } from '../mishaps/mishap.js';
import { SONG_MISHAPS } from '../mishaps/song-table.js';
import { sufferMishap } from '../mishaps/suffer.js';
import { garbles } from '../spells/garbling.js';
import { levelOfEffect } from '../spells/mastery.js';
import { spellOf } from '../spells/shade.js';
import type { Spell } from '../spells/spell.js';
import { THROW_DIE } from '../throws.js';
import { tapPower } from './ambient-power.js';
import { SongReport, SpellSung } from './events.js';
import { NO_THROW, pointsAtHand, songOutcome, songThrow, type SongPlan } from './song.js';

export const SongResult = Type.Object({ ...SongReport.properties, effect });

function makeThrows(plan: SongPlan, singer: Character, spell: Spell, world: RuleContext) {
  const { rules } = world;
  const attempt = songThrow(plan, world);
  if (!attempt) {
    const garbled = !plan.interrupted && garbles(singer, world);
    return {
      outcome: plan.interrupted || garbled ? 'failure' : 'success',
      ...(garbled && { garbled }),
      ...NO_THROW,
      roll: null,
      mishap: null,
      mishapThrow: null,
    } as const;
  }
  const roll = world.roll(Character, singer.id, 'spellsinging', THROW_DIE);
  const outcome = songOutcome(roll, attempt);
  const mishapThrow = outcome === 'botch' ? world.roll(Character, singer.id, 'mishap', THROW_DIE) : null;
  const isSpared = mishapThrow === null || songOutcome(mishapThrow, attempt) === 'success';
  const mishap = isSpared
    ? null
    : rollMishap(singer, mishapDegree(spell, 0, rules), rules.table(SONG_MISHAPS), world);
  return { outcome, ...attempt, roll, mishap, mishapThrow };
}

export function sing(plan: SongPlan, world: RuleContext): Attempt<SongReport> {
  const { lead, cost, tapping, reversed, extemporaneous, interrupted, sunlight, duration } = plan;
  const singer = world.get(Character, lead);
  const spell = spellOf(plan, world);
  const report: SongReport = {
    ...makeThrows(plan, singer, spell, world),
    effectLevel: levelOfEffect(singer, spell, world, singerLevel(singer)),
    duration,
    cost,
    pointsLeft: Math.max(0, pointsAtHand(plan, world) - cost),
    spell: spell.id,
    reversed,
    place: singer.residence?.place ?? null,
    extemporaneous,
    tapped: tapping !== null,
    interrupted,
  };
  const casting = report.outcome === 'success' ? castingOf(plan, report.effectLevel, world) : null;
  world.record(Character, lead, SpellSung({ ...report, ...(casting && { effect: casting.report }) }));
  if (tapping) tapPower(tapping, cost, world);
  if (report.mishap) sufferMishap(lead, report.mishap, { lead, spell, sunlight }, world);
  return { report, casting };
}
