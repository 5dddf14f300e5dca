import { crc32 } from 'node:zlib';
import { Type, type Static } from '@sinclair/typebox';

export const EXPORT_FORMAT = 'leyline-export';
/** Raise it when an older Leyline could misread the file. Every earlier version must go on importing. */
export const EXPORT_VERSION = 2;
/** Version 1 has no checksums. */
export const CHECKSUMS_SINCE = 2;

const Position = Type.Integer({ minimum: 1 });

/** The first line of an export. Each line after it is an event. All of them end with a `checksum`. */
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
      chosen: Type.Optional(Type.Boolean()),
      /** A restore has made it unsafe to go on with. */
      spent: Type.Optional(Type.Boolean()),
    }),
  ),
});
export type ExportHeader = Static<typeof ExportHeader>;

/** Of a header without its own checksum. An event's is the one that the database keeps. */
export function headerChecksum(header: object): number {
  return crc32(JSON.stringify(header)) | 0;
}
