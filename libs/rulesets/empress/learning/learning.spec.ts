import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Game, MYSTIC, SORCERER } from '../tabletop.fixture.js';

const MONTH = 30 * DAY;
const STUDENT = { ...SORCERER, spells: ['sleep', 'springheel'] };

describe('learning a spell', () => {
  it.each([
    ['StudySpell', { spell: 'evil-eye' }, 1, 12],
    ['StudySpell', { spell: 'flight' }, 3, 16],
    ['InventSpell', { spell: 'flight' }, 9, 22],
    ['InventSpell', { spell: 'flight', related: ['sleep', 'Sleep'] }, 9, 22],
    ['InventSpell', { spell: 'flight', related: ['sleep', 'springheel'] }, 6, 19],
  ])('by %s %j takes %i months and a Mind save of %i', (command, body, months, dc) => {
    const attempt = (face: number) =>
      new Game().with(STUDENT).act(command, 'vex', { ...body, rolls: { save: [face] } });
    expect(attempt(dc - 2)).toMatchObject({
      outcome: 'learned',
      duration: months * MONTH,
      save: { dc },
      mark: null,
    });
    expect(attempt(dc - 3).outcome).toBe('failed');
  });

  it('cannot be tried again, by any means, before a new level', () => {
    const game = new Game().with(STUDENT);
    game.act('StudySpell', 'vex', { spell: 'flight', rolls: { save: [1] } });
    game.act('StudySpell', 'vex', { spell: 'ignite', rolls: { save: [1] } });
    for (const command of ['StudySpell', 'InventSpell'])
      expect(game.refused(command, 'vex', { spell: 'flight' })).toBe('no-retry');
    game.update('vex', { level: 6 });
    expect(game.act('StudySpell', 'vex', { spell: 'flight', rolls: { save: [20] } }).outcome).toBe('learned');
    expect(game.refused('StudySpell', 'vex', { spell: 'flight' })).toBe('already-known');
  });

  it('takes a player a text or a willing teacher, and the Judge’s word on what is related', () => {
    const game = new Game().with({ ...STUDENT, texts: ['ignite'] }, MYSTIC);
    const vex = player('vex');
    expect(game.refused('StudySpell', 'vex', { spell: 'flight' }, vex)).toBe('no-instruction');
    expect(game.refused('StudySpell', 'vex', { spell: 'flight', teacher: 'oona' }, vex)).toBe('no-consent');
    expect(game.refused('InventSpell', 'vex', { spell: 'flight', related: ['sleep'] }, vex)).toBe(
      'forbidden',
    );
    game.act('GiveConsent', 'oona', { to: 'vex' });
    expect(game.act('StudySpell', 'vex', { spell: 'flight', teacher: 'oona' }, vex).duration).toBe(3 * MONTH);
    expect(game.act('StudySpell', 'vex', { spell: 'ignite' }, vex).duration).toBe(2 * MONTH);
  });

  it('marks a mystic when the months are over', () => {
    const game = new Game({ pacing: 'clocked' }).with({ ...MYSTIC, spells: [] });
    game.act('StudySpell', 'oona', { spell: 'ignite', rolls: { save: [14], mark: [4] } });
    game.advance(2 * MONTH - 1);
    expect(game.sheet('oona').spells).toEqual([]);
    game.advance(1);
    expect(game.sheet('oona')).toMatchObject({ spells: ['ignite'], marks: [{ id: 'tail', severity: 2 }] });
  });

  it('has exact odds, and warns of a hopeless try', () => {
    const game = new Game().with(STUDENT);
    const body = { character: 'vex', spell: 'flight' };
    expect(game.odds('StudySpell', body)).toMatchObject({ needed: 14, success: 0.35 });
    expect(game.mean('StudySpell', body, ({ outcome }) => outcome === 'learned')).toBeCloseTo(0.35, 1);
    expect(game.odds('InventSpell', { ...body, spell: 'earthquake' }).warnings).toContain(
      'No roll of the die can pass.',
    );
  });
});
