import { describe, expect, it } from '@jest/globals';
import { DAY, DEFAULT_CALENDAR, HOUR, range, ROUND, TURN } from '@leyline/kernel';
import { TypeCompiler } from '@sinclair/typebox/compiler';
import { DESCRIPTIONS } from './book/index.js';
import { formIn } from '../doing/doing.js';
import { SPELL_LIST } from '../list/index.js';
import { cast, FORMS, report, spellOf } from './casting.fixture.js';
import { entryOf } from './entries.js';
import {
  CastingReport,
  CATALOGUE as SPELLS,
  descriptionView,
  DescriptionView,
  HIGHEST_EFFECT_LEVEL,
} from './index.js';

const view = (id: string) => descriptionView(spellOf(id));

describe('the descriptions', () => {
  it('are of the 166 listed spells with a heading, and of the one that lost its heading', () => {
    const ids = [...DESCRIPTIONS.keys()];
    expect(ids.filter((id) => !SPELLS.has(id))).toEqual([]);
    expect(ids.filter((id) => id !== 'protection-from-blast-sustained')).toHaveLength(166);
  });

  it('also serve the reverses that the list has rows for', () => {
    expect([...SPELLS.keys()].filter((id) => entryOf(id).summary && !DESCRIPTIONS.has(id)).sort()).toEqual([
      'cause-critical-wounds',
      'cause-light-wounds',
      'cause-major-wounds',
      'cause-moderate-wounds',
      'cause-serious-wounds',
      'inspire-horror',
      'tenebrosity',
      'tenebrosity-continual',
    ]);
  });

  it('agree with the list on what is reversible and what is an illusion', () => {
    for (const [id, { reverse, illusion }] of DESCRIPTIONS) {
      const { reversible, types } = SPELL_LIST.find(({ name }) => name === spellOf(id).name)!;
      expect([id, !!reverse, !!illusion]).toEqual([id, reversible, types.includes('illusion')]);
    }
  });

  it('each have a line of their own', () => {
    const summaries = [...DESCRIPTIONS.values()].map(({ summary }) => summary);
    expect(new Set(summaries).size).toBe(summaries.length);
    expect(summaries.filter((summary) => !/^[A-Z].{20,110}\.$/.test(summary))).toEqual([]);
  });

  it('say of each save what their deeds do with it', () => {
    const unfit = FORMS.filter((each) => {
      const { save, deeds } = formIn(spellOf(each.spell), each);
      const halves = deeds.some((deed) => deed.kind === 'harm' && deed.halvedBySave);
      return save?.success === 'halves' ? !halves : halves && save?.success !== 'partial';
    });
    expect(unfit).toEqual([]);
  });
});

