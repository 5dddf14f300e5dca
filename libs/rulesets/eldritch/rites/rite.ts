import {
  chance,
  field,
  hinted,
  idOf,
  invalidField,
  isJudge,
  nullable,
  oneOf,
  optional,
  pickFields,
  quantity,
  Refusal,
  refuse,
  required,
  Warnings,
  withFields,
  type PlannedAct,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { CeremonyOdds, ceremonyOdds } from '../ceremony/odds.js';
import { PACES } from '../ceremony/paces.js';
import { performCeremony } from '../ceremony/perform-ceremony.js';
import { Character, isCeremonialist, isSpellsinger } from '../characters/character.js';
import { Place } from '../places/place.js';
import { knownResidence } from '../places/residents.js';
import { PlaceView, placeView } from '../places/view.js';
import { castSpell } from '../spellcasting/cast-spell.js';
import { Aim, SUNLIGHT } from '../spells/aim.js';
import { SongOdds, songOdds } from '../spellsinging/odds.js';
import { singSpell } from '../spellsinging/sing-spell.js';
import { OUTCOMES } from '../throws.js';

const MANNERS = ['ceremony', 'casting', 'song'] as const;
const USUAL_MANNER = { ceremonialist: 'ceremony', spellcaster: 'casting', spellsinger: 'song' } as const;

/** A spell that a character works on a place, at the same cost and risk as any other. */
export class Rite extends withFields({
  character: required(field.actor, 'Who works the spell, or leads'),
  place: optional(field.ref(Place), 'By default, where the character resides'),
  manner: optional(field.word(MANNERS), 'By default, that of the character’s kind'),
  pace: optional(field.word(PACES), 'Of a ceremony'),
  assistants: optional(field.listOf(field.ref(Character), 100), 'In a ceremony'),
  codex: hinted(optional(field.flag, 'Read the ceremony from a codex'), {
    title: 'From a codex',
    rare: true,
  }),
  tap: hinted(optional(field.flag, 'Pay for the song with the power of the place'), {
    title: 'Tap the place',
  }),
  sunlight: hinted(optional(field.flag, SUNLIGHT), { title: 'In sunlight', rare: true }),
}) {}

function mannerOf({ manner, character }: Rite, world: RuleContext): (typeof MANNERS)[number] {
  const caster = world.get(Character, character);
  if (manner) return manner;
  if (caster.kind !== 'none') return USUAL_MANNER[caster.kind];
  if (isCeremonialist(caster)) return 'ceremony';
  return isSpellsinger(caster) ? 'song' : 'casting';
}

export const RITE_ACTS = {
  PerformCeremony: (rite: Rite, world: RuleContext) => mannerOf(rite, world) === 'ceremony',
  CastSpell: (rite: Rite, world: RuleContext) => mannerOf(rite, world) === 'casting',
  SingSpell: (rite: Rite, world: RuleContext) => mannerOf(rite, world) === 'song',
};

const THROWS = ['assist', 'ceremony', 'spellsinging'];

/** A rite works on a place, so past its throw it seldom rolls what a spell does to a creature. */
export const RITE_ROLLS = Object.fromEntries(
  Object.entries({ ...performCeremony.rolls, ...castSpell.rolls, ...singSpell.rolls }).map(
    ([purpose, die]) => [
      purpose,
      typeof die === 'number' || THROWS.includes(purpose) ? die : { ...die, rare: true },
    ],
  ),
);

/** It holds the plan of one manner. */
export const RitePlan = Type.Object({
  place: idOf(Place),
  ceremony: Type.Optional(performCeremony.plan),
  casting: Type.Optional(castSpell.plan),
  song: Type.Optional(singSpell.plan),
});
type RitePlan = Static<typeof RitePlan>;

type Site = Pick<Aim, 'zone' | 'within' | 'source'> & { readonly place: string };

export const RiteResult = Type.Object({
  outcome: oneOf(OUTCOMES),
  ceremony: Type.Optional(performCeremony.result),
  casting: Type.Optional(castSpell.result),
  song: Type.Optional(singSpell.result),
  place: nullable(PlaceView, { description: 'As it is left' }),
});

/** The place of a rite. A player is told the same of a hidden one as of none. */
export function siteOf({ place: named, character }: Rite, world: RuleContext): Place | Refusal {
  const caster = world.get(Character, character);
  const id = named ?? knownResidence(caster, world)?.place;
  if (id === undefined) return invalidField('place', 'is required of one who resides nowhere');
  const place = world.get(Place, id);
  if (isJudge(world.caller) || caster.residence?.place === place.id) return place;
  return refuse('not-in-place', `${caster.name} is not in ${place.name}. Go there first.`).pointingTo(
    'Reside',
  );
}

function checkManner(rite: Rite, manner: Rite['manner']): Refusal | undefined {
  const fields = { pace: 'ceremony', assistants: 'ceremony', codex: 'ceremony', tap: 'song' } as const;
  const stray = (['pace', 'assistants', 'codex', 'tap'] as const).find(
    (name) => rite[name] && fields[name] !== manner,
  );
  return stray && invalidField(stray, `must be left out, because it is only for a ${fields[stray]}`);
}

/** `more` is what the command adds to the plan. */
export function beginRite<More extends Site>(
  rite: Rite,
  named: { readonly spell: string; readonly reversed?: boolean },
  more: More,
  world: RuleContext,
): PlannedAct<RitePlan & More> | Refusal {
  const { character, pace, assistants, codex, tap, sunlight } = rite;
  const manner = mannerOf(rite, world);
  const stray = checkManner(rite, manner);
  if (stray) return stray;
  const working = { character, sunlight, ...named };
  if (manner === 'ceremony') {
    const begun = performCeremony.begin(
      Object.assign(new performCeremony.body(), working, { pace, assistants, codex }),
      world,
    );
    return begun instanceof Refusal ? begun : { ...begun, plan: { ...more, ceremony: begun.plan } };
  }
  if (manner === 'song') {
    const begun = singSpell.begin(Object.assign(new singSpell.body(), working, { tap }), world);
    return begun instanceof Refusal ? begun : { ...begun, plan: { ...more, song: begun.plan } };
  }
  const begun = castSpell.begin(Object.assign(new castSpell.body(), working), world);
  return begun instanceof Refusal ? begun : { ...begun, plan: { ...more, casting: begun.plan } };
}

/** Ends the working, aimed at the rite's site. The spell's own deeds change the place. */
export function resolveRite(
  plan: RitePlan & Site,
  world: RuleContext,
  participants: readonly string[],
): Static<typeof RiteResult> {
  const site = pickFields(Aim, plan);
  const ceremony =
    plan.ceremony && performCeremony.resolve({ ...plan.ceremony, ...site }, world, participants);
  const casting = plan.casting && castSpell.resolve({ ...plan.casting, ...site }, world, participants);
  const song = plan.song && singSpell.resolve({ ...plan.song, ...site }, world, participants);
  return {
    outcome: (ceremony ?? casting ?? song)?.outcome ?? 'failure',
    ...(ceremony && { ceremony }),
    ...(casting && { casting }),
    ...(song && { song }),
    place: placeView(world.get(Place, plan.place), world.rules),
  };
}

export function interruptRite(plan: RitePlan, world: RuleContext, participants: readonly string[]): void {
  if (plan.ceremony) performCeremony.interrupt?.(plan.ceremony, world, participants);
  if (plan.casting) castSpell.interrupt?.(plan.casting, world, participants);
  if (plan.song) singSpell.interrupt?.(plan.song, world, participants);
}

export const riteOdds = {
  schema: Type.Object({
    success: chance('That the spell works', { tone: 'good', extreme: 'best' }),
    duration: quantity('span'),
    warnings: Warnings,
    ceremony: Type.Optional(CeremonyOdds),
    song: Type.Optional(SongOdds),
  }),
  of(plan: RitePlan, world: RuleContext, participants: readonly string[]) {
    const ceremony = plan.ceremony && ceremonyOdds(plan.ceremony, world, participants);
    const song = plan.song && songOdds(plan.song, world);
    const odds = ceremony ?? song ?? (plan.casting && castSpell.odds?.of(plan.casting, world, participants));
    if (!odds) throw new Error('A rite was planned in no manner.');
    const { success, duration, warnings } = odds;
    return { success, duration, warnings, ...(ceremony && { ceremony }), ...(song && { song }) };
  },
};
