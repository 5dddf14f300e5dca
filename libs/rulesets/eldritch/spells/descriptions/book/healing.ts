import { days, hours, perLevel, weeks, type Period } from '@leyline/mechanics';
import { WOUND_CURES } from '../../../conditions/natures.js';
import type { Description, Descriptions, Parts } from '../description.js';
import { harm, heal, radius, remedy } from '../notation.js';

/** Any spell that restores hit points, for a condition that "magical healing" ends. */
export const MAGICAL_HEALING = [...WOUND_CURES, 'healing-circle', 'restore-life-and-limb'];

export const TOUCHING = 'The attack throw to touch one who resists. Name the subject only after a hit.';

/** It ends paralysis only in place of healing. */
const healingAs = (spell: string) => remedy(spell, { spares: ['paralyzed'] });

function cure(wounds: string, daysOfRest: number, rest: string): Description {
  return {
    summary: `A touch heals as much as ${rest} would, or else ends paralysis; it hurts the undead.`,
    range: 'touch',
    duration: 'instantaneous',
    targets: 1,
    effects: [
      heal({ daysOfRest }, { orEnds: 'paralyzed', reversedFor: ['undead'] }),
      { ...healingAs(`cure-${wounds.toLowerCase()}-wounds`), except: ['undead', 'dead'] },
    ],
    leftToJudge: TOUCHING,
    reverse: {
      name: `Cause ${wounds} Wounds`,
      shade: 'black',
      summary: `A touch takes as many hit points as ${rest} would restore; it heals the undead.`,
      attackThrow: true,
      effects: [harm({ daysOfRest }, { reversedFor: ['undead'] })],
    },
  };
}

const atoning = (relief: 'alignment' | 'weakness'): Parts => ({
  effects: [{ kind: 'atone', purityPerPoint: weeks(1), relief }],
});

const delaying = (wound: string, lasts: Period): Parts => ({
  effects: [{ kind: 'delay-death', wound, lasts }],
});

export const HEALING: Descriptions = {
  atonement: {
    summary:
      'Undoes a forced change of alignment at once, or, after weeks of purity, some of corruption’s work.',
    range: 0,
    duration: 'permanent',
    targets: 1,
    figures: { 'weeks of purity for each point of corruption': 1 },
    choice: {
      of: 'What it restores',
      usual: 'alignment',
      options: { alignment: atoning('alignment'), weakness: atoning('weakness') },
    },
    leftToJudge:
      'Whether a deed is Chaotic: ending the effect then breaks the atonement. Whether magic forced an alignment: say so on the sheet.',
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
    choice: {
      of: 'The wound',
      usual: 'critical',
      options: {
        critical: delaying('critical', weeks(1)),
        grievous: delaying('grievous', days(1)),
        mortal: delaying('mortal', hours(1)),
      },
    },
    leftToJudge:
      'How grave the wound is, by the Mortal Wounds table of another book, and any lasting harm that it does.',
  },
  'healing-circle': {
    summary: 'Each of several creatures nearby gains a day’s healing, or is freed from paralysis.',
    range: 30,
    duration: 'instantaneous',
    area: radius(30),
    targets: perLevel(2, { base: 1, every: 5, above: 1 }),
    effects: [
      heal({ daysOfRest: 1 }, { orEnds: 'paralyzed' }),
      { ...healingAs('healing-circle'), except: ['dead'] },
    ],
  },
};
