import { Party } from '../game.fixture.js';
import { nestOfCandles } from './index.js';

export * from './sheets.fixture.js';

export const CLOCKED = { pacing: 'clocked' };

/** A Nest of Candles world, with shorthand for what most examples do. */
export class Game extends Party {
  constructor(choices: object = {}) {
    super(nestOfCandles, choices);
  }

  hurt(character: string, points: number): any {
    return this.act('AdjustDamage', character, { points, reason: 'A fight' });
  }

  train(character: string, className: string, more: object = {}): any {
    return this.act('TrainLevel', character, { class: className, npcHelp: 'buddy', ...more });
  }
}
