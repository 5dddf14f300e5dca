import {
  defineCommand,
  defineEvent,
  field,
  HOUR,
  on,
  refuse,
  Type,
  withFields,
  type Timer,
} from 'leyline/kernel';
import { Character } from './character.js';

const CandleLit = defineEvent(
  'CandleLit',
  'The character lit a candle.',
  { wax: Type.Integer(), until: Type.Integer() },
  {
    shownTo: { owner: ['wax', 'until'] },
    tell: ({ wax }, { subject }) => `${subject} lit a candle of ${wax} oz.`,
  },
);

const CandleWentOut = defineEvent(
  'CandleWentOut',
  'The candle burned down.',
  {},
  { shownTo: { owner: [] }, tell: (_, { subject }) => `${subject}’s candle went out.` },
);

export const lightCandle = defineCommand({
  name: 'LightCandle',
  summary: 'Lights a candle. It burns an hour for each ounce of wax, and d6 more.',
  role: 'player',
  body: withFields({ character: field.actor, wax: field.integer(1, 100) }),
  rolls: { wick: 6 },
  result: Type.Object({ hours: Type.Integer() }),
  decide({ character, wax }, world) {
    const bearer = world.get(Character, character);
    if (bearer.litUntil !== null) return refuse('already-lit', `${bearer.name} has a candle burning.`);
    if (bearer.wax < wax) return refuse('not-enough-wax', `${bearer.name} has ${bearer.wax} oz of wax.`);
    const hours = wax + world.roll(Character, character, 'wick', 6);
    world.record(Character, character, CandleLit({ wax, until: world.now + hours * HOUR }));
    return { hours };
  },
});

/** Nothing is ever scheduled: when a timer is due follows from the state. */
export const burningDown: Timer<Character> = {
  kind: 'candle',
  due: ({ litUntil }) => litUntil,
  fire: ({ id }, world) => world.record(Character, id, CandleWentOut({})),
};

export const candleReducers = [
  on(CandleLit, (bearer: Character, { wax, until }) => ({
    ...bearer,
    wax: bearer.wax - wax,
    litUntil: until,
  })),
  on(CandleWentOut, (bearer: Character) => ({ ...bearer, litUntil: null })),
];
