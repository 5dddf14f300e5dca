import { addsTo, bars, grants, shifts, type Influence } from '@leyline/mechanics';
import type { Affliction, Penalty } from '../sheet/affliction.js';
import { fateOf, type Character, type Lot } from '../sheet/character.js';
import { ROLLS } from '../vocabulary.js';

const FATES_TOLD: Record<Lot, Influence[]> = {
  living: [],
  dead: [{ source: 'death', told: 'dead', hooks: [bars(['action'], 'dead')] }],
  'seemingly-dead': [
    { source: 'nosferatu', told: 'lying as if dead', hooks: [bars(['action'], 'seemingly-dead')] },
  ],
  vampire: [
    {
      source: 'nosferatu',
      told: 'a vampire now',
      hooks: [grants('undead'), bars(['action'], 'forbidden', { unlessJudge: true })],
    },
  ],
};

const PENALIZING: Record<Penalty, Influence[]> = {
  'complexity-rolls': [{ source: 'chills', hooks: [addsTo(['complexity'], -1)] }],
  'rolls-in-daylight': [
    { source: 'light-sensitivity', hooks: [addsTo([...ROLLS], -1, { against: ['daylight'] })] },
  ],
  'social-checks': [],
};

function ofCorruption({ result, marks: { abilities = {}, penalty } }: Affliction): Influence[] {
  const hooks = Object.entries(abilities).map(([ability, points]) => shifts(ability, points));
  return [{ source: result, hooks }, ...(penalty ? PENALIZING[penalty] : [])];
}

/** A duel bars further magic, and so not a casting that is under way. */
function ofDuel({ activity, effects: borne }: Character): Influence[] {
  const duel = activity ? undefined : borne.find(({ condition }) => condition === 'duelling');
  return duel
    ? [{ source: 'duel', told: 'duelling', until: duel.until, hooks: [bars(['magic'], 'duelling')] }]
    : [];
}

/** What the sheet itself says. It reads no table, so a gauge may ask. */
export function innate(character: Character): Influence[] {
  const { corruptions, corruptionModifier, conSpent } = character;
  return [
    ...FATES_TOLD[fateOf(character)],
    ...ofDuel(character),
    ...corruptions.flatMap(ofCorruption),
    { source: 'sheet', hooks: [addsTo(['corruption'], corruptionModifier), shifts('con', -conSpent)] },
  ];
}
