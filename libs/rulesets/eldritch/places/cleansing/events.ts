import { AnyCharacter, counted, defineEvent, idOf, on, oneOf } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { squareFeet } from '../events.js';
import { Abatement, ALTAR_ALIGNMENTS, PRESENCES, type Place } from '../place.js';

/** No rule lays more now, but in a log of release 0.1.0 one more displaces the oldest. */
export const MOST_ABATEMENTS = 100;

const MEANS_TOLD = {
  chaos: { spell: 'A blessing', water: 'Holy water' },
  law: { spell: 'A bane', water: 'Unholy water' },
};

export const PlaceAbated = defineEvent(
  'PlaceAbated',
  'A blessing, a bane, or holy or unholy water weakens the place for a time.',
  Abatement.properties,
  {
    shownTo: { everyone: ['against', 'means', 'zone', 'area', 'until'] },
    tell: ({ against, means, area, zone, until }, words) =>
      `${MEANS_TOLD[against][means]} covered ${squareFeet(area)} at the ${zone} of ${words.subject} until ${words.date(until)}.`,
  },
);

export const AbatementsEnded = defineEvent(
  'AbatementsEnded',
  'The blessings and banes whose time was up wore off.',
  { count: Type.Integer() },
  {
    shownTo: { everyone: ['count'] },
    tell: ({ count }, { subject }) =>
      `In ${subject}, ${counted(count, 'blessing or bane', 'blessings or banes')} wore off.`,
  },
);

export const AltarSmashed = defineEvent(
  'AltarSmashed',
  'The altars of one alignment lie broken, but keep their power.',
  { alignment: oneOf(ALTAR_ALIGNMENTS) },
  {
    shownTo: { everyone: ['alignment'] },
    tell: ({ alignment }, { subject }) => `The ${alignment} altars of ${subject} were smashed.`,
  },
);

export const PresenceDispelled = defineEvent(
  'PresenceDispelled',
  'The shadow of the dead, or the light of good creatures, was dispelled. It may return.',
  { presence: oneOf(PRESENCES) },
  {
    shownTo: { everyone: ['presence'] },
    tell: ({ presence }, { subject }) =>
      `The ${presence === 'dead' ? 'shadow of the dead' : 'light of good creatures'} was dispelled from ${subject}.`,
  },
);

export const DeadCremated = defineEvent(
  'DeadCremated',
  'A Lawful caster burned some of the interred dead.',
  { count: Type.Integer(), total: Type.Integer(), by: Type.Optional(idOf(AnyCharacter)) },
  {
    shownTo: { everyone: ['count', 'total'] },
    tell: ({ count, total }, { subject }) =>
      `${subject} had ${count} of its dead cremated, and held ${total}.`,
  },
);

export const ShrineErected = defineEvent(
  'ShrineErected',
  'A shrine to the Lawful powers was built.',
  { value: Type.Integer(), total: Type.Integer() },
  {
    shownTo: { everyone: ['value', 'total'] },
    tell: ({ value }, { subject }) => `A shrine worth ${value} gp was erected in ${subject}.`,
  },
);

export const ShrinesDestroyed = defineEvent(
  'ShrinesDestroyed',
  'The place lost its shrines.',
  { value: Type.Integer() },
  {
    shownTo: { everyone: ['value'] },
    tell: ({ value }, { subject }) => `The shrines of ${subject}, worth ${value} gp, were destroyed.`,
  },
);

export const CreaturesDrivenOff = defineEvent(
  'CreaturesDrivenOff',
  'Good creatures were slain, or left.',
  { hitDice: Type.Integer(), total: Type.Integer() },
  {
    shownTo: { everyone: ['hitDice', 'total'] },
    tell: ({ hitDice, total }, { subject }) =>
      `${subject} lost good creatures of ${hitDice} HD, and kept ${total} HD.`,
  },
);

export const cleansingReducers = [
  on(PlaceAbated, (place: Place, { against, means, zone, area, until, within = [] }) => ({
    ...place,
    abatements: [...(place.abatements ?? []), { against, means, zone, area, until, within }].slice(
      -MOST_ABATEMENTS,
    ),
  })),
  on(AbatementsEnded, (place: Place, _, time) => ({
    ...place,
    abatements: (place.abatements ?? []).filter(({ until }) => until > time),
  })),
  on(AltarSmashed, (place: Place, { alignment }) => ({
    ...place,
    smashed: [...(place.smashed ?? []), alignment],
  })),
  on(PresenceDispelled, (place: Place, { presence }) => ({
    ...place,
    [presence]: { ...place[presence], tookHold: false },
  })),
  on(DeadCremated, (place: Place, { total }) => ({ ...place, dead: { ...place.dead, amount: total } })),
  on(ShrineErected, (place: Place, { total }) => ({ ...place, shrines: total })),
  on(ShrinesDestroyed, (place: Place) => ({ ...place, shrines: 0 })),
  on(CreaturesDrivenOff, (place: Place, { total }) => ({
    ...place,
    creatures: { ...place.creatures, amount: total },
  })),
];
