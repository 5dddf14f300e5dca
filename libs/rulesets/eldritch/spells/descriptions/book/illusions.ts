import { immuneTo, perLevel, rounds, turns } from '@leyline/mechanics';
import type { Descriptions } from '../description.js';
import { disbelieves, lay, LEVEL, radius, until, type Laying } from '../notation.js';

const IF_DOUBTED = { note: 'Only for one who tries to disbelieve.' };

const SILENCE: Laying = {
  sustained: true,
  lingers: rounds(3),
  hooks: [{ kind: 'ward', against: ['sonic', 'language'] }, immuneTo('sonic')],
};
const CASTERS_LEAD = { 'levels by which a caster’s light or darkness prevails over another’s': 3 };

export const ILLUSIONS: Descriptions = {
  'auditory-illusion': {
    summary: 'Makes any noise, moving or still, up to the din of a small crowd.',
    range: 60,
    duration: turns(1),
    save: disbelieves('spells', IF_DOUBTED),
    is: ['sonic'],
    illusion: ['sound'],
    figures: { 'as loud as this many people': 30 },
    leftToJudge:
      'What is heard, where it moves within range, and how many creatures of another size it could pass for. Name as subjects only those who try to disbelieve.',
  },
  'illusory-interior': {
    summary: 'Dresses part of a room with false walls and furniture, for the eye alone.',
    range: { feet: perLevel(10) },
    duration: until('dispelled'),
    area: { shape: 'block', length: 10, width: 10, height: 10 },
    save: disbelieves('spells', { note: 'Only for one who handles it.' }),
    illusion: [],
    leftToJudge:
      'What it hides or shows, which can be nothing alive or out of doors, and its dispelling. Name as subjects those who handle it.',
  },
  mirage: {
    summary: 'A stronghold or a stretch of land seems to be something else.',
    range: 240,
    duration: until('dispelled'),
    save: disbelieves('spells', IF_DOUBTED),
    illusion: ['sound', 'smell'],
    leftToJudge:
      'What the place seems to be, all of which must be in range, and its dispelling. Name as subjects only those who try to see through it.',
  },
  noiselessness: {
    summary:
      'No sound exists around the caster, so none there can talk or cast; the caster’s speaking ends it.',
    range: 'self',
    duration: { until: '3 rounds after concentration ends', concentration: true },
    area: radius(10, 'sphere'),
    illusion: ['sound'],
    effects: [
      lay('silenced', SILENCE),
      lay('silenced', { ...SILENCE, on: 'caster', save: 'either', dismissible: true, carries: true }),
    ],
    leftToJudge:
      'Who is in the sphere as people move: end the effect for one who leaves it. No sound crosses it either way.',
  },
  'spectral-legion': {
    summary: 'A phantom military unit, which none can disbelieve, marches until it is struck.',
    range: 720,
    duration: 'concentration',
    illusion: ['sound'],
    figures: { 'Armor Class': 0 },
    table: {
      of: 'Most creatures shown, by size',
      rows: { 'man-sized': '120', large: '60', huge: '20', gigantic: '5', colossal: '1' },
    },
    effects: [lay('enchanted', { on: 'caster', sustained: true, dismissible: true })],
    leftToJudge:
      'The unit looks as the caster likes, and moves within range as a real one would, on the caster’s initiative. The caster goes at half speed and cannot attack. End the effect when an enemy hits Armor Class 0.',
  },
};

export const LIGHTS: Descriptions = {
  illumination: {
    summary: 'A spot or a thing shines like a torch.',
    range: 120,
    duration: turns(perLevel(1, { base: 6 })),
    area: radius(30, 'sphere'),
    figures: { 'further feet of a fainter effect': 30, ...CASTERS_LEAD },
    reverse: {
      name: 'Tenebrosity',
      shade: 'black',
      summary: 'A spot or a thing sheds a gloom that defeats lamps and infravision.',
    },
    leftToJudge:
      'Where the light or the darkness falls. Where the two meet, both go out, unless one’s caster is 3 or more levels the higher: that one stays. A continual one of the other kind puts it out.',
  },
  // Ruling: a caster who sustains all that they can lets the oldest go.
  'illumination-continual': {
    summary: 'A spot or a thing shines like day, for as long as the caster cares to sustain it.',
    range: 360,
    duration: until('the caster stops sustaining it'),
    area: radius(30, 'sphere'),
    figures: { 'further feet of a fainter effect': 60, 'most sustained at once': LEVEL, ...CASTERS_LEAD },
    effects: [
      lay('sustaining', { on: 'caster', again: 'adds', mostPerLevel: 1, curedBy: [], dismissible: true }),
    ],
    reverse: {
      name: 'Tenebrosity, Continual',
      shade: 'black',
      summary: 'A spot or a thing sheds utter blackness, for as long as the caster cares to sustain it.',
      figures: { 'feet within which lamps and infravision fail': 60 },
    },
    leftToJudge:
      'Where the light or the darkness falls, and its dispelling. It puts out a lesser spell of the other kind. Where two continual ones overlap, neither works, unless one’s caster is 3 or more levels the higher: that one does.',
  },
};
