import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR } from '@leyline/kernel';
import { Game, MYSTIC, SORCERER } from '../tabletop.fixture.js';
import { MARKS } from './table/index.js';

const SPELL_OF_SEVERITY = ['sleep', 'ignite', 'flight', 'prophesy'];

function marked(mark: string, rolls: object = {}, choices: object = {}) {
  const game = new Game(choices).with({ ...MYSTIC, spells: ['strength'] });
  game.act('LearnSpell', 'oona', { spell: 'flight', mark, rolls });
  return game;
}

function penalties(game: Game) {
  const { energy }: any = game.odds('CastSpell', { character: 'oona', spell: 'flight' });
  return energy.modifiers.filter(({ source }: any) => source !== 'spirit');
}

describe('a mark', () => {
  it('is one of 72, rolled by type and by the severity of the spell’s price', () => {
    const gained = MARKS.rows.map(({ type, severity, roll }) => {
      const game = new Game().with({ ...MYSTIC, spells: [], markType: type });
      return game.act('LearnSpell', 'oona', {
        spell: SPELL_OF_SEVERITY[severity - 1],
        rolls: { mark: [roll] },
      }).mark.id;
    });
    expect(gained).toEqual(MARKS.rows.map(({ id }) => id));
    expect(new Set(gained).size).toBe(72);
  });

  it.each([
    ['detached', {}, { mind: 2, spirit: 0 }],
    ['empathic', {}, { mind: -1, spirit: 2 }],
    ['flexible', {}, { dexterity: 12, toughness: 11 }],
    ['heavy', {}, { dexterity: 8, toughness: 13 }],
    ['flagellant', {}, { dexterity: 9 }],
    ['bone-spurs', {}, { dexterity: 7 }],
    ['rotting', {}, { toughness: 10 }],
    ['bestial-mind', { markSave: [17] }, { mind: -1 }],
    ['bestial-mind', { markSave: [16], markAmount: [5] }, { mind: -5 }],
  ])('%s changes the sheet until it is removed', (mark, rolls, present) => {
    const game = marked(mark, rolls);
    expect(game.sheet('oona').present).toMatchObject(present);
    game.act('RemoveMark', 'oona', { mark, reason: 'A miracle' });
    expect(game.sheet('oona').present).toMatchObject({ mind: 0, spirit: 1, toughness: 12, dexterity: 10 });
  });

  it.each([
    ['strange-eyes', 2, { variant: 'lavender' }],
    ['strange-appetite', 4, { variant: 'insects' }],
    ['strange-skin', 3, { variant: 'deep orange' }],
    ['tentacle', 3, { variant: 'left leg' }],
    ['odd-speech', 2, { variant: 'no articles', situational: [{ value: -2 }] }],
  ])('%s has its sub-roll', (mark, face, expected) => {
    expect(marked(mark, { markVariant: [face], markAmount: [3] }).sheet('oona').marks).toMatchObject([
      expected,
    ]);
  });

  it.each([
    ['slow-to-strike', 0.6],
    ['cruel-laughter', 0.4],
    ['restless-indoors', 0.65],
    ['relentless', 0.7],
    ['flesh-hunger', 0.65],
    ['sickened-by-children', 0.65],
    ['loud-whisper', 0.5],
    ['beloved-by-children', 1 / 6],
  ])('%s has its way with a chance of %d', (mark, chance) => {
    const game = marked(mark);
    const body = { character: 'oona', mark };
    expect(game.odds('TestMark', body).prevails).toBeCloseTo(chance, 12);
    expect(game.mean('TestMark', body, ({ prevailed }) => prevailed)).toBeCloseTo(chance, 1);
  });

  it.each([
    ['flexible', 'bone-spurs'],
    ['bone-spurs', 'flexible'],
    ['flagellant', 'bone-spurs'],
  ])('%s, once removed, leaves the sheet that %s alone would give', (first, second) => {
    const marking = (...marks: string[]) => {
      const game = new Game().with({ ...MYSTIC, dexterity: 2 });
      for (const mark of marks) game.act('GiveMark', 'oona', { mark });
      return game;
    };
    const game = marking(first, second);
    const without = (mark: string) => {
      game.act('RemoveMark', 'oona', { mark, reason: 'A miracle' });
      return game.sheet('oona').dexterity;
    };
    expect([without(first), without(second)]).toEqual([marking(second).sheet('oona').dexterity, 2]);
  });

  it('takes no score below 1', () => {
    const game = new Game().with({ ...MYSTIC, dexterity: 2 });
    game.act('GiveMark', 'oona', { mark: 'bone-spurs' });
    expect(game.sheet('oona')).toMatchObject({ dexterity: 1, present: { dexterity: 1 } });
  });

  it('rolls its die only when it prevails', () => {
    const mark = 'sickened-by-children';
    const game = marked(mark);
    const amounts = [13, 14].map(
      (face) => game.act('TestMark', 'oona', { mark, rolls: { save: [face], markAmount: [4] } }).amount,
    );
    expect(amounts).toEqual([4, undefined]);
  });
});

