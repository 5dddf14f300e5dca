import type { Decided, WorldEvent } from '@leyline/kernel';
import { JUDGE } from '@leyline/kernel/testing';
import { Party, REASON } from '../game.fixture.js';
import { eldritch } from './index.js';
import { Place } from './places/place.js';

export * from './sheets.fixture.js';

/** An eldritch world, with shorthand for what most examples do. */
export class Game extends Party {
  constructor(choices: object = {}) {
    super(eldritch, choices);
  }

  /** Creates a place with that id, by fiat if given a source. */
  withPlace(id: string, source?: string, rank = 'minor', more: object = {}): this {
    this.send('CreatePlace', { id, name: id, area: 2500, power: source && { source, rank }, ...more });
    return this;
  }

  perform(character: string, spell: string, rolls: object, more: object = {}): any {
    return this.act('PerformCeremony', character, { spell, rolls, ...more });
  }

  cast(character: string, spell: string, more: object = {}): any {
    return this.act('CastSpell', character, { spell, ...more });
  }

  sing(character: string, spell: string, more: object = {}): any {
    return this.act('SingSpell', character, { spell, ...more });
  }

  rest(character: string, more: object = {}): any {
    return this.act('Rest', character, more);
  }

  /** Sends a Judge's command that needs a reason. */
  rule(name: string, character: string, more: object): any {
    return this.act(name, character, { reason: REASON, ...more });
  }

  conditions(character: string): string[] {
    return this.sheet(character).conditions.map(({ kind }: any) => kind);
  }

  corrupt(character: string, points: number, ...weakness: number[]): Decided {
    return this.send('AdjustCorruption', { character, points, reason: 'Dark deeds', rolls: { weakness } });
  }

  reside(character: string, place: string, zone?: string): Decided {
    return this.send('Reside', { character, place, zone });
  }

  place(id: string, caller = JUDGE): any {
    return this.view(Place, id, caller);
  }
}

export function typesOf({ events }: { events: readonly WorldEvent[] }): string[] {
  return events.map(({ type }) => type);
}
