import { Type } from '@sinclair/typebox';
import { Optional, Patch } from '../input/body.js';
import { rare } from '../input/hinted.js';
import { labels as labelsField, Labels } from '../input/labels.js';
import { CHARACTER, type Entity } from '../kind.js';
import { keeping, on, type Aggregate } from '../model/aggregate.js';
import { decidesAtOnce, type Command, type RuleCommand } from '../model/command.js';
import { defineEvent, type EventData } from '../model/event.js';
import { capitalized } from '../phrases.js';
import { Refusal } from '../refusal.js';
import { keptToJudge } from '../shown-fields.js';
import { isRecord } from '../records.js';

// Labels are added to a ruleset from outside, so that it needs no code for them and no rule can depend on one.

const LABELLED_KINDS = [CHARACTER, 'place'];

/** Such as CharacterLabelled. */
function eventOf({ kind, audience }: Aggregate) {
  return defineEvent(
    `${capitalized(kind.name)}Labelled`,
    'These are now all of its labels.',
    { labels: Labels },
    {
      shownTo: audience.readers === 'owner' ? { owner: ['labels'] } : {},
      tell: (_, { subject }) => `The labels of ${subject} were changed.`,
    },
  );
}

export function labelsOf(state: Entity): Labels {
  if (!('labels' in state) || !isRecord(state.labels)) return {};
  return Object.fromEntries(Object.entries(state.labels).map(([name, value]) => [name, String(value)]));
}

function isLabelled({ kind, collection, labelled = LABELLED_KINDS.includes(kind.name) }: Aggregate): boolean {
  return labelled && collection !== undefined;
}

/** The aggregate with labels in its state and its view, if it is of a kind that has them. */
export function labelledAggregate(aggregate: Aggregate): Aggregate {
  const { collection, audience, reducers } = aggregate;
  if (!collection || !isLabelled(aggregate)) return aggregate;
  const { properties, required, type, ...options } = collection.schema;
  const labels = audience.readers === 'owner' ? Labels : Type.Optional(keptToJudge(Labels));
  return {
    ...aggregate,
    reducers: [
      ...reducers.map((reducer) => keeping('labels', reducer)),
      on(eventOf(aggregate), (state: Entity, data) => ({ ...state, labels: data.labels })),
    ],
    collection: {
      ...collection,
      hasLabels: true,
      schema: Type.Object({ ...properties, labels }, options),
      view: (state, rules) => ({ ...collection.view(state, rules), labels: labelsOf(state) }),
    },
  };
}

function isSame(one: Labels, other: Labels): boolean {
  const names = Object.keys(one);
  return names.length === Object.keys(other).length && names.every((name) => one[name] === other[name]);
}

function takingLabels(command: Command, aggregate: Aggregate, isUpdate: boolean): Command {
  const { kind, collection } = aggregate;
  const Labelled = eventOf(aggregate);
  class Body extends command.body {
    @Optional(rare(labelsField), isUpdate ? 'Replaces them all. {} takes them off' : Labels.description)
    labels?: Labels;
  }
  if (isUpdate) Patch(Body);
  const answersWithView = command.result.properties === collection?.schema.properties;
  const labelsInResult = answersWithView && { labels: Type.Optional(keptToJudge(Labels)) };
  return {
    ...command,
    body: Body,
    result: labelsInResult
      ? Type.Object({ ...command.result.properties, ...labelsInResult })
      : command.result,
    decide({ labels, ...body }: Body & EventData, world) {
      const result = command.decide(body, world);
      if (result instanceof Refusal || (!labels && !answersWithView)) return result;
      const id = isUpdate ? body[kind.name] : result.id;
      if (typeof id !== 'string') {
        const where = isUpdate ? `its body's "${kind.name}"` : `its result's "id"`;
        throw new Error(`${command.name} takes labels, so ${where} must be the id of the ${kind.name}.`);
      }
      const before = labelsOf(world.get(kind, id));
      if (labels && !isSame(labels, before)) world.record(kind, id, Labelled({ labels }));
      return answersWithView ? { ...result, labels: labels ?? before } : result;
    },
  };
}

/** The command with a field `labels`, if it is the `Create…` or the `Update…` of a kind that has them. */
export function labelledCommand(command: RuleCommand, aggregates: readonly Aggregate[]): RuleCommand {
  const [, verb, noun] = /^(Create|Update)(.+)$/.exec(command.name) ?? [];
  const aggregate = aggregates.find((each) => isLabelled(each) && capitalized(each.kind.name) === noun);
  return aggregate && decidesAtOnce(command) ? takingLabels(command, aggregate, verb === 'Update') : command;
}