describe('a mark with rules of its own', () => {
  it('brings a headache a day after the last potion, and then lies quiet', () => {
    const game = marked('daily-potion');
    game.advance(DAY - 1);
    game.act('TendMark', 'oona', { mark: 'daily-potion' });
    game.advance(DAY - 1);
    expect(penalties(game)).toEqual([]);
    expect(game.advance({ years: 10 }).events).toHaveLength(2);
    expect(penalties(game)).toEqual([{ source: 'headache', value: -1 }]);
  });

  it('brings pain on each failed daily save, or a lesser penalty with drugs', () => {
    const game = marked('constant-pain');
    for (let day = 0; day < 12; day++) {
      game.advance(DAY);
      const save = game.recorded('ThrowMade')[day];
      expect(save).toMatchObject({ ability: 'toughness', dc: 15, modifiers: [] });
      expect(penalties(game)).toEqual(save.passed ? [] : [{ source: 'pain', value: -3 }]);
    }
    game.act('TendMark', 'oona', { mark: 'constant-pain' });
    expect(penalties(game)).toEqual([{ source: 'painkillers', value: -1 }]);
  });

  it('brings a shock of DC 12 on one day in twenty, or of DC 22 at once', () => {
    const game = marked('hallucinations');
    game.advance({ days: 100 });
    const shocks = game.recorded('ShockSuffered');
    expect(shocks.length + game.recorded('MarkStirred').filter(({ dice }) => dice?.[0].face > 1).length).toBe(
      100,
    );
    expect(shocks[0]).toMatchObject({ dc: 12, dice: [{ sides: 20, face: 1 }] });
    expect(marked('shock').recorded('ShockSuffered')).toMatchObject([{ dc: 22 }]);
  });

  it('lies still while its bearer is out of time, and stirs once on the return', () => {
    const game = marked('constant-pain').with(SORCERER);
    game.cast('vex', 'imprison-beyond', { targets: ['oona'], rolls: { resist: [1] } });
    expect(game.advance({ years: 5 }).events).toHaveLength(1);
    game.act('EndEffect', 'oona', { spell: 'imprison-beyond' });
    expect(game.recorded('MarkStirred')).toMatchObject([{ dueAt: game.time + DAY }]);
  });

  it('dulls Mind and Dexterity while drunk, and no less for more drink', () => {
    const game = marked('daily-drink');
    for (const face of [3, 1])
      game.act('TendMark', 'oona', { mark: 'daily-drink', rolls: { markAmount: [face] } });
    expect(game.sheet('oona').present).toMatchObject({ mind: -3, dexterity: 7 });
    game.advance(4 * HOUR);
    expect(game.sheet('oona').present).toMatchObject({ mind: 0, dexterity: 10 });
  });

  it('minds sunlight, metal, or healing without magic', () => {
    const game = marked('sun-shy');
    for (const mark of ['metal-bane', 'unhealing']) game.act('GiveMark', 'oona', { mark });
    game.update('oona', { inSunlight: true, damage: 2 });
    expect(penalties(game)).toEqual([{ source: 'sunlight', value: -2 }]);
    expect(game.act('HarmCharacter', 'oona', { wounds: 3, metal: true }).wounds).toBe(4);
    expect(game.refused('Recover', 'oona', { damage: 1 })).toBe('needs-magic');
    expect(game.act('Recover', 'oona', { damage: 1, magical: true }).damage).toBe(1);
  });

  it.each([false, true])('rejects an ally’s spell on a Spirit save of 20, unwilling: %p', (unwilling) => {
    const game = marked('rejects-spells').with(SORCERER);
    const fates = [19, 18].map(
      (face) =>
        game.cast('vex', 'strength', { targets: ['oona'], unwilling, rolls: { reject: [face] } }).fates[0]
          .fate,
    );
    expect(fates).toEqual(['resisted', 'affected']);
  });
});

