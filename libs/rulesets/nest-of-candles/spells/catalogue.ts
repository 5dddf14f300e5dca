import { field, wordKey } from '@leyline/kernel';
import { withSynonyms } from '../fields.js';
import { DRUID_SPELLS } from './druid-list.js';
import { SORCERER_SPELLS } from './sorcerer-list.js';
import { Spell } from './spell.js';

function levelsByName(list: readonly string[]): Map<string, number> {
  return new Map(
    list.flatMap((names, level) => names.split(';').map((name) => [name.trim(), level] as const)),
  );
}

/** "Restoration, Lesser" as it is spoken. */
function spoken(printed: string): string {
  return printed.split(', ').toReversed().join(' ');
}

const DRUID = levelsByName(DRUID_SPELLS);
const SORCERER = levelsByName(SORCERER_SPELLS);
const PRINTED = [...new Set([...DRUID.keys(), ...SORCERER.keys()])];

export const CATALOGUE: ReadonlyMap<string, Spell> = new Map(
  PRINTED.map((printed) => {
    const name = spoken(printed);
    const id = wordKey(name);
    const levels = { arcanist: SORCERER.get(printed) ?? null, vaudin: DRUID.get(printed) ?? null };
    const level = Math.min(levels.arcanist ?? Infinity, levels.vaudin ?? Infinity);
    return [id, { id, name, levels, level, needsResearch: false, listed: true }];
  }),
);

export const IDS_BY_PRINTED_NAME = Object.fromEntries(
  PRINTED.map((printed) => [wordKey(printed), wordKey(spoken(printed))]),
);

/** A spell by its id, its name, or its name as the lists print it. */
export const spellName = withSynonyms(field.refByName(Spell), IDS_BY_PRINTED_NAME);
