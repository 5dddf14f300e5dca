import type { Amount, Count, Period } from './amount.js';
import type { Condition, ConditionName, Modifiers, Remedy, RemedySpell } from './conditions.js';

/**
 * What a successful casting does to the things that Leyline keeps.
 *
 * A change falls on each character whom the casting names, unless that character makes the spell's save or
 * its `Reach` says otherwise. Damage, healing and the spell's duration are those of the casting's report, and
 * are not rolled again. An `Amount`, `Count` or `Period` written here is worked out at the effect level when
 * the change applies. A `wound` alone ignores the save, since the report says what a save leaves of it.
 *
 * Whatever goes on round by round is combat, so only its first round is a change.
 */
export type Change = Reach & (OfLife | OfMagic | OfSoul | OfPlace);

export interface Reach {
  /** It changes the caster. With `despiteSave` absent, a target's save still prevents it. */
  readonly on?: 'caster';
  readonly despiteSave?: true;
  /** Only a subject whose level or Hit Dice are within these bounds. */
  readonly hitDice?: { readonly least?: number; readonly most?: Count };
  /** Subjects are taken nearest first, passing over any whose hit points would bring the sum above this. */
  readonly hitPointsInAll?: number;
  /** Only the inherently evil (or good), and hostile creatures whose alignment is not the caster's. */
  readonly against?: 'evil' | 'good';
  /** Not at the casting, but when someone sets the spell off. */
  readonly triggered?: true;
}

type OfLife =
  /** Loses the report's damage, or its `onSave` after a save. Hit points may fall below 0. */
  | {
      readonly kind: 'wound';
      /** A subject left at 0 or less dies, and leaves no corpse. */
      readonly burstsAtZero?: true;
      readonly healsUndead?: true;
    }
  /** Regains the report's healing (its `onSave` after a target's save), never past full hit points. */
  | {
      readonly kind: 'heal';
      /** At the caster's choice it ends this condition, and then heals nothing. */
      readonly orEnds?: ConditionName;
      readonly woundsUndead?: true;
    }
  /** Gains the report's healing as hit points that are lost first, never heal, and go when the spell ends. */
  | { readonly kind: 'temporary-hit-points'; readonly endedBy: readonly Remedy[] }
  /** Dies. After a failed save against a spell that `eatsSoul`, only a miracle or a wish brings it back. */
  | { readonly kind: 'slay'; readonly leavesCorpse: boolean; readonly eatsSoul?: true }
  /** A subject at 0 hit points or less has this long to be healed to 1, by the gravity of its wound. */
  | {
      readonly kind: 'delay-death';
      readonly critical: Period;
      readonly grievous: Period;
      readonly mortal: Period;
    }
  /**
   * While the spell lasts, a fall to 0 hit points or less brings a roll of `dice` for the Mortal Wounds table,
   * with `bonus` on the first die, and then `hitPoints`. A `slay` still kills.
   */
  | {
      readonly kind: 'defy-death';
      readonly dice: readonly Amount[];
      readonly bonus: Count;
      readonly hitPoints: number;
    }
  /**
   * Lives again, sterile, with its permanent wounds and with no need of bed rest, unless it died of age or was
   * beheaded or cremated. `sideEffects` names the report's figures that hold its Tampering with Mortality rolls.
   */
  | { readonly kind: 'raise'; readonly deadAtMost: Period; readonly sideEffects: readonly string[] }
  /**
   * A corpse is `preserved` (the spell's duration does not count as time dead), `consumed` (nothing is left to
   * rise or to raise), or `refleshed` as a new, soulless creature with these `scores`.
   */
  | { readonly kind: 'corpse'; readonly becomes: 'preserved' | 'consumed' }
  | {
      readonly kind: 'corpse';
      readonly becomes: 'refleshed';
      readonly scores: Readonly<Record<'int' | 'wis' | 'cha', number>>;
    };

type OfMagic =
  | { readonly kind: 'condition'; readonly condition: Condition }
  /**
   * Two subjects exchange these scores and keep their hit points, unless either saves. If it is ended after one
   * has died, the other saves versus Death: to keep the new body, or else to die.
   */
  | {
      readonly kind: 'swap-bodies';
      readonly scores: readonly ('str' | 'dex' | 'con')[];
      readonly endedBy: readonly Remedy[];
    }
  /** Ends one effect, picked at random from those that Dispel Magic ends, at the risk of `dispelFailurePercent`. */
  | { readonly kind: 'counter'; readonly spares: readonly ConditionName[] }
  /** Ends whatever has this spell in its `endedBy`. */
  | { readonly kind: 'remedy'; readonly spell: RemedySpell };

type OfSoul =
  /**
   * Undoes at once an alignment change that magic forced. Otherwise the subject must go `purityPerPoint` for each
   * point of corruption with no Chaotic act and no new point. It then loses as many points as its `relief` score,
   * and either regains its first alignment or loses `weaknesses`. It may atone again once it has gained
   * `levelsBetween` with no new corruption.
   */
  | {
      readonly kind: 'atone';
      readonly purityPerPoint: Period;
      readonly relief: 'wis';
      readonly weaknesses: number;
      readonly levelsBetween: number;
    }
  /**
   * The subject chooses on waking: to believe, and gain `corruption`, or to doubt. Doubts add up. One who sleeps
   * in a place of the `barredBy` source is untouched.
   */
  | {
      readonly kind: 'corrupting-dream';
      readonly corruption: Amount;
      readonly doubt: {
        readonly modifiers: Modifiers;
        readonly lasts: Period;
        readonly endedBy: readonly Remedy[];
      };
      readonly barredBy: 'law';
    }
  /**
   * For each of up to `questions`, a d100 says whether the power knows and another whether it is truthful; the
   * caster sees neither. A last d100 may leave the caster insane for `insanityPerQuestion` asked.
   */
  | {
      readonly kind: 'contact';
      readonly questions: Count;
      readonly unknownPercent: number;
      readonly truthPercent: number;
      readonly insanityPercent: Count;
      readonly insanityPerQuestion: Period;
    };

type OfPlace =
  /** The caster learns of the most potent place of power within `miles`, of any source or of one that is named. */
  | { readonly kind: 'find-place'; readonly miles: number }
  /**
   * The caster's lair gains a rank of the chosen source, whose requirements the caster must meet; each source has
   * its own ranks. Past supreme the caster saves: for a permanent gate to the source's sphere, or else to be
   * disintegrated in a cataclysm.
   */
  | {
      readonly kind: 'empower-lair';
      readonly mostSquareFeet: number;
      readonly mostCubicFeet: number;
      readonly savePastSupreme: 'spells';
    };

export const WOUND: Change = { kind: 'wound' };

export function gains(condition: Condition, reach: Reach = {}): Change {
  return { kind: 'condition', condition, ...reach };
}
