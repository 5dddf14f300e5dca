import { memoized, pickFields, wordKey, type Issue } from '@leyline/kernel/public';
import { spellEffectFields } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Deed } from './deeds.js';
import { Terms, TermsEntry } from './terms.js';

/** Each option of a choice may have terms and deeds of its own. */
const MOST_ENTRIES = 60;

const Entry = Type.Union([TermsEntry, ...Deed.anyOf]);
export type Entry = Static<typeof TermsEntry> | Deed;

/** All that a spell does, in every form. No rule reads anything else of it but its level, shade and types. */
export const Doing = Type.Object({
  ...spellEffectFields(Entry),
  effects: Type.Unsafe<Entry[]>(Type.Array(Entry, { maxItems: MOST_ENTRIES })),
});
export type Doing = Static<typeof Doing>;

/** Which form of a spell is worked. By default, the usual one. */
export interface Variant {
  readonly reversed?: boolean;
  /** One of the options of the spell's choice, in any spelling. */
  readonly option?: string;
}

/** What one form of a spell does. */
export interface Form extends Terms {
  readonly option: string | null;
  readonly deeds: readonly Deed[];
}

function termsIn(entries: readonly Entry[]): Terms {
  return entries.reduce<Terms>(
    (terms, entry) => (entry.kind === 'terms' ? { ...terms, ...pickFields(Terms, entry) } : terms),
    {},
  );
}

function formWith(side: readonly Entry[], option: string | null): Form {
  const entries = side.filter(({ options }) => options?.some((each) => each === option) ?? true);
  return { option, deeds: entries.filter((entry) => entry.kind !== 'terms'), ...termsIn(entries) };
}

/** Gives the forms of a spell or of its reverse, by option. It keeps only those that the spell offers. */
function formsOf(side: readonly Entry[]): (option?: string) => Form {
  const { choice } = termsIn(side.filter(({ options }) => !options));
  const usual = formWith(side, choice ? wordKey(choice.usual) : null);
  const offered = new Map(choice?.options.map((option) => [option, formWith(side, option)]));
  return (option) => {
    if (!choice || option === undefined) return usual;
    const key = wordKey(option);
    return offered.get(key) ?? formWith(side, key);
  };
}

const sidesOf = memoized((effects: readonly Entry[]) => ({
  obverse: formsOf(effects.filter(({ reversed }) => !reversed)),
  reverse: formsOf(effects.filter(({ reversed }) => reversed)),
}));

export function formIn({ effects }: Pick<Doing, 'effects'>, { reversed, option }: Variant = {}): Form {
  const { obverse, reverse } = sidesOf(effects);
  return (reversed ? reverse : obverse)(option);
}

/** What is wrong with a list that its schema cannot tell. */
export function effectIssues(effects: Entry[]): Issue[] {
  return effects.flatMap((entry, index) => {
    const fault = (field: string, message: string) => ({ path: `effects.${index}.${field}`, message });
    const offered = formIn({ effects }, { reversed: entry.reversed }).choice?.options ?? [];
    if (entry.options?.some((option) => !offered.includes(option)))
      return fault('options', 'must be among those of a `choice` in the terms');
    if (entry.kind !== 'terms' || !entry.choice) return [];
    if (entry.options) return fault('choice', 'cannot go with options');
    const { options, usual } = entry.choice;
    return options.includes(usual) ? [] : fault('choice.usual', 'must be one of its options');
  });
}
