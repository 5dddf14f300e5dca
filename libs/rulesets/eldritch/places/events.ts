import {
  because,
  counted,
  defineEvent,
  listed,
  nullable,
  objectShowing,
  oneOf,
  quote,
  term,
  thatApply,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { spoken } from '../phrases.js';
import { ALTAR_ALIGNMENTS, Darkness, HaltedRitual, Lair, PRESENCES } from './place.js';
import { Power, SOURCES } from './power.js';

/** A zone's power, with the name that it goes by. */
export const Standing = objectShowing(['kind', 'power'], {
  kind: nullable(term()),
  power: nullable(Power),
});

export const squareFeet = (area: number) => counted(area, 'square foot', 'square feet');

const nextRollAt = nullable(Type.Integer(), { description: 'Null if a yearly roll could change nothing' });

export const PlaceCreated = defineEvent(
  'PlaceCreated',
  'A place was put on the map; any power is by fiat.',
  {
    name: term(),
    area: Type.Integer(),
    hidden: Type.Boolean(),
    ...Standing.properties,
  },
  {
    shownTo: { everyone: ['name', 'area', 'hidden', 'kind', 'power'] },
    tell: ({ area, kind }, { subject }) =>
      `${subject} was put on the map, with ${squareFeet(area)}${kind === null ? '' : ` of ${spoken(kind)} ground`}.`,
  },
);

export const PlaceUpdated = defineEvent(
  'PlaceUpdated',
  'The Judge corrected the name or the area of the place.',
  { name: Type.Optional(term()), area: Type.Optional(Type.Integer()), reason: Type.String() },
  {
    shownTo: { everyone: ['name', 'area'] },
    tell: ({ name, area, reason }, { subject }) => {
      const changes = thatApply([
        name !== undefined && `the name ${quote(name)}`,
        area !== undefined && squareFeet(area),
      ]);
      return `The Judge gave ${subject} ${listed(changes)}${because(reason)}.`;
    },
  },
);

export const PlaceRevealed = defineEvent(
  'PlaceRevealed',
  'Everyone may now know of the place.',
  { reason: Type.Optional(Type.String()) },
  {
    shownTo: { everyone: [] },
    tell: ({ reason }, { subject }) => `${subject} was revealed${because(reason)}.`,
  },
);

export const PlaceHidden = defineEvent(
  'PlaceHidden',
  'Only the Judge may now know of the place, and of its past.',
  { reason: Type.String() },
  {
    shownTo: { everyone: [] },
    tell: ({ reason }, { subject }) => `${subject} was hidden${because(reason)}.`,
  },
);

export const AltarErected = defineEvent(
  'AltarErected',
  'An altar was built, or added to.',
  {
    alignment: oneOf(ALTAR_ALIGNMENTS),
    value: Type.Integer(),
    total: Type.Integer(),
  },
  {
    shownTo: { everyone: ['alignment', 'value', 'total'] },
    tell: ({ alignment, value }, { subject }) =>
      `A ${alignment} altar worth ${value} gp was erected in ${subject}.`,
  },
);

export const AltarDestroyed = defineEvent(
  'AltarDestroyed',
  'The altars of one alignment were destroyed.',
  {
    alignment: oneOf(ALTAR_ALIGNMENTS),
    value: Type.Integer(),
  },
  {
    shownTo: { everyone: ['alignment', 'value'] },
    tell: ({ alignment, value }, { subject }) =>
      `The ${alignment} altars of ${subject}, worth ${value} gp, were destroyed.`,
  },
);

export const DeadInterred = defineEvent(
  'DeadInterred',
  'More dead lie in the place.',
  {
    count: Type.Integer(),
    total: Type.Integer(),
    nextRollAt,
  },
  {
    shownTo: { everyone: ['count', 'total', 'nextRollAt'] },
    tell: ({ count, total }, { subject }) => `${subject} received ${count} dead, and held ${total}.`,
  },
);

export const CreaturesSettled = defineEvent(
  'CreaturesSettled',
  'More good creatures dwell in the place.',
  {
    hitDice: Type.Integer(),
    total: Type.Integer(),
    nextRollAt,
  },
  {
    shownTo: { everyone: ['hitDice', 'total', 'nextRollAt'] },
    tell: ({ hitDice, total }, { subject }) =>
      `Good creatures of ${hitDice} HD settled in ${subject}, making ${total} HD in all.`,
  },
);

export const YearlyRollMade = defineEvent(
  'YearlyRollMade',
  'The dead had their chance to shadow the place, or good creatures to illuminate it.',
  {
    presence: oneOf(PRESENCES),
    chance: Type.Integer({ description: 'In percent' }),
    roll: Type.Integer(),
    tookHold: Type.Boolean(),
    nextRollAt,
  },
  {
    shownTo: { everyone: ['presence', 'chance', 'roll', 'tookHold', 'nextRollAt'] },
    tell: ({ presence, chance, roll, tookHold }, { subject }) =>
      `The ${presence === 'dead' ? 'shadow of the dead' : 'light of good creatures'} ${tookHold ? 'took' : 'did not take'} hold in ${subject}, on a roll of ${roll} against ${chance}%.`,
  },
);

export const ProspectsChanged = defineEvent(
  'ProspectsChanged',
  'The dead or the good creatures lost their sway over the place, or regained their yearly chance of it.',
  { presence: oneOf(PRESENCES), tookHold: Type.Boolean(), nextRollAt },
  {
    shownTo: { everyone: ['presence', 'tookHold', 'nextRollAt'] },
    tell: ({ presence, nextRollAt: at }, words) => {
      const [who, sway] = presence === 'dead' ? ['The dead', 'shadow'] : ['Good creatures', 'illuminate'];
      return at === null
        ? `${who} could no longer ${sway} ${words.subject}.`
        : `${who} could ${sway} ${words.subject} again, from ${words.date(at)}.`;
    },
  },
);

export const PowerDecreed = defineEvent(
  'PowerDecreed',
  'The Judge gave the place a power by fiat, or left it to its sources. What rituals made of it is undone.',
  { ...Standing.properties, reason: Type.String() },
  {
    shownTo: { everyone: ['kind', 'power'] },
    tell: ({ kind, reason }, { subject }) =>
      `The Judge ${kind === null ? `left ${subject} to its own sources of power` : `made ${subject} ${spoken(kind)}`}${because(reason)}.`,
  },
);

export const PlacePowerChanged = defineEvent(
  'PlacePowerChanged',
  'The core or the fringe changed in power.',
  {
    ...Standing.properties,
    fringe: Standing,
  },
  {
    shownTo: { everyone: ['kind', 'power', 'fringe'] },
    tell: ({ kind, fringe }, { subject }) =>
      `${subject} became ${spoken(kind ?? 'ordinary')}${fringe.kind === kind ? '' : ` at its core and ${spoken(fringe.kind ?? 'ordinary')} at its fringe`}.`,
    tally: ({ kind, fringe }) => ({ kind, fringe: fringe.kind }),
  },
);

export const DarknessGathered = defineEvent(
  'DarknessGathered',
  'Undead came, and brought a sinkhole with them.',
  Darkness.properties,
  {
    shownTo: { everyone: ['zone', 'rank', 'radius'] },
    tell: ({ rank, radius }, { subject }) =>
      `A ${rank} darkness gathered in ${subject}, ${radius} feet around.`,
  },
);

export const DarknessLifted = defineEvent(
  'DarknessLifted',
  'Such undead left, or were dealt with.',
  Darkness.properties,
  {
    shownTo: { everyone: ['zone', 'rank', 'radius'] },
    tell: ({ rank }, { subject }) => `A ${rank} darkness lifted from ${subject}.`,
  },
);

export const LairEmpowered = defineEvent(
  'LairEmpowered',
  'A ritual raised the place a rank in one source, or past supreme gave it a gate.',
  Lair.properties,
  {
    shownTo: { everyone: ['source', 'rank', 'gate'] },
    tell: ({ source, rank, gate }, { subject }) =>
      gate
        ? `A lasting gate to the sphere of ${source} opened in ${subject}.`
        : `A ritual made ${subject} a ${rank} place of ${source}.`,
  },
);

export const CataclysmStruck = defineEvent(
  'CataclysmStruck',
  'A ritual overreached, and ruin fell on the hex around the place.',
  { source: oneOf(SOURCES) },
  {
    shownTo: { everyone: ['source'] },
    tell: ({ source }, { subject }) => `A cataclysm of ${source} struck the land around ${subject}.`,
  },
);

export const LairRitualHalted = defineEvent(
  'LairRitualHalted',
  'Strangers came into the lair, so its ritual waits. The work done on it is kept.',
  HaltedRitual.properties,
  {
    shownTo: { everyone: ['source'] },
    tell: ({ source }, { subject }) => `Strangers brought a ritual of ${source} to a halt in ${subject}.`,
  },
);

export const LairRitualResumed = defineEvent(
  'LairRitualResumed',
  'A ritual that strangers had halted goes on.',
  HaltedRitual.properties,
  {
    shownTo: { everyone: ['source'] },
    tell: ({ source }, { subject }) => `A ritual of ${source} was taken up again in ${subject}.`,
  },
);
