import type { Decided, WorldEvent } from '@leyline/kernel';
import { JUDGE, Tabletop } from '@leyline/kernel/testing';
import { Character } from './characters/character.js';
import { eldritch } from './index.js';
import { Place } from './places/place.js';

export * from './sheets.fixture.js';

/** An eldritch world, with shorthand for what most examples do. */
export class Game extends Tabletop {
  constructor(choices: object = {}) {
    super(eldritch, choices);
  }

  with(...sheets: object[]): this {
    for (const sheet of sheets) this.send('CreateCharacter', sheet);
    return this;
  }

  /** Creates a place with that id, by fiat if given a source. */
  withPlace(id: string, source?: string, rank = 'minor', more: object = {}): this {
    this.send('CreatePlace', { id, name: id, area: 2500, power: source && { source, rank }, ...more });
    return this;
  }

  perform(character: string, spell: string, rolls: object, more: object = {}): any {
    return this.send('PerformCeremony', { character, spell, rolls, ...more }).result;
  }

  cast(character: string, spell: string, more: object = {}): any {
    return this.send('CastSpell', { character, spell, ...more }).result;
  }

  sing(character: string, spell: string, more: object = {}): any {
    return this.send('SingSpell', { character, spell, ...more }).result;
  }

  rest(character: string, more: object = {}): any {
    return this.send('Rest', { character, ...more }).result;
  }

  /** Sends a Judge's command that needs a reason. */
  rule(name: string, character: string, more: object): any {
    return this.send(name, { character, reason: 'The Judge says so', ...more }).result;
  }

  conditions(character: string): string[] {
    return this.sheet(character).conditions.map(({ kind }: any) => kind);
  }

  corrupt(character: string, points: number, ...weakness: number[]): Decided {
    return this.send('AdjustCorruption', { character, points, reason: 'Dark deeds', rolls: { weakness } });
  }

  update(character: string, changes: object): Decided {
    return this.send('UpdateCharacter', { character, reason: 'The Judge says so', ...changes });
  }

  reside(character: string, place: string, zone?: string): Decided {
    return this.send('Reside', { character, place, zone });
  }

  sheet(id: string, caller = JUDGE): any {
    return this.view(Character, id, caller);
  }

  place(id: string, caller = JUDGE): any {
    return this.view(Place, id, caller);
  }

  recorded(type: string): any[] {
    return this.log.filter((event) => event.type === type).map(({ data }) => data);
  }
}

export function typesOf({ events }: { events: readonly WorldEvent[] }): string[] {
  return events.map(({ type }) => type);
}
