import { createHash } from 'node:crypto';
import { Compound, type UnitOfWork } from '@leyline/engine';
import { IMPORT_ROSTER, invalid, invalidField, refuse, type EventData, type Refusal } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import type { Roster } from '../rows.js';
import { Directory } from './directory.js';
import { RowImporter, type Matched } from './row-importer.js';
import { Matching } from './matching.js';

const MOST_LISTED = 1000;
const ROWS_A_TURN = 200;

const Issues = Type.Array(Type.Object({ path: Type.String(), message: Type.String() }));

const Change = Type.Object({
  row: Type.String(),
  id: Type.String(),
  fields: Type.Array(Type.String()),
  values: Type.Optional(
    Type.Array(Type.Object({ field: Type.String(), before: Type.Unknown(), after: Type.Unknown() }), {
      description: 'Each of `fields` as the sheet has it, or null. A retry after an erasure has none',
    }),
  ),
});

export const RosterReport = Type.Object({
  created: Type.Integer(),
  updated: Type.Integer({ description: 'The rows whose character existed, whether or not anything changed' }),
  changed: Type.Optional(
    Type.Integer({
      description: 'How many of those sheets it changes. Only the retry of an older import lacks it',
    }),
  ),
  changes: Type.Array(Change, { description: `The first ${MOST_LISTED} sheets that it changes` }),
  warnings: Issues,
});

/** Creates and updates characters from a file. Every row is tried, so that one answer names every fault. */
export class ImportRoster extends Compound {
  readonly name = IMPORT_ROSTER;

  constructor(private readonly roster: Roster) {
    super();
  }

  digest(): EventData {
    const rows = this.roster.rows.map(({ cells, externalId }) => [
      ...cells,
      ...(externalId ? [externalId] : []),
    ]);
    return { sha256: createHash('sha256').update(JSON.stringify(rows)).digest('hex') };
  }

  async decide(work: UnitOfWork): Promise<EventData | Refusal> {
    const { roster } = this;
    if (roster.rows.length + roster.faults.length === 0) return invalidField('', 'has no characters');
    const matching = await Matching.of(roster, new Directory(work));
    const importer = new RowImporter(work, roster.skipsUnknown);
    const { faults } = importer;
    faults.push(...roster.faults.slice(0, MOST_LISTED));
    for (let start = 0; start < roster.rows.length && faults.length < MOST_LISTED; start += ROWS_A_TURN) {
      await work.pause();
      const matched: Matched[] = [];
      for (const row of roster.rows.slice(start, start + ROWS_A_TURN)) {
        const id = matching.idOf(row);
        if (typeof id === 'object') faults.push(id);
        else matched.push({ row, id });
      }
      await importer.enter(matched);
    }

    if (faults.length > 0) {
      const errors = faults.slice(0, MOST_LISTED);
      return refuse('invalid-request', `Nothing was imported. ${invalid(errors).detail}`, { errors });
    }
    const { created, updated, changes } = importer;
    const warnings = [...roster.warnings, ...matching.warnings, ...importer.warnings];
    return {
      created,
      updated,
      changed: changes.length,
      changes: changes.slice(0, MOST_LISTED),
      warnings: warnings.slice(0, MOST_LISTED),
    };
  }
}
