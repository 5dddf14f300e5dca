import {
  forecast,
  readQuestion,
  Refusal,
  WorldSetup,
  type Caller,
  type Forecast,
  type Head,
  type StoredWorld,
  type WorldSettings,
} from '@leyline/kernel';
import type { Task } from '@leyline/platform';

interface Input {
  readonly settings: WorldSettings;
  readonly head: Head;
  readonly caller: Caller;
  readonly body: unknown;
  readonly seed: string;
}

const forecastTask: Task<Input, Forecast, Omit<StoredWorld, 'head'>> = {
  module: 'libs/history/forecast/task.js',

  async run({ settings, head, caller, body, seed }, { rulesets, ask, pause }) {
    const ruleset = rulesets.get(settings.ruleset);
    if (!ruleset) throw new Error(`A worker thread has no ruleset "${settings.ruleset}".`);
    const setup = new WorldSetup(ruleset, settings);
    const question = readQuestion(setup, caller, body);
    if (question instanceof Refusal) return question;
    const stored: StoredWorld = {
      head,
      entries: (streams) => ask('entries', streams),
      tagged: (tags) => ask('tagged', tags),
      timed: (limit) => ask('timed', limit),
    };
    return forecast(question, { setup, stored, seed, pause });
  },
};

export default forecastTask;
