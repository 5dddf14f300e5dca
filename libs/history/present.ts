import { showTo, type Sight } from '@leyline/kernel';
import { awaitPosition, type Visit } from '@leyline/platform';
import { Signals } from '@leyline/store';
import { Injectable } from '@nestjs/common';

/** History is read from the log, and what a caller may see of it is decided by their rights today. */
@Injectable()
export class Present {
  constructor(private readonly signals: Signals) {}

  /** Where the log ends, once that is at least `minPosition`. */
  position({ world }: Visit, minPosition = 0): Promise<number> {
    const head = async () => (await world.log.head()).position;
    return awaitPosition(this.signals, { signal: 'appended', world: world.id }, minPosition, head);
  }

  show<Shown>({ world, caller }: Visit, show: (sight: Sight) => Shown): Promise<Shown> {
    return showTo(world.rules, caller, (streams) => world.log.hiddenAmong(streams), show);
  }
}
