import {
  counted,
  defineEvent,
  hinted,
  idOf,
  nullable,
  on,
  oneOf,
  quantity,
  type SentenceContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { Mishap } from '../mishaps/mishap.js';
import { Place } from '../places/place.js';
import { recordedEffect } from '../spells/events.js';
import { garbled } from '../spells/garbling.js';
import { Spell } from '../spells/spell.js';
import { OUTCOMES, Throw } from '../throws.js';

/** A song's throw. One from the repertoire, on the singer's own points, takes none. */
export const SongThrow = Type.Object({
  target: hinted(nullable(Type.Integer(), { description: 'Null if the song takes no throw' }), {
    title: 'Target number',
  }),
  modifiers: Throw.properties.modifiers,
  needed: hinted(nullable(Throw.properties.needed), { title: 'Needed on the die' }),
});

export const SongReport = Type.Object({
  outcome: oneOf(OUTCOMES),
  garbled,
  ...SongThrow.properties,
  roll: nullable(Type.Integer()),
  effectLevel: hinted(Type.Integer(), { title: 'Level of effect' }),
  duration: quantity('span', { description: 'The seconds that singing takes' }),
  mishap: nullable(Mishap),
  mishapThrow: nullable(Type.Integer(), { description: 'The roll against a mishap, if one was made' }),
  cost: quantity('spell points', { description: 'In spell points' }),
  pointsLeft: Type.Integer({ description: 'The singer’s own, or the place’s for today if it was tapped' }),
  spell: idOf(Spell),
  reversed: Type.Boolean(),
  place: nullable(idOf(Place)),
  extemporaneous: Type.Boolean(),
  tapped: Type.Boolean(),
  interrupted: Type.Boolean(),
});
export type SongReport = Static<typeof SongReport>;

const VERBS = { success: 'sang', failure: 'miscast', botch: 'botched' } as const;

function tellSong(report: SongReport, words: SentenceContext): string {
  const { outcome, spell, reversed, extemporaneous, interrupted, tapped, cost, roll, needed, effectLevel } =
    report;
  const song = `${extemporaneous ? 'an extemporaneous' : 'the'} song of ${words.name(Spell, spell)}${reversed ? ' reversed' : ''}`;
  const level = outcome === 'success' ? ` at level ${effectLevel}` : '';
  const thrown = roll === null || needed === null ? '' : `, rolling ${roll} against ${needed}`;
  const points = counted(cost, tapped ? 'tapped spell point' : 'spell point');
  const verb = report.garbled ? 'garbled' : VERBS[outcome];
  return `${words.subject} ${interrupted ? 'was interrupted in' : verb} ${song}${level}, for ${points}${thrown}.`;
}

export const SpellSung = defineEvent(
  'SpellSung',
  'The character sang a spell, well or ill.',
  { ...SongReport.properties, effect: recordedEffect },
  {
    shownTo: {
      owner: [
        'outcome',
        'garbled',
        'target',
        'modifiers',
        'needed',
        'roll',
        'effectLevel',
        'duration',
        'mishap',
        'mishapThrow',
        'cost',
        'pointsLeft',
        'spell',
        'reversed',
        'place',
        'extemporaneous',
        'tapped',
        'interrupted',
        'effect',
      ],
    },
    tell: tellSong,
    tally: ({ outcome }) => ({ songs: { [outcome]: 1 } }),
  },
);

export const Attunement = Type.Object({
  place: idOf(Place),
  section: Type.Integer({ description: 'Which 10,000 square feet of its core, from 1' }),
});
export type Attunement = Static<typeof Attunement>;

export const AttunementReport = Type.Object({
  outcome: oneOf(['success', 'failure']),
  ...Throw.properties,
  roll: Type.Integer(),
  ...Attunement.properties,
  duration: quantity('span'),
});
export type AttunementReport = Static<typeof AttunementReport>;

export const AttunementAttempted = defineEvent(
  'AttunementAttempted',
  'The singer tried to attune to a place; success replaces any earlier attunement.',
  AttunementReport.properties,
  {
    shownTo: { owner: ['outcome', 'target', 'modifiers', 'needed', 'roll', 'place', 'section', 'duration'] },
    tell: ({ outcome, place, roll, needed }, words) =>
      `${words.subject} ${outcome === 'success' ? 'attuned' : 'failed to attune'} to ${words.name(Place, place)}, rolling ${roll} against ${needed}.`,
  },
);

export const AttunementLost = defineEvent(
  'AttunementLost',
  'The singer is attuned to the place no more.',
  Attunement.properties,
  {
    shownTo: { owner: ['place', 'section'] },
    tell: ({ place }, words) => `${words.subject} lost the attunement to ${words.name(Place, place)}.`,
  },
);

export const singingReducers = [
  on(SpellSung, (character: Character, { cost, tapped }) =>
    tapped ? character : { ...character, spellPointsSpent: (character.spellPointsSpent ?? 0) + cost },
  ),
  on(AttunementAttempted, (character: Character, { outcome, place, section }) =>
    outcome === 'success' ? { ...character, attunement: { place, section } } : character,
  ),
  on(AttunementLost, (character: Character) => ({ ...character, attunement: null })),
];

declare module '../characters/character.js' {
  interface Character {
    readonly attunement?: Attunement | null;
  }
}
