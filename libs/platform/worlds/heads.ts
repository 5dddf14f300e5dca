import { Signals } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { awaitPosition } from '../http/position.js';
import type { KnownWorld } from './worlds.js';

@Injectable()
export class Heads {
  constructor(private readonly signals: Signals) {}

  /** Where the log ends, once that is at least `minPosition`. */
  of({ id, log }: KnownWorld, minPosition = 0): Promise<number> {
    const head = async () => (await log.head()).position;
    return awaitPosition(this.signals, { signal: 'appended', world: id }, minPosition, head);
  }
}
