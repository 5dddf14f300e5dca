// What a ruleset tells a console beyond its schemas. All of it is optional, and no rule depends on it.

export const TONES = ['good', 'warn', 'bad', 'plain'] as const;
export type Tone = (typeof TONES)[number];

export const USES = ['often', 'sometimes', 'seldom'] as const;

/** A test of one value. `true` is any but null, false, 0 and what is empty or absent. A list is any of its items. */
type Match =
  | boolean
  | string
  | number
  | readonly (string | number)[]
  | { readonly atLeast?: number; readonly atMost?: number };

/**
 * Tests that must all hold, by path, as in `{ 'abilities.wis': { atLeast: 13 } }`. A path may end in `length`,
 * and `*` in it is any item of a list.
 */
export type Condition = Readonly<Record<string, Match>>;

/** Words with their tone, and when they apply. Without a condition, they always do. */
export type Verdict = readonly [text: string, tone: Tone, when?: Condition];

/**
 * An act that the clock ends has no result, only events. `byEvents` tells from those that the headline holds, where
 * none of them has the `outcome` and the fields of `when`. It tests the list of each type, as in `{ 'Lit.*.bright': true }`.
 */
export type Headline = readonly [...Verdict, byEvents?: Condition];

/** How a command ends one of the effects on the sheet that it starts from. */
interface Ending {
  /** The list of the view that has them. */
  readonly list: string;
  /** By field of the body, the field of the effect that fills it. It ends only an effect that has them all. */
  readonly fills: Readonly<Record<string, string>>;
  /** What must hold of an effect for it to be one that this ends. */
  readonly when?: Condition;
  /** What must hold of an effect for a player to be offered its end. By default, only the Judge is. */
  readonly byPlayer?: Condition;
}

export interface CommandPresentation {
  /** By default, its name in words. */
  readonly title?: string;
  /** For a bar of screens, where the main act stands. By default, its title. */
  readonly shortTitle?: string;
  /** By default, the collection of the first thing that it names. */
  readonly topic?: string;
  /** Further words that a search finds it by, parted by spaces. */
  readonly keywords?: string;
  /** By default, sometimes. */
  readonly use?: (typeof USES)[number];
  /** It destroys or ends something, so a console asks first. */
  readonly grave?: boolean;
  /**
   * The fields that a sheet fills, each with what must hold of the sheet for it to offer the command.
   * By default, the first required field that names each kind.
   */
  readonly startsFrom?: Readonly<Record<string, Condition>>;
  /** The kind whose list offers it. By default, the one that it is named for, as `CreatePlace` and `DefineSpell` are. */
  readonly creates?: string;
  readonly ends?: Ending;
  /** The first that holds of a result heads it. */
  readonly headlines?: readonly Headline[];
  /** The fields of a result that come first. */
  readonly leads?: readonly string[];
}

/** The Judge's physical dice of one purpose. */
interface DieDeclaration {
  /** Those of the largest, if they differ. */
  readonly sides: number;
  /** By default, its purpose in words. */
  readonly title?: string;
  /** Leave it out if that varies. */
  readonly count?: number;
  /** It is thrown only when something out of the common follows. */
  readonly rare?: boolean;
  /** It is thrown only if this field of the body is given. */
  readonly onlyWith?: string;
}

/** By purpose, in the order in which they are thrown. A number is the sides. */
export type DiceDeclarations = Readonly<Record<string, number | DieDeclaration>>;

interface TurningPoint {
  readonly title: string;
  readonly tone: Tone;
  readonly field: string;
  /** `higher` and `lower` compare it with what it is now. */
  readonly becomes: Match;
}

/** Each field is a path in the view. */
export interface CollectionPresentation {
  /** By default, its path in words. */
  readonly title?: string;
  /** The line under a name. */
  readonly summary?: readonly string[];
  /** What a list shows after the name. By default, the gauges, or else the first plain fields. */
  readonly columns?: readonly string[];
  /** The fields of a sheet that come first. A character's activity comes before them. */
  readonly leads?: readonly string[];
  /** The lists of what lasts. Each item ends at its `until`, and `source` names the fields that say whence it came. */
  readonly effects?: readonly { readonly list: string; readonly source?: readonly string[] }[];
  /** The reference to where it is. The sheet of that place then lists it. */
  readonly residence?: string;
  /** What a reader should notice first. A character has Retired and Busy besides. */
  readonly marks?: readonly Verdict[];
  /** Numbers with a limit. `toward` says what comes at the limit, and lets a list sort by how near that is. */
  readonly meters?: readonly { readonly field: string; readonly limit: string; readonly toward?: string }[];
  /** What a forecast draws. By default, the gauges. */
  readonly watch?: readonly string[];
  /** What a forecast gives the chance of. */
  readonly turningPoints?: readonly TurningPoint[];
}

export interface RulesetPresentation {
  /** The command that it is mostly played with. By default, the first of a player's that has odds. */
  readonly mainAct?: string;
  /** The topics that come first, in order. The others follow as their commands do. */
  readonly topics?: readonly string[];
}
