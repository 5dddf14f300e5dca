import type { Issue } from './errors.js';
import { writing, type Abortable, type Transport, type Upload, type WriteOptions } from './transport.js';

export interface RosterOptions extends WriteOptions {
  /** Check and count, and record nothing. */
  readonly dryRun?: boolean;
}

export interface RosterReport {
  readonly created: number;
  /** The rows whose character existed, whether or not anything changed. */
  readonly updated: number;
  /** How many of those sheets it changes. Only the retry of an import that an older release recorded lacks it. */
  readonly changed?: number;
  /** The first of the sheets that it changes. */
  readonly changes: readonly {
    readonly row: string;
    readonly id: string;
    readonly fields: readonly string[];
    /** Each of `fields` as the sheet has it, or null. A retry after an erasure has none. */
    readonly values?: readonly {
      readonly field: string;
      readonly before: unknown;
      readonly after: unknown;
    }[];
  }[];
  readonly position: number;
  /** For UndoCommand. A dry run has none. */
  readonly commandId?: string;
  readonly warnings: readonly Issue[];
}

/** Many characters at once. An import is all or nothing. */
export class Roster {
  constructor(
    private readonly transport: Transport,
    private readonly onWritten: (position: number) => void,
  ) {}

  import(csv: Upload, options?: RosterOptions): Promise<RosterReport> {
    return this.upload('', 'text/csv', csv, options);
  }

  /** Actors as Foundry VTT exports them: the text of the file. */
  importFoundry(json: Upload, options?: RosterOptions): Promise<RosterReport> {
    return this.upload('/foundry', 'application/json', json, options);
  }

  /** As CSV. */
  export({ signal }: Abortable = {}): Promise<string> {
    return this.transport.text('', { signal });
  }

  private async upload(
    path: string,
    type: string,
    content: Upload,
    { dryRun, ...options }: RosterOptions = {},
  ) {
    const report = await this.transport.json<RosterReport>(path, {
      ...writing(options),
      query: { dryRun },
      upload: { type, content },
      slow: true,
    });
    if (!dryRun) this.onWritten(report.position);
    return report;
  }
}
