import { forecast, readQuestion, type Forecast, type Refusal } from '@leyline/kernel';
import { accepted, tasksIn, type JobInput, type TaskContext } from '@leyline/platform';
import { pinnedWorld } from '@leyline/store';

async function forecastOf(
  { world: { setup, log }, caller, pause }: TaskContext,
  { id, body }: JobInput,
): Promise<Forecast | Refusal> {
  const question = accepted(readQuestion(setup, caller, body));
  return forecast(question, { setup, stored: await pinnedWorld(log, await log.present()), seed: id, pause });
}

const task = tasksIn('libs/history/forecast/task.js');

export const makeForecast = task('forecast', forecastOf, { holds: 'everything' });
