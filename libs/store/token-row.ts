import type { Labels, TokenRole } from '@leyline/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A revoked token keeps its row, so that the `actor` of its events still has a name. */
@Entity('tokens')
export class TokenRow {
  @PrimaryColumn('text') hash!: string;
  @Column('text') id!: string;
  @Column('text') world!: string;
  @Column('text') role!: TokenRole;
  @Column('text') name!: string;
  @Column('text', { array: true }) characters!: string[];
  @Column('jsonb') labels!: Labels;
  @Column('timestamptz', { name: 'expires_at', nullable: true }) expiresAt!: Date | null;
  @Column('timestamptz', { name: 'rotated_at', nullable: true }) rotatedAt!: Date | null;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
  @Column('timestamptz', { name: 'revoked_at', nullable: true }) revokedAt!: Date | null;
}
