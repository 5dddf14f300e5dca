import { describe, expect, it } from '@jest/globals';
import { commandSchema, DEFAULT_CALENDAR } from '@leyline/kernel';
import { RULESETS } from '@leyline/rulesets';
import { almanacOf } from '../almanac.js';
import { readBody } from './body.js';

const read = (command: string, ...args: string[]) =>
  readBody(args, commandSchema(RULESETS.get('eldritch').commands.get(command)));

describe('key=value arguments', () => {
  it.each<[string, string[], object]>([
    ['CreateCharacter', ['name=007', 'level=07'], { name: '007', level: 7 }],
    [
      'CreateCharacter',
      ['name=[a=b], {c}', 'weakness-in-lieu=Yes'],
      { name: '[a=b], {c}', weaknessInLieu: true },
    ],
    ['CreateCharacter', ['abilities.wis=12', 'abilities={"str":9}'], { abilities: { str: 9, wis: 12 } }],
    [
      'CreateCharacter',
      ['proficiencies.performance (chanting)=1'],
      { proficiencies: { 'performance (chanting)': 1 } },
    ],
    [
      'CreateCharacter',
      ['repertoire=a, b', 'repertoire=["c, d"]', 'codices='],
      { repertoire: ['a', 'b', 'c, d'], codices: [] },
    ],
    [
      'CreateCharacter',
      ['{"name":"A","abilities":{"str":9}}', 'name=B', 'abilities.wis=3'],
      { name: 'B', abilities: { str: 9, wis: 3 } },
    ],
    [
      'UpdateCharacter',
      ['race=', 'saves.death=', 'saves.blast=9'],
      { race: null, saves: { death: null, blast: 9 } },
    ],
    ['AdjustCorruption', ['points=-3'], { points: -3 }],
    [
      'PerformCeremony',
      ['rolls.assist=3,20', 'rolls.ceremony=1'],
      { rolls: { assist: [3, 20], ceremony: [1] } },
    ],
    ['AdvanceTime', ['by=90'], { by: 90 }],
    ['AdvanceTime', ['by=1 year, 2mo 3 Days 1d'], { by: { years: 1, months: 2, days: 4 } }],
    ['SetClock', ['rate=0.5', 'schedule.by=1 season'], { rate: 0.5, schedule: { by: { seasons: 1 } } }],
  ])('of %s take the schema’s types: %j', async (command, args, body) => {
    expect(await read(command, ...args)).toEqual(body);
  });

  it.each([
    ['CreateCharacter', ['level=seven'], 'level must be a whole number from 0 to 14, and is "seven"'],
    ['CreateCharacter', ['level='], 'level must be a whole number'],
    ['CreateCharacter', ['level=1.5'], 'level must be a whole number'],
    ['CreateCharacter', ['level=1', 'Level=2'], 'level is given twice'],
    ['CreateCharacter', ['name=Ra', 'Ramses'], '"Ramses" is not key=value'],
    ['CreateCharacter', ['abilities=9'], 'abilities.<name>='],
    ['CreateCharacter', ['abilities.luck=9'], 'abilities has no field "luck". It takes str, int'],
    ['CreateCharacter', ['name.first=A'], 'name has no field "first"'],
    ['CreateCharacter', ['constructor=1'], 'has no field "constructor"'],
    ['CreateCharacter', ['{"name":'], 'The body is not JSON'],
    ['CreateCharacter', ['[]'], 'must be a JSON object'],
    ['AdvanceTime', ['by=2m'], 'may be minutes or months'],
    ['AdvanceTime', ['by=2 fortnights'], 'has no unit "fortnights"'],
    ['AdvanceTime', ['by=1.5 days'], 'cannot be "1.5 days"'],
  ])('of %s are refused: %j', async (command, args, said) => {
    await expect(read(command, ...args)).rejects.toMatchObject({
      exit: 'invalid',
      message: expect.stringContaining(said),
    });
  });

  it('keep a name that JavaScript reserves as a mere name', async () => {
    const body = await read('CreateCharacter', 'implements.__proto__=1', 'implements.constructor=2');
    expect(JSON.stringify(body)).toBe('{"implements":{"__proto__":1,"constructor":2}}');
  });
});

describe('a moment', () => {
  it('is read as it is written, in any calendar', async () => {
    const almanac = await almanacOf({ ...DEFAULT_CALENDAR, daysPerYear: 365 });
    const times = [0, 1, 86_399, 364 * 86_400, 365 * 86_400, 3e12];
    expect(times.map((time) => almanac.time(almanac.date(time)))).toEqual(times);
    expect(almanac.time('2-1-2 6:30')).toBe(366 * 86_400 + 6.5 * 3600);
  });

  it.each(['0-01-01', '1-13-01', '1-01-31', '1-01-00', '1-01-01 24:00', '1-01-01 10:60', '-5', 'noon', ''])(
    'is not %j',
    async (text) => {
      const almanac = await almanacOf(DEFAULT_CALENDAR);
      expect(() => almanac.time(text)).toThrow('is no moment');
    },
  );
});
