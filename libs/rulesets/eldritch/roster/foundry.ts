import {
  isList,
  isRecord,
  own,
  quote,
  wordKey,
  type EventData,
  type ForeignSheet,
  type Issue,
  type WorldRules,
} from '@leyline/kernel';
import { ABILITIES } from '../characters/abilities.js';
import { ALIGNMENTS, type CharacterKind } from '../characters/character.js';
import { CASTER_CLASSES } from '../characters/classes.js';
import { spellProficiency } from '../characters/proficiencies.js';

/** Foundry's names for what the sheet calls otherwise, oldest first. */
const SCORE_KEYS: Record<string, string[]> = { wis: ['wis', 'wil'] };
const SAVE_KEYS = {
  paralysis: ['paralysis'],
  death: ['death'],
  blast: ['breath', 'blast'],
  staffs: ['wand', 'implements', 'staffs'],
  spells: ['spell', 'spells'],
};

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

function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isRecord(inner) ? own(inner, key) : undefined), value);
}

/** Older files hold numbers as text. */
function numeric(value: unknown): unknown {
  if (typeof value !== 'string') return value ?? undefined;
  return value.trim() === '' ? undefined : /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;
}

/** Foundry writes 0 for a score or a save that was never filled in. */
function valuesOf(group: unknown, keys: readonly (readonly [string, readonly string[]])[]): EventData {
  return Object.fromEntries(
    keys.map(([name, others]) => [name, others.map((key) => numeric(at(group, key, 'value'))).find(Boolean)]),
  );
}

function namesOf(items: unknown, type: string): string[] {
  const names = (isList(items) ? items : [])
    .filter((item) => at(item, 'type') === type)
    .map((item) => at(item, 'name'));
  return names.filter((name) => typeof name === 'string');
}

/** A proficiency that is taken twice is listed twice. Class powers are listed among them, and do no harm. */
function proficienciesOf(abilities: readonly string[]): Record<string, number> {
  const ranks = new Map<string, number>();
  for (const name of abilities.map(spellProficiency).filter((each) => each !== '' && each.length <= 64)) {
    ranks.set(name, (ranks.get(name) ?? 0) + 1);
  }
  return Object.fromEntries(ranks);
}

function callingOf(className: string, hasSpells: boolean): { kind: CharacterKind; traditions?: string[] } {
  const [, tradition] = TRADITION_BY_CLASS.find(([pattern]) => pattern.test(className)) ?? [];
  if (tradition) return { kind: 'ceremonialist', traditions: [tradition] };
  if (className.includes('spellsinger')) return { kind: 'spellsinger' };
  return { kind: hasSpells || /wizard|mage|sorcer|warlock|witch/.test(className) ? 'spellcaster' : 'none' };
}

function alignmentOf(written: unknown): unknown {
  const key = typeof written === 'string' ? wordKey(written) : undefined;
  return (
    ALIGNMENTS.find(
      (each) => key === each[0] || key === { lawful: 'law', neutral: 'neutrality', chaotic: 'chaos' }[each],
    ) ?? written
  );
}

export function fromFoundry(actor: EventData, rules: WorldRules): ForeignSheet {
  const root = 'system' in actor || !('data' in actor) ? 'system' : 'data';
  const system = actor[root];
  const [written, alignment] = [at(system, 'details', 'class'), at(system, 'details', 'alignment')];
  const className = typeof written === 'string' ? wordKey(written) : '';
  const repertoire = namesOf(actor.items, 'spell');
  const calling = callingOf(className, repertoire.length > 0);
  const isListed = rules.table(CASTER_CLASSES).some((row) => row.class === className);

  const warnings: Issue[] = [];
  if (calling.kind !== 'none' && !isListed) {
    warnings.push({
      path: `${root}.details.class`,
      message: `is ${quote(className)}, which this world does not list: it is taken for a ${calling.kind}`,
    });
  }
  if (alignment === '')
    warnings.push({ path: `${root}.details.alignment`, message: 'is empty, and is taken for neutral' });
  for (const [index, item] of (isList(actor.items) ? actor.items : []).entries()) {
    const type = at(item, 'type');
    if ((type === 'spell' || type === 'ability') && typeof at(item, 'name') !== 'string')
      warnings.push({ path: `items[${index}].name`, message: `is missing, so this ${type} is left out` });
  }
  return {
    sheet: {
      name: actor.name,
      ...calling,
      class: isListed ? className : undefined,
      level: numeric(at(system, 'details', 'level')),
      alignment: alignment === '' ? 'neutral' : alignmentOf(alignment),
      abilities: valuesOf(
        at(system, 'scores'),
        ABILITIES.map((ability) => [ability, SCORE_KEYS[ability] ?? [ability]]),
      ),
      saves: valuesOf(at(system, 'saves'), Object.entries(SAVE_KEYS)),
      hitPoints: numeric(at(system, 'hp', 'value')),
      maxHitPoints: numeric(at(system, 'hp', 'max')) || undefined,
      repertoire,
      proficiencies: proficienciesOf(namesOf(actor.items, 'ability')),
    },
    sources: {
      level: `${root}.details.level`,
      alignment: `${root}.details.alignment`,
      traditions: `${root}.details.class`,
      ...Object.fromEntries(
        ABILITIES.map((ability) => [`abilities.${ability}`, `${root}.scores.${ability}.value`]),
      ),
      ...Object.fromEntries(
        Object.entries(SAVE_KEYS).map(([save, [key = save]]) => [
          `saves.${save}`,
          `${root}.saves.${key}.value`,
        ]),
      ),
      hitPoints: `${root}.hp.value`,
      maxHitPoints: `${root}.hp.max`,
      repertoire: 'items',
      proficiencies: 'items',
    },
    warnings,
  };
}
