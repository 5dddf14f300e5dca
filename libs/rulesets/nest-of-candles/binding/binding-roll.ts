import {
  field,
  hinted,
  invalidField,
  modifiersOf,
  optional,
  rare,
  Refusal,
  refuse,
  sameName,
  totalOf,
  withFields,
  type Modifier,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { Character } from '../sheet/character.js';
import { DRAWBACKS, type Act, type Drawback, type Vessel } from '../sheet/vessels.js';
import { actOf } from './act.js';
import { FAILURES, modifierFor, preparation, readItemValue, type Failure, type Reason } from './tables.js';
import { vesselOf } from './vessel.js';

export class ResolveBindingAct extends withFields({
  character: field.actor,
  challengeMet: hinted(field.flag, { title: 'The challenge was met', mustChoose: true }),
  cr: hinted(optional(field.integer(0, 100), 'Of the encounter. Required if the challenge was met'), {
    title: 'Challenge rating',
  }),
  drawback: optional(field.word(DRAWBACKS), 'By default, as the player asked'),
  flaw: rare(optional(field.name, 'What the drawback is')),
  purposeMet: hinted(
    optional(field.flag, 'The encounter suited the item’s purpose. By default, if that is the act’s theme'),
    { title: 'It suited the purpose', rare: true, yesOrNo: true },
  ),
  themeBonus: rare(
    optional(field.integer(0, 20, 'modifier'), 'Up to +2, if the encounter matched the theme extremely well'),
  ),
  aligned: hinted(
    optional(field.flag, 'The power suits those that the item has. By default, if one has the act’s theme'),
    { rare: true, yesOrNo: true, title: 'It suits the item’s powers' },
  ),
  failure: hinted(
    optional(field.word(FAILURES), 'The item’s fate if the challenge failed. By default, destroyed'),
    { mustChoose: { challengeMet: false }, title: 'Fate on a failure' },
  ),
  curse: optional(field.name, 'The nature of the curse, if one falls. Only the Judge sees it'),
  powersLost: rare(optional(field.flag, 'A curse also takes the powers that the item had')),
}) {}

/** An act as the Judge has described it, before the die. */
export interface Reckoning {
  readonly act: Act;
  readonly vessel: Vessel;
  readonly drawback: Drawback;
  /** Null if the challenge failed, and there is no roll. */
  readonly cr: number | null;
  readonly modifiers: Modifier[];
  /** What comes of a face of the d20: a value in gp, or a failure. */
  readonly outcomeOf: (roll: number) => number | Failure;
}

function enhancement({ aligned }: ResolveBindingAct, { item, theme }: Act, { powers }: Vessel): Reason[] {
  // The table speaks of items, so a character's earlier abilities count only if the Judge brings them in.
  if (powers.length === 0 || (item === null && aligned === undefined)) return [];
  return [
    (aligned ?? powers.some((power) => sameName(power.theme, theme))) ? 'aligned-power' : 'unaligned-power',
  ];
}

function modifiersFor(
  command: ResolveBindingAct,
  binder: Character,
  act: Act,
  rules: WorldRules,
): Modifier[] {
  const { drawback = act.drawback, themeBonus = 0, purposeMet } = command;
  const vessel = vesselOf(binder, act.item);
  const reasons = enhancement(command, act, vessel);
  if (vessel.purpose !== null && (purposeMet ?? sameName(vessel.purpose, act.theme))) reasons.push('purpose');
  if (drawback !== 'none') reasons.push(`${drawback}-drawback`);
  return modifiersOf({
    preparation: preparation(vessel.spent, binder.level, rules).bonus ?? 0,
    ...Object.fromEntries(reasons.map((reason) => [reason, modifierFor(reason, rules)])),
    theme: themeBonus,
  });
}

export function reckon(command: ResolveBindingAct, world: RuleContext): Reckoning | Refusal {
  const { rules } = world;
  const { challengeMet, cr, themeBonus = 0, failure = 'destroyed' } = command;
  const mostForTheme = Math.max(0, modifierFor('theme', rules));
  if (themeBonus > mostForTheme) return invalidField('themeBonus', `must be ${mostForTheme} at most`);
  const binder = world.get(Character, command.character);
  const act = actOf(binder);
  if (act instanceof Refusal) return act;

  const facts = { act, vessel: vesselOf(binder, act.item), drawback: command.drawback ?? act.drawback };
  const fate = (outcome: number | Failure) =>
    act.item === null && outcome === 'destroyed' ? 'cursed' : outcome;
  if (!challengeMet || act.forfeited)
    return { ...facts, cr: null, modifiers: [], outcomeOf: () => fate(failure) };

  if (cr === undefined) return invalidField('cr', 'is required when the challenge was met');
  if (cr < binder.level) {
    return refuse(
      'cr-too-low',
      `${binder.name} is level ${binder.level}, and needs an encounter of CR ${binder.level} or more. The act is still open.`,
    );
  }
  const modifiers = modifiersFor(command, binder, act, rules);
  const outcomeOf = (roll: number) => fate(readItemValue(cr, roll, roll + totalOf(modifiers), rules));
  return { ...facts, cr, modifiers, outcomeOf };
}
