import type { Period } from './amount.js';

export const CONDITIONS = [
  'arguing',
  'asleep',
  'blind',
  'charmed',
  'commanded',
  'cursed',
  'deaf',
  'despairing',
  'forgetful',
  'frightened',
  'hypnotized',
  'in-pain',
  'infuriated',
  'insane',
  'inspired',
  'lycanthropy',
  'mesmerized',
  'nauseated',
  'paralyzed',
  'protected',
  'soul-eater',
  'spiritwalking',
  'stunned',
  'transformed',
] as const;
export type ConditionName = (typeof CONDITIONS)[number];

/** Listed spells whose effect is in another book, but which this chapter names as the end of something. */
export const REMEDY_SPELLS = [
  'cure-blindness',
  'cure-disease',
  'dispel-evil',
  'dispel-magic',
  'miracle',
  'remove-curse',
  'salving-rest',
] as const;
export type RemedySpell = (typeof REMEDY_SPELLS)[number];

/**
 * `healing` is any spell with a `heal` change, and `harm` any loss of hit points. The book does not say which
 * rituals are `ritual-magic` enough, so that is the Judge's call.
 */
export type Remedy = RemedySpell | 'healing' | 'harm' | 'ritual-magic';

/** What is added to each throw, roll or score. `craftRanks` is ranks of one Art or Craft. */
export type Modifiers = {
  readonly [
    Of in
      | 'armorClass'
      | 'attack'
      | 'ceremony'
      | 'craftRanks'
      | 'hearNoise'
      | 'initiative'
      | 'proficiency'
      | 'save'
      | 'spellInitiative'
      | 'spellsinging'
      | 'surprise'
  ]?: number;
};

export interface Condition {
  readonly name: ConditionName;
  /** `spell` is the casting's duration; where that has no seconds, it is the same as `until-ended`. */
  readonly lasts: 'spell' | 'until-ended' | Period;
  readonly endedBy: readonly Remedy[];
  /**
   * A remedy's caster must have at least this casting's level (`equal-level`), or else risks
   * `dispelFailurePercent` (`contest`), or must have more (`higher-level`).
   */
  readonly remedyNeeds?: 'equal-level' | 'higher-level' | 'contest';
  /** The subject saves again this often, and a success ends it. */
  readonly saveEvery?: Period;
  /** After this long it has taken hold, and only `thenEndedBy` ends it. */
  readonly takesHold?: { readonly after: Period; readonly thenEndedBy: readonly Remedy[] };
  readonly modifiers?: Modifiers;
  /** The chance in 6 that a spell, scroll or command word fails. */
  readonly castingFailsIn6?: number;
  /** The chance in 6 that a rest restores neither spells nor hit points. */
  readonly restFailsIn6?: number;
  /** Added to saves for each hour since the subject last smoked, drank or the like. */
  readonly savesPerHourOfWant?: number;
  /** A second casting of the same spell ends it. */
  readonly endedByRecasting?: true;
}

const DISPELLABLE = { lasts: 'spell', endedBy: ['dispel-magic'] } as const;

/** A condition that lasts as long as its spell, and can be dispelled, unless `rest` says otherwise. */
export function lasting(name: ConditionName, rest: Partial<Condition> = {}): Condition {
  return { name, ...DISPELLABLE, ...rest };
}

export const BLIND = lasting('blind', { modifiers: { surprise: -2, attack: -4 } });
export const DEAF = lasting('deaf', {
  modifiers: { surprise: -2, ceremony: -4, spellsinging: -4 },
  castingFailsIn6: 2,
});
export const ASLEEP = lasting('asleep');
export const PARALYZED = lasting('paralyzed');
export const STUNNED = lasting('stunned');
export const FRIGHTENED = lasting('frightened');
export const INFURIATED = lasting('infuriated', {
  modifiers: { attack: 2, armorClass: -2 },
});

export const DISPEL_FAILURE_PER_LEVEL = 5;

/** The chance that a caster of `level` fails to end magic that was cast at `otherLevel`. */
export function dispelFailurePercent(level: number, otherLevel: number): number {
  return Math.min(100, Math.max(0, otherLevel - level) * DISPEL_FAILURE_PER_LEVEL);
}
