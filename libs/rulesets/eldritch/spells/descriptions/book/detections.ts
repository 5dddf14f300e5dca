import { hours, perLevel, rounds, turns, weeks } from '@leyline/mechanics';
import { HELPLESS } from '../../../conditions/natures.js';
import { SOURCES } from '../../../places/power.js';
import type { Deed } from '../../doing/deeds.js';
import type { Descriptions, Parts } from '../description.js';
import { bear, LEVEL, until, type Laying } from '../notation.js';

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

const SENSING = bear('sensing', { sustained: true });

const FINDING = { kind: 'find-place', on: 'caster', miles: 12 } as const;

const BORROWED_SENSE = {
  range: { miles: 500 },
  duration: 'concentration',
  figures: { 'turns before the caster may change creatures': 1 },
  effects: [SENSING],
  leftToJudge:
    'Which creature is reached, the nearest of its kind to where the caster points, and what it senses. It has no save and notices nothing. The caster may change creatures after a turn, and must if it leaves the range.',
} as const;

function surveying(needs: number, who: Laying = {}): Deed {
  return {
    ...SENSING,
    ...who,
    course: [{ after: turns(3), repeats: true, does: [{ kind: 'search', needs }] }],
  };
}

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

    leftToJudge: 'Which power it is, and the word that it says to each question, a round apart.',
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
        ...Object.fromEntries(
          SOURCES.map((source) => [source, { effects: [{ ...FINDING, source }, SENSING] }]),
        ),
      },
    },
    effects: [FINDING, SENSING],
  },
  'lay-of-the-land': {
    summary: 'Points the way to nearby lairs one by one, until a secret throw fails.',
    range: { miles: 3 },
    duration: 'concentration',
    figures: { 'turns for each search': 3, 'throw needed': 4, 'throw needed with Land Surveying': 2 },
    choice: {
      of: 'Whether the caster’s familiar has Land Surveying',
      usual: 'no',
      options: {
        no: {
          effects: [surveying(4, { except: ['land-surveying'] }), surveying(2, { only: ['land-surveying'] })],
        },
        yes: { effects: [surveying(2)] },
      },
    },
    leftToJudge:
      'For each throw of the search that succeeds, tell the way to the nearest lair not yet shown. If none is left, end the effect, and do not say why.',
  },
  'locate-distant-object': {
    summary: 'Points the way to a familiar thing, or the nearest of a kind; lead or gold hides it.',
    range: { miles: 1200 },
    duration: 'concentration',
    effects: [SENSING],
    leftToJudge:
      'The way to the thing, and roughly how far. It finds no creature, nothing behind lead or gold, and a unique thing only if the caster has seen it in person.',
  },
  'locate-haunting': {
    summary: 'Points the way to the nearest undead, or to a known one; lead or gold hides it.',
    range: { miles: 12 },
    duration: 'concentration',
    effects: [{ kind: 'find-undead', on: 'caster', miles: 12 }, SENSING],
    leftToJudge:
      'Undead that are on no sheet and in no place, and any that lead or gold hides. One is sought as the subject only if the caster has met it or knows its true name.',
  },
  'prophetic-dream': {
    summary: 'The caster’s next sleep brings one true but riddling revelation.',
    range: 'self',
    duration: until('the caster next sleeps'),
    effects: [bear('enchanted', { endsWhen: ['slept', 'died'] })],
    leftToJudge:
      'When a sleep ends the effect, tell the dream: something true, in symbols, of what the caster asked about or of what the gods choose.',
  },
  'shared-dream': {
    summary: 'The caster talks with a distant sleeper in a dream, which both remember.',
    range: { miles: 500 },
    duration: rounds(LEVEL),
    targets: 1,
    inTrance: true,
    choice: {
      of: 'How the other is found',
      usual: 'asleep',
      options: {
        asleep: { effects: [bear('dreaming', { dismissible: true })] },
        awake: { effects: [bear('dreaming', { dismissible: true, lasts: 'until-ended' })] },
      },
    },
    leftToJudge:
      'Whether the caster has named the other well enough, and what is said and shown. For one who waits, apply the spell when the other falls asleep.',
  },
  spiritwalk: {
    summary: 'The caster’s spirit roams unseen through walls while the body lies entranced.',
    range: 'self',
    duration: hours(LEVEL),
    choice: {
      of: 'What befalls the spirit. The second is for when the spell is applied later',
      usual: 'walks',
      options: {
        // Ruling: a body that has no hit points when the spirit returns is destroyed.
        walks: {
          effects: [
            bear('spiritwalking', {
              hooks: HELPLESS,
              curedBy: ['dispel-evil'],
              dismissible: true,
              onEnd: [{ kind: 'die', only: ['felled'] }],
            }),
          ],
        },
        destroyed: {
          effects: [
            { kind: 'cure', on: 'caster', conditions: ['spiritwalking'], triggered: true },
            bear('catatonic', {
              lasts: 'until-ended',
              curedBy: ['restore-life-and-limb', 'resurrection'],
              triggered: true,
            }),
          ],
        },
      },
    },
    leftToJudge:
      'Where the spirit goes and what it sees; wards against magic or evil shut it out. The sheet’s hit points are the body’s. The spirit is seen only by magic, and hurt only by spells and magic weapons.',
  },
};
