import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, ROUND } from '@leyline/kernel';
import { player, type StoredEvent } from '@leyline/kernel/testing';
import { Game } from '../tabletop.fixture.js';

// Every event here is in the form that 0.1.0 stored.

const CENTURY = 100 * 360 * DAY;
const of = (id: string, type: string, data: StoredEvent['data']) => ({
  stream: `character/${id}`,
  type,
  data,
});

const created = (id: string, more: object = {}) =>
  of(id, 'CharacterCreated', {
    name: id,
    kind: 'spellcaster',
    level: 5,
    alignment: 'neutral',
    abilities: { str: 10, int: 15, wis: 10, dex: 10, con: 10, cha: 10 },
    traditions: [],
    implements: {},
    repertoire: [{ spell: 'burning-sparks', level: 2 }],
    codices: [],
    proficiencies: {},
    weaknesses: {},
    weaknessInLieu: false,
    corruptionStage: 0,
    ...more,
  });

const gained = (kind: string, more: object = {}, id = 'ada') =>
  of(id, 'ConditionGained', {
    condition: { id: 2, kind, cause: 'spell', beganAt: 0, until: HOUR, ...more },
  });

const scored = (id: string, ability: string, change: number, score: number, cause: string) =>
  of(id, 'ScoreChanged', { ability, change, score, cause });

const opened = (...events: StoredEvent[]) => new Game().resume([created('ada'), ...events]);
const SPARKS = { spell: 'burning sparks' };

describe('a condition that 0.1.0 stored', () => {
  it.each([
    ['asleep', 'incapacitated'],
    ['lost-in-time', 'incapacitated'],
    ['silenced', 'cannot-work-magic'],
    ['insane', 'forbidden'],
  ])('%s bars its bearer until its time', (kind, code) => {
    const game = opened(gained(kind));
    game.advance(HOUR - 1);
    expect(game.refused('CastSpell', 'ada', SPARKS, player('ada'))).toBe(code);
    game.advance(1);
    expect(game.sheet('ada')).toEqual(opened().sheet('ada'));
  });

  it('keeps its penalties, and can be ended as its spell', () => {
    const penalties = { proficiency: -1, attacks: -1, saves: -1 };
    const game = opened(gained('doubting', { spell: 'corrupting-dream', penalties }));
    expect(game.sheet('ada')).toMatchObject({
      penalties,
      savesNeeded: { spells: 12 },
      effects: [{ number: 2, spell: 'corrupting-dream', until: HOUR }],
    });
    game.act('EndEffect', 'ada', { spell: 'corrupting dream' });
    expect(game.sheet('ada')).toEqual(opened().sheet('ada'));
  });

  it('shares its number with none that comes later', () => {
    expect(
      opened(gained('poisoned')).rule('ImposeCondition', 'ada', { kind: 'diseased' }).id,
    ).toBeGreaterThan(2);
  });

  it('gives back the half of a score that it took, and takes it only once', () => {
    const curse = { cause: 'mishap', halved: { ability: 'int', points: 7 } };
    const game = opened(gained('cursed', curse), scored('ada', 'int', -7, 8, 'curse'));
    expect(game.sheet('ada').abilities.int).toBe(8);
    game.advance(HOUR);
    expect(game.sheet('ada').abilities.int).toBe(15);
  });

  it('gives both halves of a swap their own bodies again', () => {
    const swap = (other: string, points: number) => ({
      until: null,
      swap: { with: other, changes: [{ ability: 'str', points }] },
    });
    const game = opened(
      created('bo', { abilities: { str: 15, int: 10, wis: 10, dex: 10, con: 10, cha: 10 } }),
      gained('body-swapped', swap('bo', 5)),
      scored('ada', 'str', 5, 15, 'spell'),
      gained('body-swapped', swap('ada', -5), 'bo'),
      scored('bo', 'str', -5, 10, 'spell'),
    );
    game.rule('CureCondition', 'ada', { kind: 'body-swapped' });
    expect(['ada', 'bo'].map((id) => game.sheet(id))).toMatchObject([
      { abilities: { str: 10 }, conditions: [] },
      { abilities: { str: 15 }, conditions: [] },
    ]);
  });

  it('spends its temporary hit points first, and ends on a blow if it did', () => {
    const game = opened(
      gained('invigorated', { temporaryHitPoints: 5 }),
      gained('asleep', { id: 3, endsWhen: 'harmed' }),
    ).update('ada', { hitPoints: 20 });
    game.rule('AdjustHitPoints', 'ada', { points: -3 });
    expect(game.sheet('ada')).toMatchObject({ hitPoints: 20, conditions: [{ temporaryHitPoints: 2 }] });
  });

  it('is saved against each round, until a save passes', () => {
    const game = opened(
      gained('deaf', { until: null, nextSave: { versus: 'blast', every: ROUND, rollAt: ROUND } }),
    );
    const saves = game.advance(DAY).events.filter(({ type }) => type === 'SaveThrown');
    expect(saves.map(({ time, data }) => [time, data.saved])).toEqual(
      saves.map((_, index) => [ROUND * (index + 1), index === saves.length - 1]),
    );
    expect(game.conditions('ada')).toEqual([]);
  });

  it('takes hold on time', () => {
    const takesHold = { holdsAt: DAY, cure: { spells: ['miracle'] } };
    const game = opened(
      gained('lycanthropic', { until: null, cure: { spells: ['cure-disease'] }, takesHold }),
    );
    const cures = () => game.sheet('ada').conditions[0].cure.spells;
    game.advance(DAY - 1);
    expect(cures()).toContain('cure-disease');
    game.advance(1);
    expect(cures()).toEqual(['miracle', 'wish']);
  });

  it('has its growing chance of ending each century', () => {
    const game = opened(
      gained('torpid', { until: null, waking: { rollAt: CENTURY, percent: 0, step: 100 } }),
    );
    expect(game.advance(3 * CENTURY).events.slice(0, 2)).toMatchObject([
      { type: 'CenturyPassed', time: CENTURY },
      { type: 'ConditionEnded', time: 2 * CENTURY },
    ]);
  });

  it.each([
    ['dying', { kind: 'dead', beganAt: HOUR }],
    ['tempted', { kind: 'doubting', until: HOUR + DAY, penalties: { saves: -1 } }],
  ])('%s runs out into %j', (kind, sequel) => {
    const game = opened(gained(kind));
    game.advance(2 * HOUR);
    expect(game.sheet('ada').conditions).toMatchObject([sequel]);
  });

  it('completes an atonement, unless corruption breaks it', () => {
    const [faithful, lapsed] = [0, 1].map((points) => {
      const game = opened(
        of('ada', 'AlignmentShifted', { from: 'neutral', to: 'chaotic' }),
        gained('atoning', { relief: 'alignment', endsWhen: 'corrupted' }),
      );
      game.corrupt('ada', points);
      game.advance(HOUR);
      return game.sheet('ada').alignment;
    });
    expect([faithful, lapsed]).toEqual(['neutral', 'chaotic']);
  });
});

it('a bout of madness that 0.1.0 foresaw comes on its day, for its hours', () => {
  const saves = [{ thrownAt: DAY, bonus: 20, needed: 2, roll: 1 }];
  const game = new Game().resume([
    created('ada', { weaknesses: { mad: 1 } }),
    { stream: 'madness/ada', type: 'MadnessForeseen', data: { character: 'ada', saves, hours: 3 } },
  ]);
  game.advance(DAY);
  expect(game.sheet('ada')).toMatchObject({ commandedBy: 'judge', conditions: [{ until: DAY + 3 * HOUR }] });
});
