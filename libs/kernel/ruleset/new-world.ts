import { Field, Optional } from '../input/body.js';
import { CalendarChoice, calendarFaults, namesIn } from '../input/calendar.js';
import { anyObject, nested } from '../input/composites.js';
import { anyText, id, name, openWord, word } from '../input/scalars.js';
import { houseRules } from '../model/house-rules.js';
import { PACINGS, type Pacing, type WorldSettings } from '../model/settings.js';
import { invalid, Refusal } from '../refusal.js';
import { DEFAULT_CALENDAR, periodsOf } from '../time/calendar.js';
import type { Ruleset } from './ruleset.js';

export class NewWorld {
  @Optional(id, 'By default, a free one made from the name') id?: string;
  @Optional(name, 'By default, the id') name?: string;
  @Field(openWord(), 'One of /v1/rulesets') ruleset!: string;
  @Optional(anyText(1000), 'The secret behind every die; random by default') seed?: string;
  @Optional(word(PACINGS)) pacing?: Pacing;
  @Optional(nested(CalendarChoice)) calendar?: CalendarChoice;
  @Optional(anyObject, 'As the ruleset describes them') options?: Record<string, unknown>;
  @Optional(anyObject, 'Rows that replace a table of the ruleset, by its id') tables?: Record<
    string,
    unknown
  >;
}

/** Checks the choices for a new world against its ruleset. */
export function settingsFor(ruleset: Ruleset, choices: NewWorld): WorldSettings | Refusal {
  const { options = {}, tables = {}, calendar: chosen = {} } = choices;
  const calendar = { ...periodsOf(Object.assign({}, DEFAULT_CALENDAR, chosen)), ...namesIn(chosen) };
  const faults = calendarFaults(calendar);
  if (faults.length > 0) return invalid(faults);
  const house = houseRules(ruleset, options, tables);
  if (house instanceof Refusal) return house;
  return {
    name: choices.name ?? choices.id ?? ruleset.name,
    ruleset: ruleset.id,
    pacing: choices.pacing ?? 'instant',
    calendar,
    ...house,
  };
}
