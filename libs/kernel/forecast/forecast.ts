import { rulesIn } from '../decision/states.js';
import { RULES_STREAM } from '../model/amendments.js';
import type { WorldSetup } from '../model/world-setup.js';
import { Abort, notFound, Refusal, refuse } from '../refusal.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { advanceTarget } from '../world/advance-time.js';
import { diceOfRun } from './dice.js';
import { figure, FORECAST_LIMITS as MOST } from './limits.js';
import { Memo } from './memo.js';
import { refusalOfCommand, type Question } from './question.js';
import { Report, type Forecast, type RunOutcome } from './report.js';
import { withRun, type Run, type Start } from './run.js';
import { Scope } from './scope.js';
import type { StoredWorld } from './stored-world.js';
import { shownBy, stateOf } from './watch.js';

/** A command that is refused so many times running, or a watched thing that is missing, is a mistake and not bad luck. */
const TRIALS = 100;
/** So many runs show whether all will stay within the limit of events. */
const PILOT_RUNS = 10;

export interface Forecasting {
  readonly setup: WorldSetup<Ruleset>;
  readonly stored: StoredWorld;
  /** For a question that has none. */
  readonly seed: string;
  /** Called often, with the share that is done. It may give way to other work, or throw to stop the forecast. */
  readonly pause?: (progress: number) => Promise<void>;
}

class Forecaster {
  private readonly seed: string;
  private readonly start: Start;
  private runsDone = 0;
  private eventsDone = 0;

  constructor(
    private readonly question: Question,
    private readonly forecasting: Forecasting,
    scope: Scope,
  ) {
    this.seed = question.seed ?? forecasting.seed;
    this.start = {
      setup: forecasting.setup,
      scope,
      memo: new Memo(scope),
      time: forecasting.stored.head.time,
      pause: async (events) => {
        this.checkSize(events);
        await forecasting.pause?.(this.runsDone / question.runs);
      },
    };
  }

  /** Tries the commands alone, until each has been accepted and each watched thing has been seen. */
  async checkQuestion(): Promise<Refusal | undefined> {
    let faults: (Refusal | undefined)[] | undefined;
    for (let trial = 0; trial < TRIALS && (!faults || faults.some(Boolean)); trial++) {
      const found = await this.attempt(trial, async (run) => [
        ...(await this.sendAll(run)).map((refusal, index) => refusal && refusalOfCommand(refusal, index)),
        ...this.question.watches.map((watch) =>
          stateOf(watch, run.states) ? undefined : notFound(watch.model.kind.name, watch.id),
        ),
      ]);
      faults = (faults ?? found).map((fault, index) => found[index] && fault);
    }
    return faults?.find(Boolean);
  }

  async forecast(): Promise<Forecast> {
    const { runs } = this.question;
    const report = new Report(this.question);
    for (; this.runsDone < runs; this.runsDone++)
      report.add(await this.attempt(this.runsDone, (run) => this.play(run)));
    return { runs, seed: this.seed, position: this.forecasting.stored.head.position, ...report.findings() };
  }

  private async play(run: Run): Promise<RunOutcome> {
    const { span, steps: count, watches } = this.question;
    const refusals = await this.sendAll(run);
    const from = run.time;
    const end = advanceTarget({ by: span }, from, this.forecasting.setup.periods);
    if (end instanceof Refusal) throw new Abort(end);
    const steps = [];
    for (let step = 1; step <= count; step++) {
      await run.passTo(step === count ? end : from + Math.floor((span * step) / count));
      const rules = rulesIn(run.states, this.forecasting.setup);
      steps.push({ time: run.time, values: watches.map((watch) => shownBy(watch, run.states, rules)) });
    }
    this.eventsDone += run.events;
    return { refusals, steps };
  }

  private async sendAll(run: Run): Promise<RunOutcome['refusals']> {
    const refusals = [];
    for (const call of this.question.calls) refusals.push(await run.send(call));
    return refusals;
  }

  private attempt<T>(number: number, play: (run: Run) => Promise<T>): Promise<T> {
    return withRun(this.start, diceOfRun(this.seed, number), play);
  }

  private checkSize(events: number): void {
    const { runs } = this.question;
    if (events > MOST.eventsOfARun) {
      const detail = `A run of this forecast has more than ${figure(MOST.eventsOfARun)} events. Watch less, or look less far.`;
      throw new Abort(refuse('too-large', detail));
    }
    const allowed = Math.floor(MOST.events / runs);
    if (this.runsDone < PILOT_RUNS && this.eventsDone + events > allowed * (this.runsDone + 1)) {
      const detail = `A forecast has at most ${figure(MOST.events)} events, and each of these ${figure(runs)} runs has more than ${figure(allowed)}. Ask for fewer runs, watch less, or look less far.`;
      throw new Abort(refuse('too-large', detail));
    }
  }
}

/** Plays the future of what is watched many times over, each time with dice of its own. */
export async function forecast(question: Question, forecasting: Forecasting): Promise<Forecast | Refusal> {
  const streams = [
    RULES_STREAM,
    ...question.watches.map(({ stream }) => stream),
    ...question.calls.flatMap(({ mentions }) => mentions),
  ];
  try {
    const scope = await Scope.around(streams, forecasting.setup.ruleset, forecasting.stored);
    const forecaster = new Forecaster(question, forecasting, scope);
    return (await forecaster.checkQuestion()) ?? (await forecaster.forecast());
  } catch (thrown) {
    if (thrown instanceof Abort) return thrown.refusal;
    throw thrown;
  }
}
