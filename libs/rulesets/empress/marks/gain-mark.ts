import { DAY, invalidField, refuse, rowWhere, type Refusal, type RuleContext } from '@leyline/kernel/public';
import { D20 } from '@leyline/mechanics';
import { ABILITIES, type Changes } from '../abilities.js';
import { makeThrow } from '../effects/throws.js';
import { Character } from '../sheet/character.js';
import {
  LARGEST_MARK_DIE,
  MARK_DIE,
  type Mark,
  type MarkRow,
  type MarkTrait,
  type MarkType,
} from '../sheet/mark.js';
import { priceOf, priceRow } from '../spells/price.js';
import type { Spell } from '../spells/spell.js';
import { MarkGained, MarkLost, ShockSuffered } from './events.js';
import { MARKS } from './table/index.js';

const MOST_MARKS = 300;
export const STRICTURE_DC = 8;
const BESTIAL_MIND_DC = 18;
const SHOCK_DC = 22;
const DAILY: readonly (MarkTrait | undefined)[] = ['constant-pain', 'hallucinations', 'needs-potion'];

export const MARK_DICE = {
  mark: { title: 'Mark table', sides: MARK_DIE },
  markVariant: { title: 'Form of the mark', sides: LARGEST_MARK_DIE, rare: true },
  markSave: { title: 'Save against the mark', sides: D20, rare: true },
  markAmount: { title: 'Extent of the mark', sides: 6, rare: true },
};

interface Origin extends Pick<Mark, 'spell' | 'spellLevel'> {
  /** The sheet's scores already allow for the mark. */
  readonly included?: boolean;
}

export function checkRoomForMark({ name, marks }: Character): Refusal | undefined {
  if (marks.length < MOST_MARKS) return undefined;
  return refuse('limit-reached', `${name} bears ${MOST_MARKS} marks. The Judge can remove one.`).pointingTo(
    'RemoveMark',
  );
}

export function markRow(id: string, { rules }: RuleContext): MarkRow | Refusal {
  const row = rules.table(MARKS).find((each) => each.id === id);
  return row ?? invalidField('mark', 'must be one from the table `marks`');
}

export function markBorne({ name, marks }: Character, id: string): Mark | Refusal {
  return (
    marks.find((mark) => mark.id === id) ??
    refuse('no-such-mark', `${name} bears no such mark. See the marks on the sheet.`)
  );
}

export function rollMark(id: string, type: MarkType, severity: number, world: RuleContext): MarkRow {
  const roll = world.roll(Character, id, 'mark', MARK_DIE);
  return rowWhere(
    world.rules.table(MARKS),
    (row) => row.type === type && row.severity === severity && row.roll === roll,
  );
}

function rolledChanges(id: string, { trait, changes = {} }: MarkRow, world: RuleContext): Changes {
  if (trait !== 'bestial-mind') return changes;
  const { passed } = makeThrow(id, 'markSave', { ability: 'spirit', dc: BESTIAL_MIND_DC }, world);
  return { ...changes, mind: passed ? -1 : -world.roll(Character, id, 'markAmount', 6) };
}

function rolledSituational(
  id: string,
  { trait, situational = [] }: MarkRow,
  world: RuleContext,
): Mark['situational'] {
  if (trait !== 'odd-speech') return situational;
  return [
    ...situational,
    { to: 'Spirit for charisma', value: 1 - world.roll(Character, id, 'markAmount', 3) },
  ];
}

export function gainMark(
  id: string,
  row: MarkRow,
  { spell, spellLevel, included = false }: Origin,
  world: RuleContext,
): Mark {
  const { type, severity, summary, variants, test, trait } = row;
  const changes = rolledChanges(id, row, world);
  const variant = variants?.[world.roll(Character, id, 'markVariant', variants.length) - 1];
  const { lastMark } = world.get(Character, id);
  const mark: Mark = {
    number: world.newNumber(Character, id, { series: 'mark', number: lastMark + 1, what: row.id }),
    id: row.id,
    type,
    severity,
    summary,
    ...(variant && { variant }),
    spell,
    spellLevel,
    changes,
    situational: rolledSituational(id, row, world),
    ...(test && { test }),
    ...(trait && { trait }),
    strictureDc: row.stricture ? STRICTURE_DC + spellLevel : null,
    condition: null,
    dueAt: DAILY.includes(trait) ? world.now + DAY : null,
  };
  world.record(Character, id, MarkGained({ mark, included }));
  if (trait === 'shock') world.record(Character, id, ShockSuffered({ mark: row.id, dc: SHOCK_DC }));
  return mark;
}

/** The mark that a newly learned spell leaves, if its learner is a mystic. The Judge may have `chosen` it. */
export function markForSpell(
  id: string,
  spell: Spell,
  { chosen, included }: { chosen?: MarkRow; included?: boolean },
  world: RuleContext,
): Mark | null {
  const { tradition, level, markType } = world.get(Character, id);
  if (tradition !== 'mystic') return null;
  const row =
    chosen ?? rollMark(id, markType, priceRow(priceOf(spell, level), world.rules).markSeverity, world);
  return gainMark(id, row, { spell: spell.id, spellLevel: spell.level, included }, world);
}

/** What the sheet's scores move by, when a mark's changes become others. */
export function difference(from: Changes, to: Changes): Changes {
  const steps = ABILITIES.map((ability) => [ability, (to[ability] ?? 0) - (from[ability] ?? 0)] as const);
  return Object.fromEntries(steps.filter(([, step]) => step !== 0));
}

export function loseMark(
  id: string,
  mark: Mark,
  why: { cause: 'violation' | 'judge'; reason?: string },
  world: RuleContext,
): void {
  const changes = difference(mark.changes, {});
  world.record(Character, id, MarkLost({ number: mark.number, mark: mark.id, changes, ...why }));
}
