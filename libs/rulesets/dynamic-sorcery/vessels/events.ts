import {
  counted,
  defineEvent,
  hinted,
  idOf,
  inWords,
  listed,
  nullable,
  on,
  oneOf,
  term,
  type SentenceContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Subjects } from '../magic/magic.js';
import { Character } from '../sheet/character.js';
import { acquiring } from '../sheet/possessions.js';
import { Charge, Vessel } from '../sheet/vessel.js';
import { PurchaseDc, Spell } from '../spells/spell.js';

const names = (spells: readonly string[], words: SentenceContext) =>
  listed(spells.map((spell) => words.name(Spell, spell)));

export const Cost = Type.Object({
  purchaseDc: PurchaseDc,
  costTimes: hinted(Type.Integer({ description: 'A reusable fetish costs four times that' }), {
    title: 'Times the cost',
  }),
  componentsDcs: hinted(
    Type.Array(Type.Integer(), { description: 'Of extraordinary components, bought besides' }),
    { title: 'Components’ purchase DCs' },
  ),
});

export const VesselMade = defineEvent(
  'VesselMade',
  'The character made an empty fetish, potion or oil.',
  { vessel: Vessel, ...Cost.properties },
  {
    shownTo: { owner: ['vessel', 'purchaseDc', 'costTimes', 'componentsDcs'] },
    tell: ({ vessel, purchaseDc }, { subject }) =>
      `${subject} made ${vessel.name} to hold ${counted(vessel.levels, 'level')}, at purchase DC ${purchaseDc}.`,
  },
);

export const VesselReceived = defineEvent(
  'VesselReceived',
  'The character was given a vessel.',
  { vessel: Vessel, from: idOf(Character) },
  {
    shownTo: { owner: ['vessel', 'from'] },
    tell: ({ vessel, from }, words) =>
      `${words.subject} received ${vessel.name} from ${words.name(Character, from)}.`,
  },
);

export const VesselLost = defineEvent(
  'VesselLost',
  'The character no longer has a vessel.',
  { vessel: term(), cause: oneOf(['consumed', 'discarded', 'given']), to: nullable(idOf(Character)) },
  {
    shownTo: { owner: ['vessel', 'cause', 'to'] },
    tell: ({ vessel, cause, to }, words) =>
      `${words.subject}’s ${inWords(vessel)} was ${cause}${to === null ? '' : ` to ${words.name(Character, to)}`}.`,
  },
);

/** Each event that changes what a vessel holds records all that it then holds. */
const holding = { vessel: term(), charges: Type.Array(Charge) };
const spells = Type.Array(idOf(Spell));

export const SpellStored = defineEvent(
  'SpellStored',
  'A spell was cast into a vessel.',
  { ...holding, spell: idOf(Spell) },
  {
    shownTo: { owner: ['vessel', 'charges', 'spell'] },
    tell: ({ vessel, spell }, words) =>
      `${words.subject} stored ${words.name(Spell, spell)} in the ${inWords(vessel)}.`,
  },
);

export const FetishRefreshed = defineEvent(
  'FetishRefreshed',
  'Hung spells will last longer.',
  { ...holding, expiresAt: Type.Integer() },
  {
    shownTo: { owner: ['vessel', 'charges', 'expiresAt'] },
    tell: ({ vessel, expiresAt }, words) =>
      `${words.subject} refreshed the ${inWords(vessel)}, to last until ${words.date(expiresAt)}.`,
  },
);

export const SpellsReleased = defineEvent(
  'SpellsReleased',
  'Stored spells took effect.',
  { ...holding, released: Type.Array(Charge), subjects: Subjects },
  {
    shownTo: { owner: ['vessel', 'charges', 'released', 'subjects'] },
    tell: ({ vessel, released }, words) =>
      `${words.subject} released ${names(
        released.map(({ spell }) => spell),
        words,
      )} from the ${inWords(vessel)}.`,
  },
);

export const ChargesExpired = defineEvent(
  'ChargesExpired',
  'Stored spells went inert.',
  { ...holding, spells },
  {
    shownTo: { owner: ['vessel', 'charges', 'spells'] },
    tell: ({ vessel, spells }, words) =>
      `${names(spells, words)} went inert in ${words.subject}’s ${inWords(vessel)}.`,
    tally: ({ spells }) => ({ chargesExpired: spells.length }),
  },
);

function gaining(character: Character, { vessel }: { vessel: Vessel }): Character {
  return { ...acquiring(character, vessel), vessels: [...character.vessels, vessel] };
}

function refilling(spends: (vessel: Vessel) => boolean = () => false) {
  return (character: Character, { vessel, charges }: { vessel: string; charges: Charge[] }): Character => ({
    ...character,
    vessels: character.vessels.map((each) =>
      each.id === vessel ? { ...each, charges, spent: each.spent || spends(each) } : each,
    ),
  });
}

export const vesselReducers = [
  on(VesselMade, gaining),
  on(VesselReceived, gaining),
  on(VesselLost, (character: Character, { vessel }) => ({
    ...character,
    vessels: character.vessels.filter(({ id }) => id !== vessel),
  })),
  on(SpellStored, refilling()),
  on(FetishRefreshed, refilling()),
  // Otherwise one spell left in an ordinary fetish would make it reusable.
  on(
    SpellsReleased,
    refilling(({ reusableFor }) => reusableFor === null),
  ),
  on(
    ChargesExpired,
    refilling(({ kind }) => kind !== 'fetish'),
  ),
];
