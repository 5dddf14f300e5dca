import { Value } from '@sinclair/typebox/value';
import type { Conditions, DatedFact, Decided, Origin, Simulation } from '../decision/simulation.js';
import type { Journal, JournalEntry, Note, Reading } from '../journal/journal.js';
import { RULES_STREAM } from '../model/amendments.js';
import type { EventData } from '../model/event.js';
import { StateRestored } from '../model/restoration.js';
import type { Entity } from '../kind.js';
import type { WorldRules } from '../model/world-rules.js';
import { Abort, type Refusal, refuse } from '../refusal.js';
import type { Snapshot } from '../ruleset/replay.js';
import { counted } from '../words.js';
import { MOST_DIFFERENCES, type Change, type Retcon, type RetconReport } from '../world/corrections.js';
import { PastCorrected } from '../world/world.js';
import { rulesAmendedBy } from './amended-rules.js';
import type { Archive } from './archive.js';
import { checkNothingRestored } from './erased.js';
import { Decisions } from './decisions.js';
import type { Spares } from './kept-values.js';
import type { TrackedStream } from './tracked-stream.js';
import { Walk } from './walk.js';
import { Windows } from './windows.js';
import { Replacements } from './replacements.js';

const MOST_WALKS = 3;

/** A retcon, worked out on one head and not yet recorded. It is plain data. */
export interface Correction {
  readonly report: RetconReport;
  readonly since: number;
  /** Each stream that gets events, as they leave it. */
  readonly states: readonly Pick<Snapshot, 'stream' | 'state'>[];
  readonly facts: readonly DatedFact[];
  readonly entries: readonly JournalEntry[];
  readonly notes: readonly Omit<Note, 'retcon'>[];
  readonly readings: readonly Reading[];
}

export interface RetconRequest {
  readonly changes: readonly Change[];
  readonly origin: Origin;
  readonly newCommandId: () => string;
}

function only(view: EventData | undefined, fields: readonly string[]): EventData | null {
  return view ? Object.fromEntries(fields.map((field) => [field, view[field] ?? null])) : null;
}

async function differencesIn(
  trackedStreams: readonly TrackedStream[],
  { setup }: Conditions,
  archive: Archive,
): Promise<RetconReport['differences']> {
  const [window] = await new Windows(setup.ruleset, archive).of([RULES_STREAM], Infinity, Infinity);
  const oldRules = rulesAmendedBy(window?.before.state, setup);
  const newRules = rulesAmendedBy(
    (trackedStreams.find(({ stream }) => stream === RULES_STREAM) ?? window?.before)?.state,
    setup,
  );
  return trackedStreams.flatMap(({ stream, model: { collection }, lastOldState, state }) => {
    const viewOf = (of: Entity | undefined, rules: WorldRules): EventData | undefined =>
      stream === RULES_STREAM
        ? { options: rules.settings.options, tables: rules.settings.tables, calendar: rules.calendar }
        : of && collection?.view(of, rules);
    const [before, after] = [viewOf(lastOldState, oldRules), viewOf(state, newRules)];
    const fields = Object.keys({ ...before, ...after }).filter(
      (field) => !Value.Equal(before?.[field], after?.[field]),
    );
    return fields.length === 0 ? [] : { stream, before: only(before, fields), after: only(after, fields) };
  });
}

async function correctionBy(
  walk: Walk,
  conditions: Conditions,
  archive: Archive,
  { commandId }: Origin,
): Promise<Correction> {
  const { retelling, since, trackedStreams } = walk;
  const corrected = trackedStreams.all
    .filter(({ isCorrected }) => isCorrected)
    .sort((a, b) => (a.stream < b.stream ? -1 : 1));
  const { time } = archive.head;
  const restorations = corrected.flatMap(({ stream, rewind, secretFrom }) => {
    if (!rewind) return [];
    return {
      stream,
      time,
      ...StateRestored({ ...rewind, commandId, cause: 'retcon', ...(secretFrom && { secretFrom }) }),
    };
  });
  const differences = await differencesIn(corrected, conditions, archive);
  return {
    report: {
      differences: differences.slice(0, MOST_DIFFERENCES),
      differenceCount: differences.length,
      ...retelling.report,
      from: time,
      to: trackedStreams.now,
    },
    since,
    states: corrected.map(({ stream, state }) => ({ stream, state })),
    facts: [...restorations, ...retelling.facts],
    entries: retelling.entries,
    notes: retelling.notes,
    readings: retelling.readings,
  };
}

function noCorrection(time: number): Correction {
  const none = { differences: [], differenceCount: 0, refused: [], added: [], replaced: [], dropped: [] };
  return {
    report: { ...none, from: time, to: time },
    since: time,
    states: [],
    facts: [],
    entries: [],
    notes: [],
    readings: [],
  };
}

/** Works out what some changes to the past come to. */
export async function workOutRetcon(
  conditions: Conditions,
  archive: Archive,
  { changes, origin, newCommandId }: RetconRequest,
): Promise<Correction | Refusal> {
  const [corrections, untracedUntil] = [await archive.corrections(), await archive.untracedUntil()];
  try {
    for (let walks = 1, spares: Spares = new Map(); ; walks++) {
      const decisions = new Decisions(archive, corrections, untracedUntil);
      const replacements = new Replacements(
        conditions.setup.ruleset,
        archive,
        decisions,
        origin,
        newCommandId,
      );
      const [first, ...others] = await replacements.of(changes);
      if (!first) return noCorrection(archive.head.time);
      const refusal = await checkNothingRestored([first, ...others], conditions.setup.ruleset, archive);
      if (refusal) return refusal;
      const walk = new Walk(conditions, archive, decisions, [first, ...others], spares);
      const more = await walk.run();
      if (!more || walks === MOST_WALKS) return await correctionBy(walk, conditions, archive, origin);
      spares = more;
    }
  } catch (thrown) {
    if (thrown instanceof Abort) return thrown.refusal;
    throw thrown;
  }
}

export function checkRefused(
  { report: { refused } }: Correction,
  { dropRefused }: Retcon,
): Refusal | undefined {
  if (refused.length === 0 || dropRefused) return undefined;
  return refuse(
    'has-dependents',
    `${counted(refused.length, 'later command')} would now be refused. Change those too, or have them dropped.`,
    { refused: refused.slice(0, MOST_DIFFERENCES) },
  );
}

/** Appends a correction to a simulation that stands at its head, and gives what goes into the journal with it. */
export function appendRetcon(
  simulation: Simulation,
  { report, since, states, facts, entries, notes, readings }: Correction,
  reason: string,
  origin: Origin,
): Decided & Journal {
  const ending = { time: report.to, ...PastCorrected({ reason, since, eventCount: facts.length }) };
  const events = simulation.append(facts, states, ending, origin);
  const { position } = simulation;
  return {
    result: report,
    events,
    entries: entries.map((entry) => ({ ...entry, firstPosition: position + 1, position })),
    notes: notes.map((note) => ({ ...note, retcon: position })),
    readings: readings.map((reading) => ({ ...reading, position })),
  };
}