describe('breaking a stricture', () => {
  const violate = (game: Game, rolls: object, mark = 'oathkeeper') =>
    game.act('ViolateStricture', 'oona', { mark, rolls });

  it('takes all magic until a cleansing of an hour for each level of its spell', () => {
    const game = marked('oathkeeper', {}, { pacing: 'clocked' });
    violate(game, { save: [20] });
    expect(game.refused('CastSpell', 'oona', { spell: 'strength' })).toBe('powers-lost');
    expect(game.act('Cleanse', 'oona').completesAt).toBe(3 * HOUR);
    game.advance(3 * HOUR);
    expect(game.cast('oona', 'strength').outcome).toBe('cast');
    expect(game.refused('Cleanse', 'oona')).toBe('nothing-to-cleanse');
  });

  it('spoils a cleansing under way', () => {
    const game = marked('oathkeeper', {}, { pacing: 'clocked' });
    violate(game, { save: [20] });
    game.act('Cleanse', 'oona');
    violate(game, { save: [20] });
    game.advance(DAY);
    expect(game.sheet('oona').powersLost).toBe(true);
  });

  it('is saved against at 8 plus the spell’s level, and one more each time', () => {
    const game = marked('oathkeeper');
    expect([1, 2, 3].map(() => violate(game, { save: [20] }).save.dc)).toEqual([11, 12, 13]);
    const body = { character: 'oona', mark: 'oathkeeper' };
    expect(game.odds('ViolateStricture', body).success).toBe(0.4);
    expect(game.mean('ViolateStricture', body, ({ save }) => save.passed)).toBeCloseTo(0.4, 1);
  });

  it('on a failure leaves two corruption marks as severe, with the DC reset, and so on', () => {
    const game = marked('oathkeeper');
    violate(game, { save: [20] });
    violate(game, { save: [10], mark: [1, 2] });
    expect(game.sheet('oona').marks).toMatchObject([
      { id: 'blood-drinker' },
      { id: 'daily-potion', strictureDc: 11 },
    ]);
    violate(game, { save: [1], mark: [5, 6] }, 'daily-potion');
    expect(game.sheet('oona').marks.map(({ id }: any) => id)).toEqual([
      'blood-drinker',
      'bloody-gold',
      'spoils-food',
    ]);
    expect(game.refused('ViolateStricture', 'oona', { mark: 'bloody-gold' })).toBe('not-a-stricture');
  });
});

describe('an amended table of marks', () => {
  function amended(changes: Record<string, object>, game: Game): any {
    const marks = MARKS.rows.map((row) => ({ ...row, ...changes[row.id] }));
    game.send('AmendRules', { tables: { marks }, reason: 'A house rule' });
    return game.sheet('oona');
  }

  function marked(...marks: string[]): Game {
    const game = new Game().with(MYSTIC);
    for (const mark of marks)
      game.act('GiveMark', 'oona', { mark, rolls: { markSave: [1], markAmount: [3] } });
    return game;
  }

  it('changes the marks that are borne, until it is reset', () => {
    const game = marked('flexible', 'slow-to-strike');
    const before = game.sheet('oona');
    const test = { ability: 'spirit', dc: 9 };
    const sheet = amended({ flexible: { changes: { dexterity: 3 } }, 'slow-to-strike': { test } }, game);
    expect(sheet).toMatchObject({ dexterity: 13, toughness: 12 });
    expect(game.act('TestMark', 'oona', { mark: 'slow-to-strike' }).save.dc).toBe(9);
    game.send('AmendRules', { resetTables: ['marks'], reason: 'By the book' });
    expect(game.sheet('oona')).toEqual(before);
  });

  it('keeps what was rolled, a stricture’s risen DC, and a mark whose row is gone', () => {
    const game = marked('bestial-mind', 'odd-speech', 'no-meat', 'heavy');
    game.act('ViolateStricture', 'oona', { mark: 'no-meat', rolls: { save: [20] } });
    const before = game.sheet('oona');
    expect(amended({ heavy: { id: 'gaunt', changes: { toughness: -1 } } }, game)).toEqual(before);
  });

  it('starts and stops what a mark does each day', () => {
    const game = marked('daily-potion', 'tail');
    amended({ 'daily-potion': { trait: 'sun-shy' }, tail: { trait: 'needs-potion' } }, game);
    game.advance(DAY);
    expect(game.sheet('oona').marks).toMatchObject([
      { id: 'daily-potion', condition: null, dueAt: null },
      { id: 'tail', condition: { name: 'headache' } },
    ]);
  });
});

it('marks are numbered by counting, whatever else befalls the mystic', () => {
  const game = new Game().with(MYSTIC);
  const given = () => game.act('GiveMark', 'oona', { mark: 'tail' }).mark.number;
  const first = given();
  game.act('RemoveMark', 'oona', { mark: 'tail', reason: 'Docked' });
  game.cast('oona', 'flight');
  expect([first, given()]).toEqual([1, 2]);
});

it('a retcon that drops an earlier mark and casting leaves the later their numbers', async () => {
  const game = new Game().with(MYSTIC);
  for (const mark of ['tail', 'shaggy']) game.act('GiveMark', 'oona', { mark });
  for (const spell of ['flight', 'strength']) game.cast('oona', spell);
  const changes = ['GiveMark', 'CastSpell'].map((command) => ({
    commandId: game.journal.entries.find(({ name }) => name === command)?.commandId,
    drop: true,
  }));
  await game.retcon({ changes, reason: 'A mistake' });
  expect(game.sheet('oona')).toMatchObject({
    marks: [{ id: 'shaggy', number: 2 }],
    effects: [{ spell: 'strength', number: 2, casting: 2 }],
  });
});
