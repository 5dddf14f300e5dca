import { hours, perLevel, rounds, weeks } from '@leyline/mechanics';
import { SOURCES } from '../../../places/power.js';
import type { Descriptions, Parts } from '../description.js';
import { lay, LEVEL, until } from '../notation.js';

const QUESTIONS = perLevel(1, { every: 2 });

function sphere(unknownPercent: number, truthPercent: number, insanity: number): Parts {
  const insanityPercent = perLevel(-5, { base: insanity, above: 11 });
  return {
    figures: {
      'percent chance that it does not know': unknownPercent,
      'percent chance of a true answer': truthPercent,
      'percent chance of insanity': insanityPercent,
    },
    effects: [
      {
        kind: 'contact',
        on: 'caster',
        questions: QUESTIONS,
        unknownPercent,
        truthPercent,
        insanityPercent,
        insanityPerQuestion: weeks(1),
      },
    ],
  };
}

const FINDING = { kind: 'find-place', on: 'caster', miles: 12 } as const;

const BORROWED_SENSE = {
  range: { miles: 500 },
  duration: 'concentration',
  figures: { 'turns before the caster may change creatures': 1 },
} as const;

export const DETECTIONS: Descriptions = {
  'clairaudience-greater': {
    summary: 'The caster hears what far-off creatures of one kind hear; lead blocks it.',
    ...BORROWED_SENSE,
  },
  'clairvoyance-greater': {
    summary: 'The caster sees what far-off creatures of one kind see; lead blocks it.',
    ...BORROWED_SENSE,
  },
  'contact-other-sphere': {
    summary: 'An alien power gives one-word answers; a farther one knows more, and is likelier to madden.',
    range: 'self',
    duration: { until: 'the questions are asked', atMost: rounds(QUESTIONS), concentration: true },
    figures: { questions: QUESTIONS, 'weeks of insanity for each question asked': 1 },
    choice: {
      of: 'The sphere’s distance',
      usual: '1',
      options: {
        1: sphere(85, 40, 1),
        2: sphere(80, 45, 3),
        3: sphere(75, 50, 5),
        4: sphere(70, 55, 10),
        5: sphere(65, 60, 15),
        6: sphere(60, 65, 20),
        7: sphere(50, 70, 25),
        8: sphere(40, 75, 30),
        9: sphere(30, 80, 35),
        10: sphere(20, 85, 40),
        11: sphere(10, 90, 45),
        12: sphere(5, 95, 50),
      },
    },
  },
  'find-place-of-power': {
    summary: 'Points the way to the strongest place of power nearby, of any type or of one.',
    range: { miles: 12 },
    duration: 'concentration',
    choice: {
      of: 'The source that is sought',
      usual: 'any',
      options: {
        any: {},
        ...Object.fromEntries(SOURCES.map((source) => [source, { effects: [{ ...FINDING, source }] }])),
      },
    },
    effects: [FINDING],
  },
  'lay-of-the-land': {
    summary: 'Points the way to nearby lairs one by one, until a secret throw fails.',
    range: { miles: 3 },
    duration: 'concentration',
    figures: { 'turns for each search': 3, 'throw needed': 4, 'throw needed with Land Surveying': 2 },
  },
  'locate-distant-object': {
    summary: 'Points the way to a familiar thing, or the nearest of a kind; lead or gold hides it.',
    range: { miles: 1200 },
    duration: 'concentration',
  },
  'locate-haunting': {
    summary: 'Points the way to the nearest undead, or to a known one; lead or gold hides it.',
    range: { miles: 12 },
    duration: 'concentration',
  },
  'prophetic-dream': {
    summary: 'The caster’s next sleep brings one true but riddling revelation.',
    range: 'self',
    duration: until('the caster next sleeps'),
  },
  'shared-dream': {
    summary: 'The caster talks with a distant sleeper in a dream, which both remember.',
    range: { miles: 500 },
    duration: rounds(LEVEL),
    targets: 1,
  },
  spiritwalk: {
    summary: 'The caster’s spirit roams unseen through walls while the body lies entranced.',
    range: 'self',
    duration: hours(LEVEL),
    effects: [lay('spiritwalking', { curedBy: ['dispel-evil'], on: 'caster' })],
  },
};
