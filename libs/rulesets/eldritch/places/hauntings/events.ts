import { counted, defineEvent, diceIn, listed, nullable, on, oneOf } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { ELEMENTS } from '../../words/magic.js';
import { Corpse, Elementals, Incursion, type Chance, type Place } from '../place.js';
import { RANKS } from '../power.js';

const ids = Type.Array(Type.Integer());

export const CorpsesLeft = defineEvent(
  'CorpsesLeft',
  'Bodies were left unburned in the place.',
  { corpses: Type.Array(Corpse) },
  {
    shownTo: { everyone: ['corpses'] },
    tell: ({ corpses }, { subject }) => `${subject} was left with ${counted(corpses.length, 'more corpse')}.`,
  },
);

export const CorpsesRemoved = defineEvent(
  'CorpsesRemoved',
  'Bodies were burned or carried off, and will not rise.',
  { ids },
  {
    shownTo: { everyone: ['ids'] },
    tell: ({ ids: { length } }, { subject }) => `${subject} was rid of ${counted(length, 'corpse')}.`,
  },
);

export const CorpsesFated = defineEvent(
  'CorpsesFated',
  'Whether and when some bodies will rise was settled anew. Only the Judge reads it.',
  {
    fates: Type.Array(
      Type.Object({
        id: Type.Integer(),
        rolledFor: nullable(oneOf(RANKS)),
        risesAt: nullable(Type.Integer()),
      }),
    ),
  },
  {
    tell: ({ fates }, { subject }) =>
      `Of ${counted(fates.length, 'corpse')} in ${subject}, ${fates.filter(({ risesAt }) => risesAt !== null).length} would rise.`,
  },
);

export const CorpseRose = defineEvent(
  'CorpseRose',
  'A body returned as undead.',
  {
    ...Type.Pick(Corpse, ['id', 'name', 'zone', 'character']).properties,
    hitPointsPerDie: Type.Integer({ description: 'What the sinkhole adds for good' }),
  },
  {
    shownTo: { everyone: ['id', 'name', 'zone', 'hitPointsPerDie'] },
    tell: ({ name }, { subject }) => `A corpse (${name}) rose as undead in ${subject}.`,
    tally: () => ({ corpsesRisen: 1 }),
  },
);

export const IncursionForeseen = defineEvent(
  'IncursionForeseen',
  'The checks for an element’s creatures were rolled, up to the one that brings them. Only the Judge reads it.',
  { incursion: Incursion },
  {
    tell: ({ incursion: { element, arrivesAt } }, words) =>
      `Creatures of ${element} would come to ${words.subject} on ${words.date(arrivesAt)}, if it stood empty.`,
  },
);

export const IncursionAverted = defineEvent(
  'IncursionAverted',
  'The creatures that were due will not come: the place was occupied, or its power or the rules changed. Only the Judge reads it.',
  { element: oneOf(ELEMENTS) },
  {
    tell: ({ element }, { subject }) =>
      `The creatures of ${element} that were due did not come to ${subject}.`,
  },
);

export const ElementalsManifested = defineEvent(
  'ElementalsManifested',
  'Creatures of an element’s sphere appeared in the empty place.',
  Elementals.properties,
  {
    shownTo: { everyone: ['element'] },
    tell: ({ element }, { subject }) => `Creatures of ${element} manifested in ${subject}.`,
    tally: ({ element }) => ({ incursions: { [element]: 1 } }),
  },
);

export const ElementalsLeft = defineEvent(
  'ElementalsLeft',
  'Such creatures went home, or were driven off.',
  { elements: Type.Array(oneOf(ELEMENTS)), drivenOff: Type.Boolean() },
  {
    shownTo: { everyone: ['elements', 'drivenOff'] },
    tell: ({ elements, drivenOff }, { subject }) =>
      `The creatures of ${listed(elements)} ${drivenOff ? 'were driven from' : 'left'} ${subject}.`,
  },
);