describe('a casting’s report', () => {
  it('fits its schema and its dice for every form of every spell at every level', () => {
    const schema = TypeCompiler.Compile(CastingReport);
    const unfit: string[] = [];
    let mostDice = 0;
    for (const each of FORMS) {
      for (const level of range(1, HIGHEST_EFFECT_LEVEL)) {
        const { report, dice } = cast(each.spell, level, each);
        if (!schema.Check(report) || /undefined|NaN|\[object/.test(JSON.stringify(report)))
          unfit.push(each.spell);
        mostDice = Math.max(mostDice, dice.length);
      }
    }
    expect(unfit).toEqual([]);
    expect(mostDice).toBeLessThanOrEqual(2 * HIGHEST_EFFECT_LEVEL);
  });

  it('stops growing at the 30th level', () => {
    expect(report('starfall', 1000)).toMatchObject({ level: 30, damage: { formula: '30d6' } });
  });

  it.each([
    ['angelic-aura', 9, 0, 9 * ROUND, 'death', 'negates', '5d8 each round'],
    ['battering-ram', 5, 90, 0, 'blast', 'halves', '5d6'],
    ['bloody-flux', 3, 90, null, 'death', 'negates', '1d12 each round'],
    ['boil-blood', 9, 150, 0, 'blast', 'halves', '8d8'],
    ['choking-grip', 1, 30, null, 'death', 'negates', '1d6 each round'],
    ['cloud-of-poison', 11, null, 6 * TURN, 'poison', 'partial', '1 each round'],
    ['cone-of-frost', 9, 0, 0, 'blast', 'halves', '6d4'],
    ['corrupting-dream', 11, 500 * 5280, 11 * ROUND, 'spells', 'negates', undefined],
    ['earths-excrescence', 3, 60, 0, 'blast', 'halves', '3d6'],
    ['gentle-repose', 4, 0, 4 * DAY, undefined, undefined, undefined],
    ['gusting-gale', 7, 0, 7 * ROUND, 'blast', 'negates', '(1d4)d4'],
    ['ice-storm', 12, 240, ROUND, 'blast', 'halves', '12d4'],
    ['illumination', 3, 120, 9 * TURN, undefined, undefined, undefined],
    ['illusory-interior', 5, 50, null, 'spells', 'disbelieves', undefined],
    ['inferno', 11, 150, 11 * ROUND, undefined, undefined, '1d10 each round'],
    ['iron-maiden', 7, 90, null, 'death', 'lessens', '1d12 each round, or 1d6 after a save'],
    ['conjure-fiend', 11, 240, 2 * HOUR, undefined, undefined, undefined],
    ['paralyze', 5, 60, 5 * ROUND, 'paralysis', 'negates', undefined],
    ['pillar-of-fire', 9, 150, 0, 'blast', 'halves', '5d8'],
    ['rain-of-vitriol', 5, 180, ROUND, 'blast', 'lessens', '3d4, or 2d4 after a save'],
    ['scouring-zephyr', 9, 0, 0, 'blast', 'halves', '7d4'],
    ['slumber', 1, 60, 16 * TURN, 'paralysis', 'negates', undefined],
    ['spiritwalk', 9, 0, 9 * HOUR, undefined, undefined, undefined],
    ['summon-weather', 12, 8 * 5280, 72 * TURN, undefined, undefined, undefined],
    ['thunderbolt', 11, 0, 0, 'blast', 'halves', '11d6'],
  ])('has the book’s figures for %s at level %i', (id, level, ...figures) => {
    const { range, duration, save, damage } = report(id, level);
    expect([range?.feet, duration?.seconds, save?.versus, save?.success, damage?.formula]).toEqual(figures);
  });

  it.each([
    ['slicing-blow', [1, 2, 3, 12, 13, 30], [1, 1, 2, 6, 7, 7]],
    ['shatter-blade', [5, 6, 10, 11, 30], [1, 2, 2, 3, 3]],
    ['healing-circle', [1, 5, 6, 10, 11, 16], [1, 1, 3, 3, 5, 7]],
  ])('scales the targets of %s', (id, levels, targets) => {
    expect(levels.map((level) => report(id, level).targets)).toEqual(targets);
  });

  it.each([
    ['call-of-the-galloping-herd', 'light', [7, 7, 8, 9, 10, 11, 12, 13, 14, 14]],
    ['call-of-the-galloping-herd', 'medium', [4, 4, 5, 6, 6, 7, 8, 8, 9, 9]],
    ['call-of-the-galloping-herd', 'heavy', [3, 3, 4, 4, 5, 5, 6, 6, 7, 7]],
    ['call-of-the-great-cats', 'Mountain Lion', [5, 5, 5, 5, 6, 6, 7, 7, 8, 8]],
    ['call-of-the-great-cats', 'panther', [4, 4, 4, 4, 5, 6, 6, 6, 7, 7]],
    ['call-of-the-great-cats', 'lion', [4, 4, 4, 4, 4, 4, 5, 5, 6, 6]],
    ['call-of-the-great-cats', 'tiger', [3, 3, 3, 3, 3, 4, 4, 4, 5, 5]],
    ['call-of-the-wolf-pack', undefined, [4, 4, 5, 5, 6, 6, 7, 7, 8, 8]],
    ['summon-hell-hounds', undefined, [7, 7, 7, 7, 7, 7, 8, 8, 9, 9]],
    ['summon-invisible-stalker', undefined, [1, 1, 1, 1, 1, 1, 1, 2, 2, 2]],
  ])('counts what %s (%s) brings at levels 6 to 15', (id, option, numbers) => {
    const brought = (level: number) =>
      report(id, level, { option }).figures.find(({ name }) => name.startsWith('number'))?.value;
    expect(range(6, 15).map(brought)).toEqual(numbers);
  });

  it('rolls each strike apart', () => {
    const { damage } = report('slicing-blow', 5, { rolls: { damage: [2, 9, 5] } });
    expect(damage?.amounts.map(({ points }) => points)).toEqual([2, 9, 5]);
  });

  it('rolls the lesser damage that a save leaves', () => {
    const { damage } = report('iron-maiden', 7, { rolls: { damage: [11, 2] } });
    expect(damage?.amounts).toEqual([{ points: 11, onSave: 2 }]);
  });

  it('leaves a cure as a formula when it has no subject', () => {
    expect(report('cure-major-wounds', 5).healing).toEqual({
      formula: '3 × the subject’s base healing rate',
      amounts: [],
    });
  });

  it('counts weeks and months by the world’s calendar', () => {
    const calendar = { ...DEFAULT_CALENDAR, daysPerWeek: 10, daysPerMonth: 28 };
    expect(report('summon-shadows', 7, { calendar }).duration?.seconds).toBe(10 * DAY);
    expect(report('safe-travels', 7, { calendar }).duration).toEqual({
      text: 'until the journey ends, at most 1 month',
      seconds: 28 * DAY,
      concentration: false,
    });
  });

  it('scales an area', () => {
    expect(report('shrouding-fog', 4).area).toEqual({
      text: 'a cylinder 40 feet across, 10 feet high',
      shape: 'cylinder',
      diameter: 40,
      height: 10,
    });
  });

  it('adds 4 to a save for each sense that an illusion lacks', () => {
    expect(report('illusory-interior', 3).save?.modifier).toBe(16);
    expect(report('mirage', 9).illusion).toEqual({ missingSenses: ['texture', 'temperature'], saveBonus: 8 });
    expect(report('mirage', 9, { missingSenses: ['sound', 'texture', 'texture'] }).save?.modifier).toBe(4);
    expect(report('auditory-illusion', 1, { missingSenses: [] }).save?.modifier).toBe(0);
    expect(report('spectral-force', 7).illusion?.saveBonus).toBe(0);
    expect(report('spectral-force', 7, { missingSenses: ['smell'] }).illusion?.saveBonus).toBe(4);
    expect(report('spectral-legion', 9)).toMatchObject({ save: null, illusion: null });
    expect(report('starfall', 11, { missingSenses: ['smell'] })).toMatchObject({
      save: { modifier: 0 },
      illusion: null,
    });
  });

  it('sends the reader to another book for a spell that is only listed', () => {
    const { report, dice } = cast('animate-dead', 7);
    expect(report).toMatchObject({
      described: false,
      summary: 'Its effect is in another book.',
      range: null,
    });
    expect(dice).toEqual([]);
  });
});

describe('a spell’s forms', () => {
  it.each([
    ['cure-light-wounds', { reversed: true }, 'Cause Light Wounds', 'black'],
    ['cause-light-wounds', { reversed: true }, 'Cure Light Wounds', 'white'],
    ['tenebrosity', {}, 'Tenebrosity', 'black'],
    ['kindle-flame', { reversed: true }, 'Quench Flame', 'grey'],
    ['holy-word', { reversed: true }, 'Unholy Word', 'black'],
    ['symbol', { option: 'Sleep' }, 'Symbol', 'grey'],
    ['symbol', { option: 'fear' }, 'Symbol', 'black'],
  ])('names and shades %s %j', (id, rest, name, shade) => {
    expect({ ...spellOf(id), ...formIn(spellOf(id), rest) }).toMatchObject({ name, shade });
  });

  it.each([
    ['cure-light-wounds', 'cause-light-wounds'],
    ['illumination-continual', 'tenebrosity-continual'],
    ['inspire-awe', 'inspire-horror'],
  ])('makes %s and %s each other’s reverse', (one, other) => {
    expect({ ...report(one, 5, { reversed: true }), reversed: false }).toEqual(report(other, 5));
    expect({ ...report(other, 5, { reversed: true }), reversed: false }).toEqual(report(one, 5));
  });

  it('drops what a reverse lacks', () => {
    expect(report('kindle-flame', 1, { reversed: true })).toMatchObject({
      save: null,
      damage: null,
      figures: [],
    });
    expect(
      formIn(spellOf('kindle-flame'), { reversed: true }).deeds.filter(({ kind }) => kind === 'harm'),
    ).toEqual([]);
  });

  it('takes the usual option when none is named', () => {
    expect(report('burning-sparks', 3)).toMatchObject({ option: 'torch', damage: { formula: '1d3' } });
    const lacking = [...DESCRIPTIONS].filter(([, { choice }]) => choice && !choice.options[choice.usual]);
    expect(lacking).toEqual([]);
  });
});

describe('a description’s view', () => {
  it('fits its schema for every spell', () => {
    const schema = TypeCompiler.Compile(DescriptionView);
    const unfit = [...SPELLS.keys()].filter(
      (id) => !schema.Check(view(id)) || /undefined|NaN|\[object/.test(JSON.stringify(view(id))),
    );
    expect(unfit).toEqual([]);
  });

  it('puts scaling in words', () => {
    expect(view('starfall')).toEqual({
      described: true,
      summary: expect.stringContaining('meteor'),
      range: '240 feet',
      duration: 'instantaneous',
      area: 'a sphere 20 feet across',
      save: 'A save versus Blast halves the damage.',
      damage: '1d6 per level',
    });
    expect(view('swimming').duration).toBe('6 turns + 1 turn per level');
    expect(view('healing-circle').targets).toBe('1 + 2 per 5 levels above 1');
    expect(view('summon-hell-hounds').figures).toEqual([
      { name: 'number summoned', value: '1d4 + 3, +1 at levels 12 and 14' },
    ]);
  });

  it('shows options, tables and the reverse', () => {
    expect(view('symbol').choice?.options[3]).toMatchObject({
      option: 'fear',
      shade: 'black',
      save: 'A save versus Spells at -4 negates it.',
    });
    expect(view('incite-madness').table?.rows[1]).toEqual({ name: '6 to 8', value: 'Babbles' });
    expect(view('cure-light-wounds').reverse).toMatchObject({ name: 'Cause Light Wounds', shade: 'black' });
  });

  it('says where the effect of a spell that is only listed is', () => {
    expect(view('fly')).toEqual({ described: false, summary: 'Its effect is in another book.' });
  });
});
