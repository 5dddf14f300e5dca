import {
  isList,
  isRecord,
  ownValue,
  quote,
  wordKey,
  type EventData,
  type Issue,
  type WorldRules,
} from '@leyline/kernel';
import { eldritchSheet } from '@leyline/rulesets';
import type { Guess } from '../rows.js';

const { ABILITIES, ALIGNMENTS, isClass, proficienciesRead, spellProficiency } = eldritchSheet;

/** The ruleset whose sheets the actors of Foundry's ACKS system become. */
export const ACKS_RULESET = 'eldritch';

/** Part of a body for CreateCharacter, read from an actor. */
interface ActorSheet {
  readonly sheet: EventData;
  readonly guesses: readonly Guess[];
  /** Where a field of the sheet is in the file, by its path in the sheet. */
  readonly sources: Readonly<Record<string, string>>;
  readonly warnings: readonly Issue[];
}

/** Foundry's names for each field, the one that its sheet shows first. An actor may still hold an older one, unused. */
const SCORE_KEYS = { ...Object.fromEntries(ABILITIES.map((each) => [each, [each]])), wis: ['wis', 'wil'] };
const SAVE_KEYS = {
  paralysis: ['paralysis'],
  death: ['death'],
  blast: ['blast', 'breath'],
  staffs: ['implements', 'wand', 'staffs'],
  spells: ['spell', 'spells'],
};

const LONGEST_PROFICIENCY = 64;

/** By a word of the class's name; the first that fits counts. From the handbook's list of each tradition's classes. */
const TRADITION_BY_CLASS: readonly (readonly [RegExp, string])[] = [
  [/chthonic|occultist|zaharan-sorcer/, 'chthonic'],
  [/sylvan/, 'sylvan'],
  [/antiquarian/, 'antiquarian'],
  [/ecclesiastic|cleric|priestess/, 'liturgical'],
  [/runemaker|craftpriest|bladedancer/, 'runic'],
  [/shaman|voudon/, 'shamanic'],
  [/loremaster/, 'theurgical'],
];

export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isRecord(inner) ? ownValue(inner, key) : undefined), value);
}

/** Older files hold numbers as text. */
function numeric(value: unknown): unknown {
  if (typeof value !== 'string') return value ?? undefined;
  return value.trim() === '' ? undefined : /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;
}

/** Foundry writes 0 for a score or a save that was never filled in, and -1 for one that an older field still holds. */
function valuesOf(system: unknown, group: string, fields: Readonly<Record<string, readonly string[]>>) {
  return Object.entries(fields).flatMap(([field, keys]) =>
    keys
      .map((key) => ({
        field,
        source: `${group}.${key}.value`,
        value: numeric(at(system, group, key, 'value')),
      }))
      .filter(({ value }) => value !== undefined && value !== 0 && value !== -1)
      .slice(0, 1),
  );
}

interface Item {
  readonly path: string;
  readonly name: string;
}

function itemsOf({ items }: EventData, type: string, warnings: Issue[]): Item[] {
  return (isList(items) ? items : []).flatMap((item, index) => {
    const [path, name] = [`items[${index}].name`, at(item, 'name')];
    if (at(item, 'type') !== type) return [];
    if (typeof name === 'string' && name.trim() !== '') return { path, name };
    warnings.push({ path, message: `is missing, so this ${type} is left out` });
    return [];
  });
}

/** A proficiency that is taken twice is listed twice. Class powers are listed among them. */
function proficienciesOf(
  abilities: readonly Item[],
  rules: WorldRules,
  warnings: Issue[],
): Record<string, number> {
  const isRead = proficienciesRead(rules);
  const ranks = new Map<string, number>();
  for (const { path, name } of abilities) {
    const spelt = spellProficiency(name);
    const fits = wordKey(spelt) !== '' && spelt.length <= LONGEST_PROFICIENCY;
    if (!ranks.has(spelt) && !isRead(spelt)) {
      const fate = fits ? 'is on the sheet, without effect' : 'is left out';
      warnings.push({ path, message: `is ${quote(name)}, which no rule reads: it ${fate}` });
    }
    if (fits) ranks.set(spelt, (ranks.get(spelt) ?? 0) + 1);
  }
  return Object.fromEntries(ranks);
}

