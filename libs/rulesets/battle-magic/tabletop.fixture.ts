import { Solo } from '../game.fixture.js';
import { battleMagic } from './index.js';

const MERLIN = { id: 'merlin', name: 'Merlin', level: 11, abilities: { con: 14 }, saveVsMagic: 10 };
const MORGANA = { ...MERLIN, id: 'morgana', name: 'Morgana' };

export const AT_ONCE = { complexity: [6, 6] };

/** A world with Merlin and Morgana in it, and shorthand for what most examples do. */
export class Game extends Solo {
  constructor(merlin: object = {}, choices: object = {}) {
    super(battleMagic, 'merlin', choices);
    this.send('CreateCharacter', { ...MERLIN, ...merlin });
    this.send('CreateCharacter', MORGANA);
  }

  cast(spell: string, rolls: object = AT_ONCE, more: object = {}): any {
    return this.act('CastSpell', { spell, rolls, ...more });
  }

  /** Casts, and takes the rest that must follow. */
  castAndRest(spell: string, more: object = {}): this {
    this.cast(spell, AT_ONCE, more);
    this.advance({ rounds: 6 });
    return this;
  }

  /** Gives Merlin a total on one chart, by way of a spell of complexity 1. */
  corrupt(chart: string, total: number, rolls: object = {}): any {
    return this.act('RollCorruption', {
      spell: 'darkness',
      chart,
      rolls: { corruption: [total + 1], ...rolls },
    }).corruption[0];
  }

  recorded(type: string): any[] {
    return this.log.filter((event) => event.type === type);
  }
}

/** How far the share of trials in which something holds is from its stated chance. */
export function gap(trials: readonly any[], holds: (result: any) => boolean, chance: unknown): number {
  return Math.abs(trials.filter(holds).length / trials.length - Number(chance));
}
