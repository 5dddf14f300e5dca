import type { Abortable, Transport, Upload } from './transport.js';

export interface RosterOptions extends Abortable {
  /** Check and count, and record nothing. */
  readonly dryRun?: boolean;
}

export interface RosterReport {
  readonly created: number;
  readonly updated: number;
  readonly position: number;
  readonly warnings: readonly string[];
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

  private async upload(path: string, type: string, content: Upload, { dryRun, signal }: RosterOptions = {}) {
    const report = await this.transport.json<RosterReport>(path, {
      method: 'POST',
      query: { dryRun },
      upload: { type, content },
      repeatable: dryRun,
      slow: true,
      signal,
    });
    if (!dryRun) this.onWritten(report.position);
    return report;
  }
}
