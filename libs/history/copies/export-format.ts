import type { KnownWorld } from '@leyline/platform';
import { Type, type Static } from '@sinclair/typebox';

export const EXPORT_FORMAT = 'leyline-export';
/** Raise it when an older Leyline could misread the file. Every earlier version must go on importing. */
export const EXPORT_VERSION = 1;

const Position = Type.Integer({ minimum: 1 });

/** The first line of an export. Each line after it is an event. */
export const ExportHeader = Type.Object({
  format: Type.Literal(EXPORT_FORMAT),
  version: Type.Integer({ minimum: 1 }),
  world: Type.Object({ id: Type.String(), name: Type.String(), ruleset: Type.String() }),
  events: Position,
  seeds: Type.Array(
    Type.Object({
      seed: Type.String(),
      salt: Type.String(),
      firstPosition: Position,
      lastPosition: Position,
    }),
    { minItems: 1 },
  ),
});
export type ExportHeader = Static<typeof ExportHeader>;

export async function* exportLines({ id, rules, log }: KnownWorld, head: number): AsyncGenerator<string> {
  const seeds = (await log.seeds()).filter(({ firstPosition }) => firstPosition <= head);
  const header: ExportHeader = {
    format: EXPORT_FORMAT,
    version: EXPORT_VERSION,
    world: { id, name: rules.settings.name, ruleset: rules.ruleset.id },
    events: head,
    seeds: seeds.map((seed, index) => ({
      ...seed,
      lastPosition: (seeds[index + 1]?.firstPosition ?? head + 1) - 1,
    })),
  };
  yield `${JSON.stringify(header)}\n`;
  for await (const events of log.events.pages({ after: 0, upTo: head })) {
    yield events.map((event) => `${JSON.stringify(event)}\n`).join('');
  }
}
