import { days, hours, perLevel, weeks } from '../amount.js';
import type { Description, Descriptions } from '../description.js';
import { alike, radius } from '../notation.js';

function cure(wounds: string, daysOfRest: number, rest: string): Description {
  const hitPoints = { amount: { daysOfRest } };
  return {
    summary: `A touch heals as much as ${rest} would, or else ends paralysis; it hurts the undead.`,
    range: 'touch',
    duration: 'instantaneous',
    targets: 1,
    healing: hitPoints,
    changes: [{ kind: 'heal', orEnds: 'paralyzed', woundsUndead: true }],
    reverse: {
      name: `Cause ${wounds} Wounds`,
      shade: 'black',
      summary: `A touch takes as many hit points as ${rest} would restore; it heals the undead.`,
      attackThrow: true,
      without: ['healing'],
      damage: hitPoints,
      changes: [{ kind: 'wound', healsUndead: true }],
    },
  };
}

export const HEALING: Descriptions = {
  atonement: {
    summary:
      'Undoes a forced change of alignment at once, or, after weeks of purity, some of corruption’s work.',
    range: 0,
    duration: 'permanent',
    targets: 1,
    figures: { 'weeks of purity for each point of corruption': 1 },
    choice: { of: 'What it restores', usual: 'alignment', options: alike(['alignment', 'weakness']) },
    changes: [{ kind: 'atone', purityPerPoint: weeks(1), relief: 'wis', weaknesses: 1, levelsBetween: 1 }],
  },
  'cure-light-wounds': cure('Light', 1, 'a day’s rest'),
  'cure-moderate-wounds': cure('Moderate', 2, 'two days’ rest'),
  'cure-major-wounds': cure('Major', 3, 'three days’ rest'),
  'cure-serious-wounds': cure('Serious', 4, 'four days’ rest'),
  'cure-critical-wounds': cure('Critical', 5, 'five days’ rest'),
  // Ruling: no range or duration is printed. It is cast by touch, like the cures, and acts at once.
  'delay-death': {
    summary: 'Gives the dying longer in which to be healed.',
    range: 'touch',
    duration: 'instantaneous',
    targets: 1,
    table: {
      of: 'Time left, by the wound',
      rows: { critical: 'A week, for a day', grievous: 'A day, for a turn', mortal: 'An hour, for a round' },
    },
    choice: { of: 'The wound', usual: 'critical', options: alike(['critical', 'grievous', 'mortal']) },
    changes: [{ kind: 'delay-death', critical: weeks(1), grievous: days(1), mortal: hours(1) }],
  },
  'healing-circle': {
    summary: 'Each of several creatures nearby gains a day’s healing, or is freed from paralysis.',
    range: 30,
    duration: 'instantaneous',
    area: radius(30),
    targets: perLevel(2, { base: 1, every: 5, above: 1 }),
    healing: { amount: { daysOfRest: 1 } },
    changes: [{ kind: 'heal', orEnds: 'paralyzed' }],
  },
};
