import {
  Clearable,
  field,
  Field,
  Labels,
  nullable,
  oneOf,
  Optional,
  Patch,
  TOKEN_ROLES,
  type FieldType,
  type TokenRole,
} from '@leyline/kernel';
import type { TokenRow } from '@leyline/store';
import { Type, type Static } from '@sinclair/typebox';
import { isISO8601, isRFC3339 } from 'class-validator';

const Moment = Type.String({ format: 'date-time' });

/** Handlers see a `Date`. One without a zone would mean something else on each server. */
const moment: FieldType = {
  schema: Moment,
  expected: 'a date and time with its zone, such as 2030-01-31T18:00:00Z',
  holds: (value) => value instanceof Date && !Number.isNaN(value.getTime()),
  read: (value) =>
    typeof value === 'string' && isRFC3339(value) && isISO8601(value, { strict: true })
      ? new Date(value)
      : value,
};

const characters = field.listOf(field.id, 1000);
const CHARACTERS = 'Those that a player acts as. They need not exist yet.';

export class NewToken {
  @Field(field.word(TOKEN_ROLES)) role!: TokenRole;
  @Field(field.name, 'Whose it is') name!: string;
  @Optional(characters, CHARACTERS) characters: string[] = [];
  @Optional(moment, 'By default, never') expiresAt?: Date;
  @Optional(field.labels) labels: Labels = {};
}

@Patch
export class TokenChanges {
  @Optional(field.name) name?: string;
  @Optional(characters, CHARACTERS) characters?: string[];
  @Clearable(moment, 'Null for never. A later one puts an expired token back in force')
  expiresAt?: Date | null;
  @Optional(field.labels, 'They replace all that it had') labels?: Labels;
}

export const TokenView = Type.Object({
  id: Type.String(),
  role: oneOf(TOKEN_ROLES),
  name: Type.String(),
  characters: Type.Array(Type.String()),
  labels: Labels,
  createdAt: Moment,
  expiresAt: nullable(Moment),
  rotatedAt: nullable(Moment),
  revokedAt: nullable(Moment),
});
export type TokenView = Static<typeof TokenView>;

export const TokenWithSecret = Type.Object({ ...TokenView.properties, token: Type.String() });
export type TokenWithSecret = Static<typeof TokenWithSecret>;

export function tokenView(row: TokenRow): TokenView {
  const { id, role, name, characters, labels } = row;
  return {
    id,
    role,
    name,
    characters,
    labels,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt?.toISOString() ?? null,
    rotatedAt: row.rotatedAt?.toISOString() ?? null,
    revokedAt: row.revokedAt?.toISOString() ?? null,
  };
}
