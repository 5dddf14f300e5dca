import { field, invalidField, refuse, required, withFields } from '@leyline/kernel/public';
import { AtPlace, changingPlace } from './changing.js';
import { AltarSmashed, ShrineErected, ShrinesDestroyed } from './cleansing/events.js';
import { AltarDestroyed, AltarErected } from './events.js';
import { ALTAR_ALIGNMENTS } from './place.js';

const LEAST_VALUE = 100;
const MOST_VALUE = 1e12;

class Altar extends withFields(AtPlace, { alignment: field.word(ALTAR_ALIGNMENTS) }) {}

class ErectAltar extends withFields(Altar, {
  value: required(field.integer(LEAST_VALUE, MOST_VALUE, 'gp'), 'In gp; it reaches a square foot for each'),
}) {}

export const erectAltar = changingPlace({
  name: 'ErectAltar',
  summary: 'Builds an altar, which shadows or illuminates at once. Altars of one alignment add up.',
  presentation: {
    title: 'Erect an altar',
    topic: 'Places',
    keywords: 'build sinkhole pinnacle shadow temple',
    headlines: [['The altar stands', 'plain']],
    leads: ['kind', 'altars'],
  },
  body: ErectAltar,
  change: ({ alignment, value }, { altars }) =>
    altars[alignment] + value > MOST_VALUE
      ? invalidField('value', `would bring these altars above ${MOST_VALUE} gp`)
      : AltarErected({ alignment, value, total: altars[alignment] + value }),
});

export const destroyAltar = changingPlace({
  name: 'DestroyAltar',
  summary: 'Destroys a place’s altars of one alignment, and the power that came from them.',
  presentation: {
    title: 'Destroy altars',
    topic: 'Places',
    keywords: 'sinkhole pinnacle cleanse',
    grave: true,
    headlines: [['The altars are destroyed', 'plain']],
    leads: ['kind', 'altars'],
  },
  body: Altar,
  change: ({ alignment }, { name, altars }) =>
    altars[alignment] === 0
      ? refuse('no-altar', `${name} has no ${alignment} altar to destroy.`)
      : AltarDestroyed({ alignment, value: altars[alignment] }),
});

export const smashAltar = changingPlace({
  name: 'SmashAltar',
  summary:
    'Breaks a place’s altars of one alignment. Their power lasts until the remains are blessed or baned.',
  presentation: {
    title: 'Smash altars',
    topic: 'Places',
    keywords: 'break sinkhole pinnacle',
    grave: true,
    headlines: [['The altars are smashed', 'plain']],
    leads: ['kind', 'smashedAltars'],
  },
  body: Altar,
  change: ({ alignment }, { name, altars, smashed = [] }) =>
    altars[alignment] === 0 || smashed.includes(alignment)
      ? refuse('no-altar', `${name} has no ${alignment} altar standing.`)
      : AltarSmashed({ alignment }),
});

class ErectShrine extends withFields(AtPlace, {
  value: required(field.integer(1, MOST_VALUE, 'gp'), 'In gp'),
}) {}

export const erectShrine = changingPlace({
  name: 'ErectShrine',
  summary:
    'Builds a Lawful shrine. Shrines worth 5 gp for each of the dead end their shadow, and prevent it.',
  presentation: {
    title: 'Erect a shrine',
    topic: 'Places',
    keywords: 'build sinkhole cleanse',
    use: 'seldom',
    headlines: [['The shrine stands', 'plain']],
    leads: ['kind', 'shrines'],
  },
  body: ErectShrine,
  change: ({ value }, { shrines = 0 }) =>
    shrines + value > MOST_VALUE
      ? invalidField('value', `would bring the shrines above ${MOST_VALUE} gp`)
      : ShrineErected({ value, total: shrines + value }),
});

export const destroyShrines = changingPlace({
  name: 'DestroyShrines',
  summary: 'Destroys a place’s shrines, so that its dead may shadow it again.',
  presentation: {
    topic: 'Places',
    keywords: 'desecrate sinkhole',
    use: 'seldom',
    grave: true,
    startsFrom: { place: { 'shrines.value': true } },
    headlines: [['The shrines are destroyed', 'plain']],
    leads: ['kind', 'shrines'],
  },
  body: AtPlace,
  change: (_, { name, shrines: value = 0 }) =>
    value === 0 ? refuse('no-shrine', `${name} has no shrine to destroy.`) : ShrinesDestroyed({ value }),
});
