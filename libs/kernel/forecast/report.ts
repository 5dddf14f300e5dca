import { Type, type Static } from '@sinclair/typebox';
import type { FacetValue } from '../model/aggregate.js';
import { Abort, refuse, type Refusal } from '../refusal.js';
import { figure, FORECAST_LIMITS as MOST } from './limits.js';
import type { Question } from './question.js';
import { ForecastPoint, Distribution } from './spread.js';

export const Forecast = Type.Object(
  {
    runs: Type.Integer(),
    seed: Type.String({ description: 'Send it to have the same runs again' }),
    position: Type.Integer({ description: 'That of the world which it started from' }),
    series: Type.Array(Type.Object({ watch: Type.String(), points: Type.Array(ForecastPoint) })),
    refused: Type.Array(
      Type.Object({
        index: Type.Integer({ description: 'Its place in `commands`' }),
        command: Type.String(),
        code: Type.String(),
        detail: Type.String({ description: 'From the first of those runs' }),
        share: Type.Number(),
      }),
      { description: 'The commands that some runs refused, and went on without' },
    ),
  },
  { title: 'Forecast' },
);
export type Forecast = Static<typeof Forecast>;

/** How one run went. */
export interface RunOutcome {
  /** For each command. */
  readonly refusals: readonly (Refusal | undefined)[];
  /** For each step, what each watch showed at its end. */
  readonly steps: readonly { readonly time: number; readonly values: readonly FacetValue[] }[];
}

/** Adds up the runs of a forecast. */
export class Report {
  private readonly spreads: readonly (readonly Distribution[])[];
  private readonly refused = new Map<
    string,
    Omit<Forecast['refused'][number], 'share'> & { count: number }
  >();
  private times: readonly number[] = [];
  private shares = 0;

  constructor(private readonly question: Question) {
    this.spreads = question.watches.map(() =>
      Array.from({ length: question.steps }, () => new Distribution()),
    );
  }

  add({ refusals, steps }: RunOutcome): void {
    this.times = steps.map(({ time }) => time);
    steps.forEach(({ values }, step) =>
      values.forEach((value, watch) => {
        if (this.spreads[watch]?.[step]?.add(value)) this.shares++;
      }),
    );
    if (this.shares > MOST.shares) {
      const detail = `What is watched takes more than ${figure(MOST.shares)} values in all. Watch less, or take fewer steps or runs.`;
      throw new Abort(refuse('too-large', detail));
    }
    this.question.calls.forEach(({ command }, index) => {
      const refusal = refusals[index];
      if (!refusal) return;
      const { code, detail } = refusal;
      const known = this.refused.get(`${index} ${code}`) ?? {
        index,
        command: command.name,
        code,
        detail,
        count: 0,
      };
      this.refused.set(`${index} ${code}`, { ...known, count: known.count + 1 });
    });
  }

  findings(): Pick<Forecast, 'series' | 'refused'> {
    const { watches, runs } = this.question;
    return {
      series: watches.map(({ text }, watch) => ({
        watch: text,
        points: this.times.flatMap((time, step) => this.spreads[watch]?.[step]?.pointAt(time, runs) ?? []),
      })),
      refused: [...this.refused.values()]
        .map(({ count, ...each }) => ({ ...each, share: count / runs }))
        .sort((a, b) => a.index - b.index),
    };
  }
}
