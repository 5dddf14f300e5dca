import { setImmediate } from 'node:timers/promises';
import {
  invalid,
  invalidField,
  refuse,
  type CommandSignature,
  type Decided,
  type Origin,
  type Refusal,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { checkNotAdvancing } from '../advance/advance.js';
import type { Batch } from '../writer/batch.js';
import { Directory } from './directory.js';
import { Enrolment, type Matched } from './enrolment.js';
import { Matching } from './matching.js';
import type { Roster } from './rows.js';

const MOST_LISTED = 1000;
const ROWS_A_TURN = 200;

const Issues = Type.Array(Type.Object({ path: Type.String(), message: Type.String() }));

export const RosterReport = Type.Object({
  created: Type.Integer(),
  updated: Type.Integer({ description: 'The rows whose character existed, whether or not anything changed' }),
  changes: Type.Array(
    Type.Object({ row: Type.String(), id: Type.String(), fields: Type.Array(Type.String()) }),
    {
      description: `The first ${MOST_LISTED} sheets that it changes`,
    },
  ),
  warnings: Issues,
});

export class ImportRoster {
  roster!: Roster;
}

/** The engine's own: its body is a file, so it has a route apart from the rulesets' commands. */
export const importRosterCommand: CommandSignature = {
  name: 'ImportRoster',
  summary: 'Creates and updates characters from a file.',
  role: 'judge',
  body: ImportRoster,
  result: RosterReport,
};

/** All the rows are one command, in a batch of their own. Each is tried, so that one answer names every fault. */
export async function importRoster(
  batch: Batch,
  { roster }: ImportRoster,
  origin: Origin,
): Promise<Decided | Refusal> {
  const advancing = checkNotAdvancing(batch);
  if (advancing) return advancing;
  if (roster.rows.length + roster.faults.length === 0) return invalidField('', 'has no characters');
  const directory = new Directory(batch);
  const matching = await Matching.of(roster, directory);
  const enrolment = new Enrolment(batch, directory, origin, roster.skipsUnknown);
  const { faults } = enrolment;
  faults.push(...roster.faults.slice(0, MOST_LISTED));
  for (let start = 0; start < roster.rows.length && faults.length < MOST_LISTED; start += ROWS_A_TURN) {
    await setImmediate();
    const matched: Matched[] = [];
    for (const row of roster.rows.slice(start, start + ROWS_A_TURN)) {
      const id = matching.idOf(row);
      if (typeof id === 'object') faults.push(id);
      else matched.push({ row, id });
    }
    await enrolment.enter(matched);
  }

  if (faults.length > 0) {
    batch.draft.discard();
    const errors = faults.slice(0, MOST_LISTED);
    return refuse('invalid-request', `Nothing was imported. ${invalid(errors).detail}`, { errors });
  }
  batch.draft.join();
  const { created, updated, changes } = enrolment;
  const warnings = [...roster.warnings, ...matching.warnings, ...enrolment.warnings].slice(0, MOST_LISTED);
  return {
    result: { created, updated, changes: changes.slice(0, MOST_LISTED), warnings },
    events: batch.draft.events,
  };
}
