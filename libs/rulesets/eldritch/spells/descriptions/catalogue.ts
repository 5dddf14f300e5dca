import { pickFields, wordKey } from '@leyline/kernel/public';
import type { Doing, Entry as Effect } from '../doing/doing.js';
import { Save, Terms } from '../doing/terms.js';
import { SPELL_LIST, type ListedSpell } from '../list/index.js';
import type { Spell } from '../spell.js';
import type { Entry, Parts } from './description.js';
import { entryOf, reverseOf } from './entries.js';

type Scope = Pick<Effect, 'options' | 'reversed'>;

function termsOf({ save, ...parts }: Parts & Terms, scope: Scope): Effect[] {
  const terms = { ...pickFields(Terms, parts), ...(save && { save: pickFields(Save, save) }) };
  return Object.keys(terms).length > 0 ? [{ kind: 'terms', ...terms, ...scope }] : [];
}

/** The spell or its reverse, as one flat list. */
function effectsOf({ choice, ...parts }: Entry, fromList: Terms, side: Scope): Effect[] {
  const options = Object.entries(choice?.options ?? {});
  const offered = choice && { choice: { ...choice, options: options.map(([option]) => option) } };
  const plain = options.flatMap(([option, { effects }]) => (effects ? [] : option));
  const deedsOf = ({ effects = [] }: Parts, scope: Scope) => effects.map((deed) => ({ ...deed, ...scope }));
  const shared = plain.length === options.length ? side : plain.length > 0 && { ...side, options: plain };
  return [
    ...termsOf({ ...parts, ...offered, ...fromList }, side),
    ...(shared ? deedsOf(parts, shared) : []),
    ...options.flatMap(([option, own]) => {
      const scope = { ...side, options: [option] };
      return [...termsOf(own, scope), ...deedsOf(own, scope)];
    }),
  ];
}

/** What a spell of that id does by the book. A world's own has an entry if the chapter names it, as it does Wish. */
export function doingOf(id: string, listed?: ListedSpell): Doing {
  const entry = entryOf(id);
  const fromList = { castingTime: listed?.castingTime ?? undefined, limit: listed?.limit ?? undefined };
  const effects = effectsOf(entry, fromList, {});
  const reverse = effectsOf(reverseOf(entry), fromList, { reversed: true });
  if (listed?.reversible) effects.push(...(reverse.length > 0 ? reverse : [UNTOLD_REVERSE]));
  const isAllJudges = effects.every(({ kind }) => kind === 'terms');
  return { effects, leftToJudge: entry.leftToJudge ?? (isAllJudges ? entry.summary : undefined) ?? null };
}

const UNTOLD_REVERSE: Effect = { kind: 'terms', reversed: true };

export const CATALOGUE: ReadonlyMap<string, Spell> = new Map(
  SPELL_LIST.map((listed) => {
    const { castingTime, limit, reversible, ...facts } = listed;
    const id = wordKey(listed.name);
    return [id, { id, ...facts, listed: true, ...doingOf(id, listed) }];
  }),
);
