import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { PLACES_OF_POWER } from '../places/power.js';
import { Game } from '../tabletop.fixture.js';

const sheet = (name: string, more: object) => ({
  stream: `character/${name}`,
  type: 'CharacterCreated',
  data: {
    name,
    kind: 'none',
    level: 1,
    alignment: 'neutral',
    abilities: { str: 10, int: 10, wis: 10, dex: 10, con: 10, cha: 10 },
    traditions: [],
    implements: {},
    repertoire: [],
    codices: [],
    proficiencies: {},
    weaknesses: {},
    weaknessInLieu: false,
    corruptionStage: 0,
    ...more,
  },
});

const DEATH = 3 * DAY;
const atPit = (type: string, time: number, data: object) => ({ stream: 'place/pit', type, time, data });

/** As release 0.1.0 stored it: a resident of a forsaken pit dies on the third day, and rises. */
const RISING = [
  sheet('mage', {
    kind: 'spellcaster',
    level: 14,
    repertoire: [{ spell: 'restore-semblance-of-life', level: 5 }],
  }),
  sheet('victim', {}),
  atPit('PlaceCreated', 0, {
    name: 'Pit',
    area: 2500,
    hidden: false,
    kind: 'forsaken',
    power: { source: 'chaos', rank: 'supreme' },
  }),
  {
    stream: 'character/victim',
    type: 'ResidenceBegan',
    data: {
      place: 'pit',
      zone: 'core',
      influence: { of: 'sinkhole', period: 604_800, partsPerPoint: 1_632_960_000 },
    },
  },
  {
    stream: 'character/victim',
    type: 'ConditionGained',
    time: DEATH,
    data: { condition: { id: 3, kind: 'dead', cause: 'judge', note: 'x', beganAt: DEATH, until: null } },
  },
  atPit('CorpsesLeft', DEATH, { corpses: [{ id: 1, name: 'Victim', zone: 'core', character: 'victim' }] }),
  atPit('CorpsesFated', DEATH, { fates: [{ id: 1, rolledFor: 'supreme', risesAt: DEATH + 10 }] }),
  atPit('CorpseRose', DEATH + 10, {
    id: 1,
    name: 'Victim',
    zone: 'core',
    character: 'victim',
    hitPointsPerDie: 2,
  }),
];

describe('a world of release 0.1.0', () => {
  it('keeps the fraction that its events give, whatever its tables say now', () => {
    const rows = PLACES_OF_POWER.rows.map((row) => ({ ...row, pointEvery: null }));
    const game = new Game({ tables: { 'places-of-power': rows } }).resume(RISING);
    expect(game.sheet('victim').exposure).toMatchObject({ sinkhole: 3 / 7, nextPoint: null });
  });

  it('does not raise a corpse that rose then, until that undead is destroyed', () => {
    const game = new Game().resume(RISING);
    const isRaised = () => {
      game.cast('mage', 'restore semblance of life', { subjects: ['victim'] });
      return !game.conditions('victim').includes('dead');
    };
    expect(isRaised()).toBe(false);
    game.send('DriveOffCreatures', { place: 'pit', creatures: 'undead' });
    expect(isRaised()).toBe(true);
  });
});
