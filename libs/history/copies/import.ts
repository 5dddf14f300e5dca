import type { Readable } from 'node:stream';
import {
  Abort,
  invalidField,
  NewWorld,
  readBody,
  Refusal,
  settingsFor,
  WorldCreated,
  type WorldEvent,
} from '@leyline/kernel';
import { Rulesets, type WorldView } from '@leyline/platform';
import { DatabaseUnavailable, type StagedWorld } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { LogCheck } from '../verify/log-check.js';
import type { ExportHeader } from './export-format.js';
import { ExportReader } from './export-reader.js';
import { NewWorlds, type Filled } from './new-worlds.js';

const EVENTS_A_WRITE = 1000;

async function fill(
  staged: StagedWorld,
  file: ExportReader,
  header: ExportHeader,
  first: WorldEvent,
): Promise<Filled> {
  const { seeds } = header;
  const check = new LogCheck(staged.log.ruleset, seeds);
  let unwritten: WorldEvent[] = [];
  for (let event: WorldEvent | undefined = first; event; event = await file.event()) {
    const fault = event.position > header.events ? 'the header counts fewer events' : check.next(event);
    if (fault) throw file.fault(`cannot be imported: ${fault}`);
    if (unwritten.push(event) < EVENTS_A_WRITE && event.position < header.events) continue;
    if (!(await staged.add(unwritten)))
      throw file.fault('or one shortly before it repeats a version of its stream');
    unwritten = [];
  }
  const { position, time, isWhole } = check;
  if (position < header.events || !isWhole) {
    throw new Abort(invalidField('', `is cut short: it ends at event ${position} of ${header.events}`));
  }
  if (
    !seeds.every(
      (seed, index) =>
        seed.firstPosition > (seeds[index - 1]?.firstPosition ?? 0) && seed.firstPosition <= position,
    )
  ) {
    throw new Abort(invalidField('seeds', 'must be in order, and start within the events'));
  }
  await staged.index({ position, time }).catch((error: unknown) => {
    if (error instanceof DatabaseUnavailable || !(error instanceof Error)) throw error;
    throw new Abort(invalidField('', `cannot be replayed: ${error.message.replace(/\.$/, '')}`));
  });
  return { head: { position, time }, seeds, inherited: position };
}

@Injectable()
export class Imports {
  constructor(
    private readonly rulesets: Rulesets,
    private readonly newWorlds: NewWorlds,
  ) {}

  /** The settings come from the first event, and pass the same checks as a new world's. */
  async create(id: string, upload: Readable): Promise<WorldView> {
    const file = new ExportReader(upload);
    const header = await file.header();
    const ruleset = this.rulesets.get(header.world.ruleset);
    if (!ruleset) throw file.fault('names a ruleset that this Leyline lacks');
    const first = await file.event();
    if (!first) throw new Abort(invalidField('', `is cut short: it has none of its ${header.events} events`));
    if (first.type !== WorldCreated.type || first.data.ruleset !== ruleset.id) {
      throw file.fault(`must be the WorldCreated of a world that plays ${ruleset.id}`);
    }
    const { seedCommitment, ...chosen } = first.data;
    const choices = readBody(NewWorld, { ...chosen, name: header.world.name });
    const settings = choices instanceof Refusal ? choices : settingsFor(ruleset, choices);
    if (settings instanceof Refusal)
      throw file.fault(`has settings that cannot be used: ${settings.detail.slice(0, -1)}`);
    return this.newWorlds.create(id, settings, ruleset, (staged) => fill(staged, file, header, first));
  }
}
