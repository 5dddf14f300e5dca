import { AnyCharacter, idOf, nullable, type Participant, type RuleContext } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import type { Influenced } from '../effects/gate.js';
import { hasTrait, isWarded, type Influence } from '../effects/influences.js';
import type { Deed } from './deeds.js';

/** A sum that subjects use up, such as so many Hit Dice. One who would pass it is passed over. */
export interface Quota<Character> {
  readonly total: number;
  sizeOf(subject: Character): number;
  /** By default they are taken as they were named. */
  readonly smallestFirst?: boolean;
}

/** A spell that has been worked, in whichever manner, and is about to take effect. */
export interface Casting<Character, Done extends Deed> {
  readonly caster: string;
  readonly spellLevel: number;
  /** What the spell is, for wards to read. */
  readonly circumstances: readonly string[];
  readonly deeds: readonly Done[];
  /** It does something to its subjects that Leyline does not keep, so one can be affected without an event. */
  readonly leavesToJudge: boolean;
  readonly subjects: readonly string[];
  readonly mostSubjects?: number;
  readonly quota?: Quota<Character>;
}

/** What came of a spell for one character. */
export const Fate = Type.Object({
  character: idOf(AnyCharacter),
  reached: Type.Boolean({ description: 'False for one whom it could not touch, or had no room for' }),
  saved: nullable(Type.Boolean(), { description: 'Null if no save was thrown' }),
  affected: Type.Boolean(),
});
export type Fate = Readonly<Static<typeof Fate>>;

/** How spells take effect in one ruleset, whatever the manner of casting. */
export interface CastingRules<
  Character extends Participant,
  Done extends Deed,
  Cast extends Casting<Character, Done>,
> {
  readonly effects: Influenced<Character>;
  /** Whom a deed cannot touch, for reasons that traits do not state. */
  reaches?(deed: Done, subject: Character, casting: Cast, world: RuleContext): boolean;
  /** Null for one who throws none. */
  save(subject: string, casting: Cast, world: RuleContext): boolean | null;
  /** Says whether it changed anything. A deed for the caster comes last, and is told the subjects' fates. */
  apply(
    deed: Done,
    to: Pick<Fate, 'character' | 'saved'>,
    casting: Cast,
    world: RuleContext,
    fates: readonly Fate[],
  ): boolean;
}

function withinQuota<Character>(subjects: Character[], quota: Quota<Character> | undefined): Character[] {
  if (!quota) return subjects;
  const inOrder = quota.smallestFirst
    ? subjects.toSorted((a, b) => quota.sizeOf(a) - quota.sizeOf(b))
    : subjects;
  let left = quota.total;
  return inOrder.filter((subject) => {
    const fits = quota.sizeOf(subject) <= left;
    if (fits) left -= quota.sizeOf(subject);
    return fits;
  });
}

export function isEligible(
  { only, except }: Pick<Deed, 'only' | 'except'>,
  influences: readonly Influence[],
): boolean {
  const has = (trait: string) => hasTrait(influences, trait);
  return (only?.some(has) ?? true) && !except?.some(has);
}

function follows({ save, ...deed }: Deed, saved: boolean | null): boolean {
  const after = save ?? ('halvedBySave' in deed && deed.halvedBySave === true ? 'either' : 'failed');
  return after === 'either' || (after === 'made') === (saved === true);
}

/** The steps of a casting that no manner changes: select, save, apply. Gives the subjects' fates, as they were named. */
export function takeEffect<
  Character extends Participant,
  Done extends Deed,
  Cast extends Casting<Character, Done>,
>(magic: CastingRules<Character, Done, Cast>, casting: Cast, world: RuleContext): Fate[] {
  world.beginAttempt();
  const sheetOf = (id: string) => world.get(magic.effects.kind, id);
  const influencesOn = (subject: Character) => magic.effects.influencesOn(subject, world.rules);
  const forSubjects = casting.deeds.filter(({ on }) => on !== 'caster');

  function reaches(deed: Done, subject: Character): boolean {
    return (
      isEligible(deed, influencesOn(subject)) && (magic.reaches?.(deed, subject, casting, world) ?? true)
    );
  }

  function canTouch(subject: Character): boolean {
    if (subject.retired || isWarded(influencesOn(subject), casting.spellLevel, casting.circumstances))
      return false;
    return forSubjects.length > 0
      ? forSubjects.some((deed) => reaches(deed, subject))
      : casting.leavesToJudge;
  }

  function touch(character: string): Fate {
    const saved = magic.save(character, casting, world);
    const version = world.versionOf(magic.effects.kind, character);
    // Each deed meets the subject as the spell found it, so that one cannot make it eligible for the next.
    const deeds = forSubjects.filter((deed) => follows(deed, saved) && reaches(deed, sheetOf(character)));
    const changes = deeds.map((deed) => magic.apply(deed, { character, saved }, casting, world, []));
    const isRecorded = changes.includes(true) && world.versionOf(magic.effects.kind, character) > version;
    const isJudges = forSubjects.length === 0 && !saved;
    return { character, reached: true, saved, affected: isRecorded || isJudges };
  }

  const eligible = casting.subjects.map(sheetOf).filter(canTouch);
  const selected = withinQuota(eligible, casting.quota).slice(0, casting.mostSubjects);
  const touched = new Map(selected.map(({ id }) => [id, touch(id)]));
  const fates = casting.subjects.map(
    (character) => touched.get(character) ?? { character, reached: false, saved: null, affected: false },
  );

  const { caster } = casting;
  for (const deed of casting.deeds.filter(({ on }) => on === 'caster')) {
    const isEarned =
      forSubjects.length === 0 ||
      deed.save === 'either' ||
      fates.some(({ reached, saved }) => reached && follows(deed, saved));
    if (isEarned && reaches(deed, sheetOf(caster)))
      magic.apply(deed, { character: caster, saved: null }, casting, world, fates);
  }
  return fates;
}
