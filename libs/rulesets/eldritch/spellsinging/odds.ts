import { chance, chanceOf, quantity, Warnings, type RuleContext } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { mishapDegree } from '../mishaps/mishap.js';
import { chanceOfGarbling } from '../spells/garbling.js';
import { corruptionFrom } from '../spells/purpose.js';
import { spellOf } from '../spells/shade.js';
import { Throw, THROW_DIE, type Outcome } from '../throws.js';
import { SongThrow } from './events.js';
import { NO_THROW, pointsAtHand, songOutcome, songThrow, type SongPlan } from './song.js';

export const SongOdds = Type.Object({
  ...SongThrow.properties,
  success: chance('That it works', { tone: 'good', extreme: 'best' }),
  failure: chance('That it fails, without a botch', { tone: 'warn' }),
  botch: chance('That it is botched', { tone: 'bad' }),
  mishap: chance('That a mishap follows, overall', { tone: 'bad', extreme: 'worst' }),
  cost: quantity('spell points'),
  duration: quantity('span'),
  warnings: Warnings,
});

function chancesAt(attempt: Throw) {
  const of = (outcome: Outcome) => chanceOf([THROW_DIE], (roll) => songOutcome(roll, attempt) === outcome);
  const mishap = chanceOf(
    [THROW_DIE, THROW_DIE],
    (roll, again) => songOutcome(roll, attempt) === 'botch' && songOutcome(again, attempt) !== 'success',
  );
  return { ...attempt, success: of('success'), failure: of('failure'), botch: of('botch'), mishap };
}

function withoutThrow(failure: number) {
  return { ...NO_THROW, success: 1 - failure, failure, botch: 0, mishap: 0 };
}

export function songOdds(plan: SongPlan, world: RuleContext): Static<typeof SongOdds> {
  const { cost, duration, tapping, interrupted } = plan;
  const spell = spellOf(plan, world);
  const attempt = songThrow(plan, world);
  const singer = world.get(Character, plan.lead);

  const warnings = corruptionWarnings(singer, corruptionFrom(plan, world));
  if (pointsAtHand(plan, world) === cost) {
    warnings.push(
      tapping ? 'It spends the last of the place’s power today.' : 'It spends the last spell point.',
    );
  }
  const degree = mishapDegree(spell, 0, world.rules);
  if (attempt && degree !== 'minor') warnings.push(`A mishap would be ${degree}.`);
  const chances = attempt
    ? chancesAt(attempt)
    : withoutThrow(interrupted ? 1 : chanceOfGarbling(singer, world.rules));
  return { ...chances, cost, duration, warnings };
}
