import { defineEvent, idOf, kind, refuse, type Aggregate, type Entity } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import type { DeedOf } from '../spells/deeds.js';
import type { Casting } from './aim.js';
import type { DeedRule } from './rule.js';

/** One stream for each medium, which only the Judge reads: in the medium's own, the die would give the lie away. */
const Seances = kind('seances');

const SeanceHeld = defineEvent(
  'SeanceHeld',
  'The spirits chose which of their answers would be false.',
  {
    medium: idOf(Character),
    participants: Type.Integer(),
    falseAnswer: Type.Integer({ description: 'Counted from 1; 0 if all are true' }),
  },
  {
    tell: ({ medium, participants, falseAnswer }, words) =>
      `At a seance of ${participants} held by ${words.name(Character, medium)}, ${falseAnswer === 0 ? 'no answer' : `answer ${falseAnswer}`} was false.`,
  },
);

export const seanceAggregate: Aggregate = {
  kind: Seances,
  audience: { readers: 'judge' },
  reducers: [{ event: SeanceHeld, evolve: (_state, _data, id): Entity => ({ id }) }],
};

function sitters({ caster, targets, choices }: Casting): number {
  return choices.participants ?? new Set([caster, ...targets]).size;
}

function seats({ parameters }: Casting): number {
  return Math.floor(parameters.area.amount ?? 0) + 1;
}

export const SEANCE: DeedRule<DeedOf<'seance'>> = {
  takes: () => ['participants'],
  check(_, casting) {
    if (sitters(casting) <= seats(casting)) return undefined;
    return refuse(
      'too-many-targets',
      `This seance seats ${seats(casting)} at most, the caster included. Invite fewer.`,
    );
  },
  secret(casting, world) {
    const participants = Math.min(sitters(casting), seats(casting));
    const roll = world.roll(Seances, casting.caster, 'seance', participants + 1);
    const falseAnswer = roll > participants ? 0 : roll;
    world.record(Seances, casting.caster, SeanceHeld({ medium: casting.caster, participants, falseAnswer }));
    return { falseAnswer };
  },
};
