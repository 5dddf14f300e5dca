import { range } from '@leyline/kernel';
import { Solo, REASON } from '../game.fixture.js';
import { dynamicSorcery } from './index.js';

const SPELLS = range(0, 9).map((level) => `spell-${level}`);

const MIRA = {
  id: 'mira',
  name: 'Mira',
  castingLevel: 9,
  spellcraft: 6,
  health: 100,
  hitPoints: 20,
  spells: SPELLS,
};

/** A world with Mira the mage, Tam who casts nothing, and a spell of each level, from `spell-0` to `spell-9`. */
export class Game extends Solo {
  constructor(mira: object = {}, choices: object = {}) {
    super(dynamicSorcery, 'mira', choices);
    SPELLS.forEach((id, level) => this.send('DefineSpell', { id, name: id, level, summoning: level === 4 }));
    this.send('CreateCharacter', { ...MIRA, ...mira });
    this.with('tam');
  }

  with(id: string, sheet: object = {}): this {
    this.send('CreateCharacter', { id, name: id, health: 50, hitPoints: 6, ...sheet });
    return this;
  }

  cast(level: number, spellcraft: number, rolls: object = {}, more: object = {}): any {
    return this.act('CastSpell', {
      spell: `spell-${level}`,
      rolls: { spellcraft: [spellcraft], ...rolls },
      ...more,
    });
  }

  update(changes: object): void {
    this.act('UpdateCharacter', { reason: REASON, ...changes });
  }

  /** When each of a character's conditions ends. */
  conditions(id = 'mira'): Record<string, number | null> {
    return Object.fromEntries(
      this.sheet(id).conditions.map(({ condition, until }: any) => [condition, until]),
    );
  }

  /** How far each stated chance is from the share of trials in which its test holds: the widest gap. */
  oddsGap(name: string, fields: object, tests: Record<string, (result: any) => boolean>): number {
    const count = 300;
    const body = { character: 'mira', ...fields };
    const [odds, trials] = [this.odds(name, body), this.trials(name, body, count)];
    return Math.max(
      ...Object.entries(tests).map(([chance, holds]) =>
        Math.abs(trials.filter(holds).length / count - Number(odds[chance])),
      ),
    );
  }
}

export const outcomes = (...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, ({ outcome }: any) => outcome === name]));

/** The table `exchange-rates`, with items and creatures giving a point of energy for so many hit points. */
export const siphoningAt = (points: number) => ({
  'exchange-rates': [
    { fuel: 'health', points: 2, energy: 1 },
    { fuel: 'hit-points', points: 1, energy: 4 },
    ...['item', 'creature'].map((fuel) => ({ fuel, points, energy: 1 })),
  ],
});
