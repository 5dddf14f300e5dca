import { field, ownValue, wordKey } from '@leyline/kernel/public';
import { withSynonyms } from '../fields.js';
import { DESCRIPTIONS } from './descriptions.js';
import { DRUID_SPELLS } from './druid-list.js';
import { SORCERER_SPELLS } from './sorcerer-list.js';
import { Spell, UNDESCRIBED, type Terms } from './spell.js';
import { FOR_NATURE, FOR_SOULS } from './vaudin-uses.js';

const namesIn = (list: string) => list.split(';').map((name) => name.trim());

function levelsByName(list: readonly string[]): Map<string, number> {
  return new Map(list.flatMap((names, level) => namesIn(names).map((name) => [name, level] as const)));
}

/** "Restoration, Lesser" as it is spoken. */
function spoken(printed: string): string {
  return printed.split(', ').toReversed().join(' ');
}

const DRUID = levelsByName(DRUID_SPELLS);
const SORCERER = levelsByName(SORCERER_SPELLS);
const USES = new Map<string, Terms['affects']>([
  ...namesIn(FOR_NATURE).map((name) => [name, 'nature'] as const),
  ...namesIn(FOR_SOULS).map((name) => [name, 'souls'] as const),
]);
const PRINTED = [...new Set([...DRUID.keys(), ...SORCERER.keys()])];

export const CATALOGUE: ReadonlyMap<string, Spell> = new Map(
  PRINTED.map((printed) => {
    const name = spoken(printed);
    const id = wordKey(name);
    const levels = { arcanist: SORCERER.get(printed) ?? null, vaudin: DRUID.get(printed) ?? null };
    const level = Math.min(levels.arcanist ?? Infinity, levels.vaudin ?? Infinity);
    const terms = { ...UNDESCRIBED, affects: USES.get(printed) ?? 'either', ...ownValue(DESCRIPTIONS, id) };
    return [id, { id, name, levels, level, needsResearch: false, ...terms, listed: true }];
  }),
);

export const IDS_BY_PRINTED_NAME = Object.fromEntries(
  PRINTED.map((printed) => [wordKey(printed), wordKey(spoken(printed))]),
);

/** A spell by its id, its name, or its name as the lists print it. */
export const spellName = withSynonyms(field.refByName(Spell), IDS_BY_PRINTED_NAME);
