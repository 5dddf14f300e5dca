import { chance, chanceOf, Warnings, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { mishapDegree } from '../mishaps/mishap.js';
import { spellOf } from '../spells/shade.js';
import { corruptionFrom } from '../spells/working.js';
import { THROW_DIE, type Outcome } from '../throws.js';
import { SongThrow } from './events.js';
import { NO_THROW, pointsAtHand, songOutcome, songThrow, type SongPlan } from './song.js';

export const SongOdds = Type.Object({
  ...SongThrow.properties,
  success: chance('That it works'),
  failure: chance('That it fails, without a botch'),
  botch: chance('That it is botched'),
  mishap: chance('That a mishap follows, overall'),
  cost: Type.Integer(),
  duration: Type.Integer(),
  warnings: Warnings,
});

export function songOdds(plan: SongPlan, world: Scene): Static<typeof SongOdds> {
  const { cost, duration, tapping, interrupted } = plan;
  const spell = spellOf(plan, world);
  const attempt = songThrow(plan, world);
  const outcomeOf = (roll: number): Outcome => {
    if (attempt) return songOutcome(roll, attempt);
    return interrupted ? 'failure' : 'success';
  };
  const of = (outcome: Outcome) => chanceOf([THROW_DIE], (roll) => outcomeOf(roll) === outcome);

  const warnings = corruptionWarnings(world.get(Character, plan.lead), corruptionFrom(plan, spell));
  if (pointsAtHand(plan, world) === cost) {
    warnings.push(
      tapping ? 'It spends the last of the place’s power today.' : 'It spends the last spell point.',
    );
  }
  const degree = mishapDegree(spell, 0, world.rules);
  if (attempt && degree !== 'minor') warnings.push(`A mishap would be ${degree}.`);
  return {
    ...(attempt ?? NO_THROW),
    success: of('success'),
    failure: of('failure'),
    botch: of('botch'),
    mishap: chanceOf(
      [THROW_DIE, THROW_DIE],
      (roll, again) => outcomeOf(roll) === 'botch' && outcomeOf(again) !== 'success',
    ),
    cost,
    duration,
    warnings,
  };
}
