import { describe, expect, it } from '@jest/globals';
import { Refusal } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import fc from 'fast-check';
import { eldritch } from './index.js';
import { CAST, PLACES, plays, type Step } from './play.fixture.js';
import { Game } from './tabletop.fixture.js';

const RUNS = { seed: 20_260_101, numRuns: 40 };

function played(steps: readonly Step[], choices: object): Game {
  const game = new Game(choices);
  for (const { name, body } of steps) game.attempt(name, body);
  return game;
}

function story({ log }: Game) {
  return log
    .filter(({ type }) => type !== 'TimeAdvanced')
    .map(({ time, stream, version, type, data }) => ({ time, stream, version, type, data }));
}

describe.each(['instant', 'clocked'])('random play in a world that is %s', (pacing) => {
  it('keeps every sheet within its bounds, and explains each point by an event', () => {
    fc.assert(
      fc.property(plays(), (steps) => {
        const game = played(steps, { pacing });
        for (const id of CAST) {
          const sheet = game.sheet(id);
          const events = game.log.filter(({ stream }) => stream === `character/${id}`);
          for (const [field, changing] of [
            ['corruption', /^Corruption(Gained|Shed)$/],
            ['stigma', /^Stigma/],
          ] as const) {
            const totals = [0];
            const changes = events.filter(({ type }) => changing.test(type)).map(({ data }) => data);
            for (const { change } of changes) totals.push(Number(totals.at(-1)) + Number(change));
            expect(changes.map(({ total }) => total)).toEqual(totals.slice(1));
            expect(totals.at(-1)).toBe(sheet[field]);
            expect(Math.min(...totals)).toBe(0);
          }
          const { sinkhole, pinnacle } = sheet.exposure;
          expect(
            Math.min(sheet.weaknessesOwed, sinkhole, pinnacle, ...Object.values<number>(sheet.implements)),
          ).toBeGreaterThanOrEqual(0);
          expect(Math.max(sinkhole, pinnacle)).toBeLessThan(1.001);
          expect(sheet.corruptionStage).toBeGreaterThanOrEqual(
            Math.floor(sheet.corruption / sheet.abilities.wis),
          );
        }
        expect(PLACES.map((id) => game.place(id)?.id)).toEqual(PLACES);
      }),
      RUNS,
    );
  });

  it('gives the same events and dice however each span of time is split', () => {
    const cuts = fc.array(fc.integer({ min: 0, max: 360 }), { minLength: 1, maxLength: 4 });
    const calendar = fc.constantFrom(
      {},
      { daysPerWeek: 11, daysPerMonth: 29, daysPerSeason: 97, daysPerYear: 365 },
    );
    fc.assert(
      fc.property(plays(40), cuts, calendar, (steps, degrees, calendar) => {
        const split = steps.flatMap((step) => {
          if (!('by' in step.body)) return step;
          const span = Number(step.body.by);
          const marks = [0, ...degrees.toSorted((a, b) => a - b), 360].map((mark) =>
            Math.floor((span * mark) / 360),
          );
          return marks.slice(1).map((mark, index) => ({ ...step, body: { by: mark - marks[index] } }));
        });
        expect(story(played(split, { pacing, calendar }))).toEqual(
          story(played(steps, { pacing, calendar })),
        );
      }),
      RUNS,
    );
  });

  it('never names a hidden place to the players', () => {
    fc.assert(
      fc.property(plays(40), (steps) => {
        const game = played(
          steps.filter(({ name }) => name !== 'RevealPlace'),
          { pacing },
        );
        const everyone = player(...CAST);
        const seen = [game.history(everyone), CAST.map((id) => game.sheet(id, everyone))];
        expect(JSON.stringify(seen)).not.toMatch(/oubliette/i);
      }),
      RUNS,
    );
  });
});

it('random play is mostly accepted, and reaches every kind of event', () => {
  const seen = new Set<string>();
  let [sent, accepted] = [0, 0];
  fc.sample(plays(80), { ...RUNS, numRuns: 60 }).forEach((steps, index) => {
    const game = new Game({ pacing: index % 2 ? 'clocked' : 'instant' });
    for (const { name, body } of steps) {
      sent++;
      if (!(game.attempt(name, body) instanceof Refusal)) accepted++;
    }
    for (const { type } of game.log) seen.add(type);
  });
  expect(accepted / sent).toBeGreaterThan(0.6);
  const types = ['character', 'place', 'spell'].flatMap((kind) =>
    eldritch.modelOf(kind).events.map(({ type }) => type),
  );
  expect(types.filter((type) => !seen.has(type))).toEqual([]);
});
