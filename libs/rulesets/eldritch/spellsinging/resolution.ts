import type { Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { changeCorruption } from '../corruption/corruption.js';
import { mishapDegree, rollMishap } from '../mishaps/mishap.js';
import { SONG_MISHAPS } from '../mishaps/song-table.js';
import { sufferMishap } from '../mishaps/suffer.js';
import { garbles } from '../spells/garbling.js';
import { levelOfEffect } from '../spells/mastery.js';
import { spellOf } from '../spells/shade.js';
import type { Spell } from '../spells/spell.js';
import { effect, takeEffect, workOut } from '../spells/take-effect.js';
import { corruptionFrom } from '../spells/working.js';
import { THROW_DIE } from '../throws.js';
import { tapPower } from './ambient-power.js';
import { SongReport, SpellSung } from './events.js';
import { NO_THROW, pointsAtHand, songOutcome, songThrow, type SongPlan } from './song.js';

export const SongResult = Type.Object({ ...SongReport.properties, effect });

function makeThrows(plan: SongPlan, singer: Character, spell: Spell, world: Scene) {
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

export function resolveSong(plan: SongPlan, world: Scene): Static<typeof SongResult> {
  const { lead, cost, tapping, reversed, extemporaneous, interrupted, sunlight, duration } = plan;
  const singer = world.get(Character, lead);
  const spell = spellOf(plan, world);
  const report: SongReport = {
    ...makeThrows(plan, singer, spell, world),
    effectLevel: levelOfEffect(singer, spell, world),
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
  const worked = report.outcome === 'success' ? workOut(plan, report.effectLevel, world) : null;
  world.record(Character, lead, SpellSung({ ...report, ...(worked && { effect: worked }) }));
  if (tapping) tapPower(tapping, cost, world);
  const effect = worked && takeEffect(plan, 'singing', report.effectLevel, world, worked);
  if (report.mishap) sufferMishap(lead, report.mishap, { lead, spell, sunlight }, world);
  changeCorruption(lead, corruptionFrom(plan, spell), { cause: 'singing', spell: spell.id }, world);
  return { ...report, effect };
}