export const UndeadDrivenOff = defineEvent(
  'UndeadDrivenOff',
  'Undead that rose in the place were destroyed: a character’s, or else the nameless first and then the latest to rise.',
  { count: Type.Integer(), total: Type.Integer(), character: Corpse.properties.character },
  {
    shownTo: { everyone: ['count', 'total'] },
    tell: ({ count, total }, { subject }) => `${subject} was rid of ${count} undead, and held ${total}.`,
  },
);

export const OccupancyChanged = defineEvent(
  'OccupancyChanged',
  'Creatures that have no sheet moved in, or out.',
  { occupied: Type.Boolean() },
  {
    shownTo: { everyone: ['occupied'] },
    tell: ({ occupied }, { subject }) => `${subject} was ${occupied ? 'occupied' : 'vacated'}.`,
  },
);

function withoutCorpses(place: Place, gone: readonly number[]): Place {
  return {
    ...place,
    corpses: (place.corpses ?? []).filter(({ id }) => !gone.includes(id)),
    chances: Object.fromEntries(
      Object.entries(place.chances ?? {}).filter(([id]) => !gone.includes(Number(id))),
    ),
  };
}

function chancesAfter(
  { chances = {} }: Place,
  before: Corpse,
  after: Corpse,
  time: number,
): readonly Chance[] {
  const earlier = chances[before.id] ?? [];
  if (after === before) return earlier;
  const isHeldBack =
    after.rolledFor === before.rolledFor || (earlier.length === 0 && Boolean(before.risesAt));
  return after.rolledFor && !isHeldBack ? [...earlier, { rank: after.rolledFor, thrownAt: time }] : [];
}

function withoutIncursion(place: Place, element: string): Place {
  return { ...place, incursions: (place.incursions ?? []).filter((each) => each.element !== element) };
}

export const hauntingReducers = [
  on(CorpsesLeft, (place: Place, { corpses }) => ({
    ...place,
    corpses: [...(place.corpses ?? []), ...corpses],
    corpsesLeft: Math.max(place.corpsesLeft ?? 0, ...corpses.map(({ id }) => id)),
  })),
  on(CorpsesRemoved, (place: Place, removed) => withoutCorpses(place, removed.ids)),
  on(CorpsesFated, (place: Place, { fates }, time) => {
    const changes = (place.corpses ?? []).map((before) => {
      const fate = fates.find(({ id }) => id === before.id);
      return { before, after: fate ? { ...before, ...fate } : before };
    });
    return {
      ...place,
      corpses: changes.map(({ after }) => after),
      chances: Object.fromEntries(
        changes.map(({ before, after }) => [after.id, chancesAfter(place, before, after, time)]),
      ),
    };
  }),
  on(CorpseRose, (place: Place, { id, character }) => ({
    ...withoutCorpses(place, [id]),
    risen: (place.risen ?? []).concat(character ?? []),
    undead: (place.undead ?? 0) + 1,
  })),
  on(IncursionForeseen, (place: Place, data) => {
    const { incursion } = data;
    const days = diceIn(data).flatMap(({ purpose, face }) => (purpose === 'incursionDays' ? face : []));
    return {
      ...place,
      incursions: [...(withoutIncursion(place, incursion.element).incursions ?? []), incursion],
      checks: { ...place.checks, [incursion.element]: days },
    };
  }),
  on(IncursionAverted, (place: Place, { element }) => withoutIncursion(place, element)),
  on(ElementalsManifested, (place: Place, { element, leavesAt = null }) => ({
    ...withoutIncursion(place, element),
    elementals: [...(place.elementals ?? []), { element, leavesAt }],
  })),
  on(ElementalsLeft, (place: Place, { elements }) => ({
    ...place,
    elementals: (place.elementals ?? []).filter(({ element }) => !elements.includes(element)),
  })),
  on(UndeadDrivenOff, (place: Place, { total, character }) => ({
    ...place,
    undead: total,
    risen: (place.risen ?? []).filter((each) => each !== character).slice(0, total),
  })),
  on(OccupancyChanged, (place: Place, { occupied }) => ({ ...place, occupied })),
];
