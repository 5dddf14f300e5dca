import { JUDGE, Tabletop } from '@leyline/kernel/testing';
import { Character } from './characters/character.js';
import { nestOfCandles } from './index.js';

export * from './sheets.fixture.js';

export const CLOCKED = { pacing: 'clocked' };

/** A Nest of Candles world, with shorthand for what most examples do. */
export class Game extends Tabletop {
  constructor(choices: object = {}) {
    super(nestOfCandles, choices);
  }

  with(...sheets: object[]): this {
    for (const sheet of sheets) this.send('CreateCharacter', sheet);
    return this;
  }

  /** The result of a command that must be accepted. */
  act(character: string, name: string, body: object = {}, caller = JUDGE): any {
    return this.send(name, { character, ...body }, caller).result;
  }

  /** The code of a command that must be refused. */
  refused(character: string, name: string, body: object = {}, caller = JUDGE): string {
    return this.refusal(name, { character, ...body }, caller).code;
  }

  update(character: string, changes: object): this {
    this.act(character, 'UpdateCharacter', { reason: 'The Judge says so', ...changes });
    return this;
  }

  hurt(character: string, points: number): any {
    return this.act(character, 'AdjustDamage', { points, reason: 'A fight' });
  }

  train(character: string, className: string, more: object = {}): any {
    return this.act(character, 'TrainLevel', { class: className, npcHelp: 'buddy', ...more });
  }

  sheet(id: string, caller = JUDGE): any {
    return this.view(Character, id, caller);
  }

  recorded(type: string): any[] {
    return this.log.filter((event) => event.type === type);
  }
}
