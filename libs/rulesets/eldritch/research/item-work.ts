import {
  capitalized,
  checkInPlay,
  field,
  judgeOnly,
  optional,
  rare,
  refuse,
  withFields,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { checkAble } from '../conditions/fitness.js';
import { heldBy, isItem, isMagicItem, type ItemForm, type MagicItem } from '../holdings/state.js';
import { TO_WORK_MAGIC } from '../words/vocabulary.js';
import { InWorkshop } from './aids.js';
import { FormulaGained } from './events.js';
import { checkResearcher } from './project.js';
import type { Formula } from './state.js';

const SUPERVISOR_LEVEL = 9;

/** The making of any magic item, a talisman included. */
export class ItemWork extends withFields(InWorkshop, {
  supervisor: judgeOnly(
    rare(optional(field.ref(Character), 'Judge: the caster whose assistant the maker is')),
  ),
}) {}

/** Under a supervisor, a caster of any level can make it. */
export function checkMaker({ character, supervisor }: ItemWork, minLevel: number, world: RuleContext) {
  return (
    checkSupervisor(supervisor, world) ??
    checkResearcher(character, supervisor === undefined ? minLevel : 1, world)
  );
}

export function checkSupervisor(supervisor: string | undefined, world: RuleContext): Refusal | undefined {
  if (supervisor === undefined) return undefined;
  return (
    checkInPlay(world.get(Character, supervisor)) ??
    checkAble(supervisor, TO_WORK_MAGIC, world) ??
    checkResearcher(supervisor, SUPERVISOR_LEVEL, world)
  );
}

export const NO_FORMULA = refuse(
  'no-formula',
  'An assistant needs a formula or a sample, and neither has one.',
);

function isAmong(formulas: readonly Formula[], wanted: Formula): boolean {
  const keyOf = ({ form, bonus, spell, use, tradition, types }: Formula) =>
    [form, bonus, spell, use, tradition, types].join('/');
  return formulas.map(keyOf).includes(keyOf(wanted));
}

function samplesHeldBy(holder: Character): Formula[] {
  return [
    ...heldBy(holder, isMagicItem).flatMap(({ form, bonus, powers }) => [
      { form, bonus },
      ...powers.map(({ spell, use }) => ({ form, spell, use })),
    ]),
    ...heldBy(holder, isItem).flatMap(({ known, tradition, talisman }) =>
      known === 'everything' && talisman ? { form: 'talisman' as const, tradition, ...talisman } : [],
    ),
  ];
}

/** Whether the maker or the supervisor has the formula, or a sample. */
export function hasGuide(
  { character, supervisor = character }: ItemWork,
  wanted: Formula,
  world: RuleContext,
): boolean {
  return [character, supervisor]
    .map((id) => world.get(Character, id))
    .some((each) => isAmong([...(each.research?.formulas ?? []), ...samplesHeldBy(each)], wanted));
}

/** Whoever has made an item has its formula. */
export function noteFormula(maker: string, formula: Formula, world: RuleContext): void {
  if (!isAmong(world.get(Character, maker).research?.formulas ?? [], formula))
    world.record(Character, maker, FormulaGained({ formula }));
}

/** What an item takes with no formula and no proficiency. */
export interface Price {
  readonly cost: number;
  readonly duration: number;
  readonly difficulty: number;
}

/** A formula or a sample halves the cost, the time and the difficulty. `factor` is on the first two alone. */
export function itemTerms({ cost, duration, difficulty }: Price, isGuided: boolean, factor = 1) {
  const share = isGuided ? 1 / 2 : 1;
  return {
    task: 'create-item',
    facility: 'workshop',
    cost: Math.ceil(cost * share * factor),
    duration: Math.ceil(duration * share * factor),
    difficulty: Math.floor(difficulty * share),
    takesComponents: true,
    takesDivinePower: true,
  } as const;
}

/** The id of an item that is not yet on a sheet. */
export const UNMADE = '';

export function blankItem(form: ItemForm, name: string): MagicItem {
  return { id: UNMADE, name, form, bonus: 0, powers: [] };
}

export function nameOf(form: ItemForm, suffix: string): string {
  return `${capitalized(form === 'miscellaneous' ? 'item' : form)} ${suffix}`;
}
