import { refuse, type Refusal } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { Database } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import type { Batch } from './batch.js';
import { rehearse } from './rehearsal.js';

const MOST_AT_ONCE = 2;

/** Rehearsals that may take long, of which only a few run at once. */
@Injectable()
export class Previews {
  private underWay = 0;

  constructor(private readonly database: Database) {}

  async of<T>(
    world: KnownWorld,
    preview: (batch: Batch) => Promise<T | Refusal>,
    rehearsal = rehearse,
  ): Promise<T | Refusal> {
    if (this.underWay >= MOST_AT_ONCE)
      return refuse('too-many-requests', 'Other previews are running. Try again soon.');
    this.underWay++;
    try {
      return await rehearsal(this.database, world, preview);
    } finally {
      this.underWay--;
    }
  }
}