/** As far as the name of a class tells. */
function callingOf(
  className: string,
): { kind: eldritchSheet.CharacterKind; traditions?: string[] } | undefined {
  const [, tradition] = TRADITION_BY_CLASS.find(([pattern]) => pattern.test(className)) ?? [];
  if (tradition) return { kind: 'ceremonialist', traditions: [tradition] };
  if (className.includes('spellsinger')) return { kind: 'spellsinger' };
  return /wizard|mage|sorcer|warlock|witch/.test(className) ? { kind: 'spellcaster' } : undefined;
}

function unlisted(className: string, kind: eldritchSheet.CharacterKind): string {
  return `is ${quote(className)}, which this world does not list: it is taken for a ${kind}`;
}

function guessedKind(className: string, isListed: boolean, isCaster: boolean): Guess {
  if (!isCaster) return { path: 'kind', value: 'none' };
  const warning = isListed ? undefined : unlisted(className, 'spellcaster');
  return { path: 'kind', value: 'spellcaster', replaces: 'none', warning };
}

const NEUTRAL: Guess = { path: 'alignment', value: 'neutral', warning: 'is empty, and is taken for neutral' };

function alignmentOf(written: unknown): unknown {
  const key = typeof written === 'string' ? wordKey(written) : undefined;
  return (
    ALIGNMENTS.find(
      (each) => key === each[0] || key === { lawful: 'law', neutral: 'neutrality', chaotic: 'chaos' }[each],
    ) ?? written
  );
}

export function readActor(actor: EventData, rules: WorldRules): ActorSheet {
  const root = 'system' in actor || !('data' in actor) ? 'system' : 'data';
  const system = actor[root];
  const [written, alignment] = [at(system, 'details', 'class'), at(system, 'details', 'alignment')];
  const className = typeof written === 'string' ? wordKey(written) : '';
  const warnings: Issue[] = [];
  const repertoire = [...new Set(itemsOf(actor, 'spell', warnings).map(({ name }) => name))];
  const isCaster = repertoire.length > 0 || at(system, 'spells', 'enabled') === true;
  const calling = callingOf(className);
  const isListed = isClass(className, rules);
  const scores = valuesOf(system, 'scores', SCORE_KEYS);
  const saves = valuesOf(system, 'saves', SAVE_KEYS);
  // The bonus that a sheet's Tweaks add to every save.
  const bonus = Number(numeric(at(system, 'save', 'mod'))) || 0;

  if (calling && !isListed)
    warnings.push({ path: `${root}.details.class`, message: unlisted(className, calling.kind) });
  const proficiencies = proficienciesOf(itemsOf(actor, 'ability', warnings), rules, warnings);
  return {
    sheet: {
      name: actor.name,
      ...calling,
      class: isListed ? className : undefined,
      level: numeric(at(system, 'details', 'level')),
      alignment: alignment === '' ? undefined : alignmentOf(alignment),
      abilities: Object.fromEntries(scores.map(({ field, value }) => [field, value])),
      saves: Object.fromEntries(
        saves.map(({ field, value }) => [field, typeof value === 'number' ? value - bonus : value]),
      ),
      hitPoints: numeric(at(system, 'hp', 'value')),
      maxHitPoints: numeric(at(system, 'hp', 'max')) || undefined,
      repertoire: repertoire.length > 0 ? repertoire : undefined,
      proficiencies: Object.keys(proficiencies).length > 0 ? proficiencies : undefined,
    },
    guesses: [
      ...(calling ? [] : [guessedKind(className, isListed, isCaster)]),
      ...(alignment === '' ? [NEUTRAL] : []),
    ],
    sources: {
      level: `${root}.details.level`,
      alignment: `${root}.details.alignment`,
      traditions: `${root}.details.class`,
      kind: `${root}.details.class`,
      class: `${root}.details.class`,
      ...Object.fromEntries(scores.map(({ field, source }) => [`abilities.${field}`, `${root}.${source}`])),
      ...Object.fromEntries(saves.map(({ field, source }) => [`saves.${field}`, `${root}.${source}`])),
      hitPoints: `${root}.hp.value`,
      maxHitPoints: `${root}.hp.max`,
      repertoire: 'items',
      proficiencies: 'items',
    },
    warnings,
  };
}
