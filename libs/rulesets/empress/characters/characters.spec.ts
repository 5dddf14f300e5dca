import { describe, expect, it } from '@jest/globals';
import { replacementIssues } from '@leyline/kernel';
import { player, SPECTATOR } from '@leyline/kernel/testing';
import { empress } from '../index.js';
import { Game, MYSTIC, SOLDIER, SORCERER } from '../tabletop.fixture.js';

const NOVICE = {
  id: 'ila',
  name: 'Ila',
  tradition: 'Mystic',
  level: 1,
  modifiers: { mind: 0, spirit: 2 },
  toughness: 11,
};
const DETACHED = { ...NOVICE, markType: 'purification', spells: ['Evil Eye'], rolls: { mark: [4] } };

describe('a new character', () => {
  it('has a mark for each starting spell, and the scores that were given', () => {
    const sheet = new Game().with(DETACHED).sheet('ila');
    expect(sheet).toMatchObject({
      fatigue: 0,
      damage: 0,
      power: 3,
      modifiers: { mind: 0, spirit: 2 },
      freeSpells: 0,
    });
    expect(sheet.marks).toMatchObject([{ id: 'detached', spell: 'evil-eye' }]);
    expect(sheet.costs).toEqual([{ spell: 'evil-eye', price: 3, energy: '1d4' }]);
  });

  it('takes the changes of those marks if the Judge asks', () => {
    const game = new Game().with({ ...DETACHED, startingMarks: 'applied' });
    expect(game.sheet('ila').modifiers).toMatchObject({ mind: 2, spirit: 1 });
  });

  it('chooses three spells of any level, if given none', () => {
    const game = new Game().with(NOVICE);
    for (const spell of ['sleep', 'flight', 'time travel'])
      game.act('ChooseSpell', 'ila', { spell }, player('ila'));
    expect(game.sheet('ila').marks.map(({ severity }: any) => severity)).toEqual([1, 3, 4]);
    expect(game.refused('ChooseSpell', 'ila', { spell: 'ignite' })).toBe('no-free-spells');
  });

  it('is unmarked as a sorcerer, and cannot be a wizard', () => {
    const game = new Game().with(SORCERER);
    expect(game.sheet('vex').marks).toEqual([]);
    expect(game.refusal('CreateCharacter', { ...NOVICE, tradition: 'wizard' }).code).toBe('invalid-request');
  });
});

describe('a sheet', () => {
  it('changes only where the Judge writes', () => {
    const game = new Game().with(SORCERER);
    game.update('vex', { level: 6, modifiers: { spirit: 1 }, fatigue: 3 });
    expect(game.sheet('vex')).toMatchObject({
      power: 8,
      modifiers: { mind: 2, spirit: 1 },
      toughness: 10,
      present: { toughness: 7 },
    });
  });

  it('whose level is put lower waits just one level to study again', () => {
    const game = new Game().with({ ...SORCERER, level: 15, spells: [] });
    game.act('StudySpell', 'vex', { spell: 'flight', rolls: { save: [1] } });
    expect(game.update('vex', { level: 5 }).refused('StudySpell', 'vex', { spell: 'flight' })).toBe(
      'no-retry',
    );
    expect(
      game.update('vex', { level: 6 }).act('StudySpell', 'vex', { spell: 'flight' }).duration,
    ).toBeGreaterThan(0);
  });

  it('shows others only a name and a level', () => {
    expect(new Game().with(MYSTIC).sheet('oona', SPECTATOR)).toEqual({ id: 'oona', name: 'Oona', level: 3 });
  });

  it('is touched by another player only with consent, and stays unseen', () => {
    const game = new Game().with(MYSTIC, SOLDIER);
    const healing = { spell: 'heal-wound', targets: ['bran'] };
    expect(game.refused('CastSpell', 'oona', healing, player('oona'))).toBe('no-consent');
    expect(game.refused('GiveConsent', 'bran', { to: 'oona' }, player('oona'))).toBe('forbidden');
    game.act('GiveConsent', 'bran', { to: 'oona' }, player('bran'));
    expect(game.act('CastSpell', 'oona', healing, player('oona'))).not.toHaveProperty('fates');
    expect(game.odds('CastSpell', { character: 'oona', ...healing }, player('oona'))).not.toHaveProperty(
      'targets',
    );
    game.act('WithdrawConsent', 'bran', { to: 'oona' }, player('bran'));
    expect(game.refused('CastSpell', 'oona', healing, player('oona'))).toBe('no-consent');
  });
});

describe.each([...empress.tables.values()])('the table $id', (table) => {
  it('passes its own check, and fails it with a row missing', () => {
    expect(replacementIssues(table, table.rows, table.id)).toEqual([]);
    expect(replacementIssues(table, table.rows.slice(1), table.id)).toHaveLength(1);
  });
});
