import { ownValue, wordKey } from '@leyline/kernel/public';
import { SPELL_LIST } from '../list/index.js';
import { DESCRIPTIONS, OF_OTHER_BOOKS } from './book/index.js';
import { OMISSIBLE, type Entry, type Parts, type Reverse } from './description.js';

function varied(entry: Entry, { without = [], ...variation }: Parts & Pick<Reverse, 'without'>): Entry {
  const kept: { -readonly [Part in keyof Entry]: Entry[Part] } = { ...entry };
  for (const part of without) kept[part] = undefined;
  return { ...kept, ...variation, figures: { ...kept.figures, ...variation.figures } };
}

/** The whole of a reverse, which its entry states only as it differs. */
export function reverseOf({ reverse, ...obverse }: Entry): Entry {
  return reverse ? varied(obverse, reverse) : {};
}

/** The list has rows for some reverses, which the text describes only under the other spell's heading. */
const OF_LISTED_REVERSES = new Map(
  SPELL_LIST.flatMap(({ name, shade }): [string, Entry][] => {
    const description = DESCRIPTIONS.get(wordKey(name));
    if (!description?.reverse) return [];
    const { reverse, ...obverse } = description;
    const without = OMISSIBLE.filter((part) => reverse[part] !== undefined);
    const entry = { ...reverseOf(description), name: undefined, shade: undefined };
    return [[wordKey(reverse.name), { ...entry, reverse: { ...obverse, name, shade, without } }]];
  }),
);

/** Empty for a spell of which the chapter says nothing. */
export function entryOf(spell: string): Entry {
  return DESCRIPTIONS.get(spell) ?? OF_LISTED_REVERSES.get(spell) ?? ownValue(OF_OTHER_BOOKS, spell) ?? {};
}

/** What the book tells of one form of a spell. */
export function partsIn(spell: string, reversed: boolean, option: string | null): Parts {
  const entry = reversed ? reverseOf(entryOf(spell)) : entryOf(spell);
  const variation = option !== null && ownValue(entry.choice?.options ?? {}, option);
  return variation ? varied(entry, variation) : entry;
}
