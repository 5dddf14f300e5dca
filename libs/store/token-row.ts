import type { TokenRole } from '@leyline/kernel';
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
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
  @Column('timestamptz', { name: 'revoked_at', nullable: true }) revokedAt!: Date | null;
}
