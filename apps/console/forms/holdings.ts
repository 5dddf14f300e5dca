import type { Json } from '@leyline/client';
import { at, isList, isRecord, textAt } from '../schema/json.js';
import { inWords } from '../schema/words.js';

export interface Suggestion {
  readonly value: string;
  readonly label?: string;
}

/** The lists that a field names one of, where they are not simply its plural. */
const LISTS = new Map([
  ['item', ['items', 'trinkets', 'talismans', 'curios', 'magicItems', 'specialComponents', 'creatures']],
  ['components', ['specialComponents']],
  ['corpses', ['corpses']],
  ['number', ['effects', 'hexes']],
  ['focus', ['foci']],
  ['fetish', ['vessels']],
  ['potion', ['vessels']],
  ['weakness', ['weaknesses']],
]);

const TELLING = ['kind', 'spell', 'situation'];

function suggestionOf(row: unknown, field: string): Suggestion[] {
  if (typeof row === 'string') return [{ value: row }];
  const key = at(row, field) ?? at(row, 'id') ?? at(row, 'name');
  if (typeof key !== 'string' && typeof key !== 'number') return [];
  const words = TELLING.flatMap((each) => textAt(row, each) ?? []).map(inWords);
  const label = [...new Set([textAt(row, 'name'), ...words])].filter((each) => each && each !== key);
  return [{ value: String(key), label: label.join(' · ') || undefined }];
}

/** What a field may name on a sheet, such as an item by its id, with words to tell it by. */
export function holdingsOf(sheet: Json, field: string): Suggestion[] {
  const lists = LISTS.get(field) ?? [`${field}s`];
  return Object.entries(sheet).flatMap(([name, value]) => {
    if (!lists.includes(name)) return isRecord(value) ? holdingsOf(value, field) : [];
    const rows = isRecord(value) ? Object.keys(value) : value;
    return isList(rows) ? rows.flatMap((row) => suggestionOf(row, field)) : [];
  });
}
