import {
  defineEvent,
  idOf,
  nullable,
  on,
  oneOf,
  ownValue,
  type SentenceContext,
} from '@leyline/kernel/public';
import { grants, withEffect, withoutEffect } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import type { Character } from '../sheet/character.js';
import {
  isWorking,
  NEXT_PHASE,
  PHASES,
  WorkingRecord,
  type Borne,
  type Phase,
  type Working,
} from '../sheet/effect.js';
import { Spell, type Upkeep } from '../spells/spell.js';

const ENDS = ['expired', 'dismissed', 'countered', 'disturbed', 'ended'] as const;
export type End = (typeof ENDS)[number];

const which = { number: Type.Integer(), spell: idOf(Spell) };
const whose = (spell: string, words: SentenceContext) => `${words.subject}’s ${words.name(Spell, spell)}`;

export const SpellDelayed = defineEvent(
  'SpellDelayed',
  'A spell will take effect a round late.',
  { effect: WorkingRecord },
  {
    shownTo: { owner: ['effect'] },
    tell: ({ effect }, words) => `${whose(effect.spell, words)} hung in the air for a round.`,
  },
);

export const SpellTookEffect = defineEvent(
  'SpellTookEffect',
  'A spell did its work, or began to.',
  { ...which, effect: nullable(WorkingRecord, { description: 'Null if nothing of it lasts' }) },
  {
    shownTo: { owner: ['number', 'spell', 'effect'] },
    tell: ({ spell, effect }, words) =>
      `${whose(spell, words)} took effect${effect?.element ? ` (${effect.element})` : ''}.`,
    tally: () => ({ spellsTookEffect: 1 }),
  },
);

const CHANGES: Record<Phase, string> = {
  delayed: 'was held back',
  active: 'answered to its caster again',
  gathering: 'began to gather',
  dim: 'left the field half dark',
  dark: 'left the field wholly dark',
  lingering: 'was broken, though the field stayed dark for a turn',
  lifting: 'began to lift, leaving the field half dark',
  hostile: 'turned on its conjurer',
  rampaging: 'turned on the nearest figure',
  drifting: 'began to drift at random',
};

export const SpellChanged = defineEvent(
  'SpellChanged',
  'A lasting spell entered another phase.',
  { ...which, phase: oneOf(PHASES), until: nullable(Type.Integer()) },
  {
    shownTo: { owner: ['number', 'spell', 'phase', 'until'] },
    tell: ({ spell, phase }, words) => `${whose(spell, words)} ${CHANGES[phase]}.`,
  },
);

export const SpellEnded = defineEvent(
  'SpellEnded',
  'A lasting spell is over.',
  { ...which, cause: oneOf(ENDS) },
  {
    shownTo: { owner: ['number', 'spell', 'cause'] },
    tell: ({ spell, cause }, words) =>
      `${whose(spell, words)} ${cause === 'expired' ? 'ran out' : `was ${cause}`}.`,
    tally: () => ({ spellsEnded: 1 }),
  },
);

/** Release 0.1.0 recorded no caster and no upkeep. These five were the spells that had one. */
const UPKEEP_UNRECORDED: Readonly<Record<string, Upkeep>> = {
  darkness: { behaves: 'gradual', counterable: true, endsWhen: ['attacked', 'killed'] },
  'conjuration-of-an-elemental': { behaves: 'conjured', counterable: true },
  cloudkill: { behaves: 'steered' },
  polymorph: { counterable: true },
  'anti-magic-shell': { hooks: [grants('shelled')] },
};

function inPhase({ course, ...working }: Working, phase: Phase, until: number | null): Working {
  // What is on its way out cannot be broken again.
  const entered = {
    ...working,
    phase,
    until,
    ...(phase === 'lingering' || phase === 'lifting' ? { endsWhen: [] } : {}),
  };
  if (until === null || (phase !== 'delayed' && !NEXT_PHASE[phase])) return entered;
  return { ...entered, until: null, course: [{ at: until, does: [{ kind: 'advance' }] }] };
}

function holding(character: Character, record: WorkingRecord): Character {
  const { number, spell, caster, phase, until } = record;
  const upkeep = caster === undefined && phase !== 'delayed' ? ownValue(UPKEEP_UNRECORDED, spell) : undefined;
  const working = inPhase({ ...upkeep, ...record, caster: character.id }, phase, until);
  return withEffect<Borne, Character>(withoutEffect(character, number), working);
}

export const workingReducers = [
  on(SpellDelayed, (character: Character, { effect }) => holding(character, effect)),
  on(SpellTookEffect, (character: Character, { number, effect }) =>
    effect ? holding(character, effect) : withoutEffect(character, number),
  ),
  on(SpellChanged, (character: Character, { number, phase, until }) => ({
    ...character,
    effects: character.effects.map((each) =>
      isWorking(each) && each.number === number ? inPhase(each, phase, until) : each,
    ),
  })),
  on(SpellEnded, (character: Character, { number }) => withoutEffect(character, number)),
];
