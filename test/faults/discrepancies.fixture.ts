import { MARK, type Entry } from './ledger.fixture.js';

const FIELDS = 'position time stream version type schemaVersion data commandId actor recordedAt'.split(' ');

/** An event as text that is the same wherever the event was read. */
export function fingerprint(event: any): string {
  return JSON.stringify(FIELDS.map((field) => event[field]));
}

/** Where a log has a gap or a repeat, in its positions or in a stream's versions, or its time runs back. */
export function flawsIn(log: readonly any[]): string[] {
  const versions = new Map<string, number>();
  return log.flatMap(({ position, stream, version, time }, index) => {
    const expected = (versions.get(stream) ?? 0) + 1;
    versions.set(stream, version);
    if (position !== index + 1) return `Event ${index + 1} has the position ${position}.`;
    if (version !== expected) return `Event ${position} has the version ${version}, not ${expected}.`;
    return time < log[index - 1]?.time ? `Time runs back at ${position}.` : [];
  });
}

/** Where one world's log disagrees with what its clients were told. */
export function discrepancies(entries: readonly Entry[], log: readonly any[]): string[] {
  const byId = new Map(entries.map((entry) => [entry.commandId, entry]));
  const byMark = new Map(entries.flatMap((entry) => (entry.mark ? [[entry.mark, entry]] : [])));
  const firstEvents = new Map(log.toReversed().map((event) => [event.commandId, event]));
  const marks = new Map<string, string>();
  for (const { commandId, data } of log) {
    const mark = MARK.exec(JSON.stringify(data))?.[0];
    if (mark) marks.set(commandId, mark);
  }

  // A world's creation, a new seed after a restore and the timekeeper's advances are all that no client sends.
  const unsent = new Set(
    log
      .filter(
        ({ type, actor }) =>
          ['WorldCreated', 'SeedReplaced'].includes(type) ||
          (type === 'TimeAdvanced' && actor === 'operator'),
      )
      .map(({ commandId }) => commandId),
  );

  const problems: string[] = [];
  const times = new Map<Entry, number>();
  for (const [commandId, { position }] of firstEvents) {
    const entry = byId.get(commandId) ?? byMark.get(marks.get(commandId));
    if (entry) times.set(entry, (times.get(entry) ?? 0) + 1);
    else if (!unsent.has(commandId)) problems.push(`No client was told of the command at ${position}.`);
  }
  for (const entry of entries) {
    const { command, outcome, reply } = entry;
    const found = times.get(entry) ?? 0;
    // A command may be accepted and change nothing.
    const due = reply?.events?.length === 0 ? 0 : 1;
    if (!{ acknowledged: [due], refused: [0], unknown: [0, 1] }[outcome].includes(found))
      problems.push(`${command} was ${outcome}, and its count in the log is ${found}.`);
    for (const event of reply?.events ?? []) {
      if (fingerprint(event) !== fingerprint(log[event.position - 1] ?? {}))
        problems.push(`${command} was answered with an event ${event.position} that the log does not have.`);
    }
  }
  return problems;
}
