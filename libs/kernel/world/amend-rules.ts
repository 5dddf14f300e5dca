import { Type } from '@sinclair/typebox';
import { Field, Optional, Patch, schemaOf, type BodyClass } from '../input/body.js';
import { calendarFaults, CalendarNamesChoice, namesIn } from '../input/calendar.js';
import { anyObject, listOf, nested } from '../input/composites.js';
import type { FieldType } from '../input/field.js';
import { hinted } from '../input/hinted.js';
import { anyText, prose } from '../input/scalars.js';
import type { Aggregate } from '../model/aggregate.js';
import { Amendments, AMENDMENTS_ID } from '../model/amendments.js';
import { defineCommand, type Command } from '../model/command.js';
import { defineEvent } from '../model/event.js';
import { houseRules, unknownTable } from '../model/house-rules.js';
import type { RuleContext } from '../model/rule-context.js';
import { WorldSettings } from '../model/settings.js';
import type { WorldRules } from '../model/world-rules.js';
import { because, inWords } from '../phrases.js';
import { invalid, invalidField, Refusal } from '../refusal.js';
import { nullable, term } from '../schema.js';
import { CalendarNames, periodsOf } from '../time/calendar.js';
import { ownValue } from '../records.js';
import { listed } from '../words.js';

const Names = Type.Array(hinted(Type.String(), { term: true }));
const { options, tables } = WorldSettings.properties;

export const RulesAmended = defineEvent(
  'RulesAmended',
  'The Judge changed the world’s options, tables or calendar, from now on.',
  {
    options: { ...options, description: 'All of them, as they now stand' },
    changedOptions: Names,
    tables,
    resetTables: Names,
    calendar: Type.Optional({
      ...CalendarNames,
      description: 'If it changed: all its names, as they now stand',
    }),
    reason: Type.String(),
  },
  {
    shownTo: { everyone: ['options', 'changedOptions', 'tables', 'resetTables', 'calendar'] },
    tell({ changedOptions, tables, resetTables, calendar, reason }) {
      const changed = [
        ...changedOptions.map((option) => `the ${inWords(option)} option`),
        ...[...Object.keys(tables), ...resetTables].map((id) => `the ${inWords(id)} table`),
        ...(calendar ? ['the calendar'] : []),
      ];
      return `The Judge amended ${listed(changed)}${because(reason)}.`;
    },
  },
);

export const amendmentsAggregate: Aggregate<Amendments> = {
  kind: Amendments,
  audience: { readers: 'everyone' },
  reducers: [
    {
      event: RulesAmended,
      evolve: (
        before,
        { options, tables, resetTables, calendar = before?.calendar }: Parameters<typeof RulesAmended>[0],
        id,
      ) => ({
        id,
        options,
        tables: {
          ...before?.tables,
          ...tables,
          ...Object.fromEntries(resetTables.map((table) => [table, null])),
        },
        ...(calendar && { calendar }),
      }),
    },
  ],
};

/** A ruleset's part in an amendment. In both, `world.rules` are the new ones. */
export interface AmendmentHooks {
  /** Refuses rules under which a view, a timer or a rule would fail, as for want of a row that a sheet names. */
  readonly checkAmendment?: (world: RuleContext, before: WorldRules) => Refusal | undefined;
  /** Brings what aggregates keep of the rules, such as a resident's period, into line. */
  readonly afterAmendment?: (world: RuleContext, before: WorldRules) => void;
}

/** It is checked once it is merged with the options in force. */
function changedOptionsOf(type: BodyClass): FieldType {
  const fields = Object.entries(schemaOf(type).properties).map(
    ([name, { description, ...schema }]) => [name, Type.Optional(nullable(schema, { description }))] as const,
  );
  return { ...anyObject, schema: Type.Object(Object.fromEntries(fields), { additionalProperties: false }) };
}

@Patch
class ChangedNames extends CalendarNamesChoice {}

export function amendRules(
  optionsType: BodyClass,
  { checkAmendment, afterAmendment }: AmendmentHooks,
): Command {
  class AmendRules {
    @Optional(changedOptionsOf(optionsType), 'Those that change. Null gives one its default again')
    options?: Record<string, unknown>;
    @Optional(anyObject, 'Rows that replace a table, for each table') tables?: Record<string, unknown>;
    @Optional(listOf(anyText(64), 200), 'Tables that are to be the ruleset’s own again')
    resetTables?: string[];
    @Optional(nested(ChangedNames), 'The names that change. Null takes one away') calendar?: ChangedNames;
    @Field(prose) reason!: string;
  }

  return defineCommand({
    name: 'AmendRules',
    summary: 'Changes the world’s options, its tables and its calendar’s names from now on. The past stands.',
    presentation: {
      title: 'Amend the rules',
      topic: 'The world',
      keywords: 'house options tables calendar',
      use: 'seldom',
      headlines: [['The rules are amended', 'plain']],
    },
    role: 'judge',
    body: AmendRules,
    result: Type.Object({ options, replacedTables: Type.Array(term()) }),
    decide({ options = {}, tables = {}, resetTables = [], calendar = {}, reason }, world) {
      const before = world.rules;
      const { ruleset, settings } = before;
      const changedOptions = Object.keys(options);
      const isRenamed = Object.keys(calendar).length > 0;
      if (!isRenamed && changedOptions.length + Object.keys(tables).length + resetTables.length === 0)
        return invalidField('', 'must have options, tables, resetTables or calendar');
      const issues = resetTables.flatMap((id, index) => {
        const path = `resetTables.${index}`;
        if (!ruleset.tables.has(id)) return unknownTable(ruleset, path);
        if (resetTables.indexOf(id) < index) return { path, message: 'is given twice' };
        return ownValue(tables, id) === undefined ? [] : { path, message: 'is in tables too' };
      });
      const names = namesIn(Object.assign({}, settings.calendar, calendar));
      issues.push(...calendarFaults({ ...periodsOf(settings.calendar), ...names }));
      const house =
        issues.length > 0
          ? invalid(issues)
          : houseRules(ruleset, { ...settings.options, ...options }, tables);
      if (house instanceof Refusal) return house;

      world.record(
        Amendments,
        AMENDMENTS_ID,
        RulesAmended({
          ...house,
          changedOptions,
          resetTables,
          ...(isRenamed && { calendar: names }),
          reason,
        }),
      );
      const refusal = checkAmendment?.(world, before);
      if (refusal) return refusal;
      afterAmendment?.(world, before);
      return { options: house.options, replacedTables: Object.keys(world.rules.settings.tables) };
    },
  });
}
