import type { Caller } from '../caller.js';
import { readCall, type CommandCall } from '../decision/command-call.js';
import { Field, Optional } from '../input/body.js';
import { anyObject, listOf, nested } from '../input/composites.js';
import { anyText, integer } from '../input/scalars.js';
import { span } from '../input/span.js';
import { readStorable } from '../input/storable.js';
import { decidesAtOnce, takesTime } from '../model/command.js';
import type { WorldSetup } from '../model/world-setup.js';
import { invalidBodyAt, invalidField, Refusal, refuse } from '../refusal.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { secondsIn, type Span } from '../time/calendar.js';
import { AdvanceTime } from '../world/advance-time.js';
import { figure, FORECAST_LIMITS as MOST } from './limits.js';
import { readWatch, type Watch } from './watch.js';

class ConsideredCommand {
  @Field(anyText(100), 'Its name') command!: string;
  @Optional(anyObject) body: object = {};
}

export class ForecastRequest {
  @Optional(listOf(nested(ConsideredCommand), MOST.commands), 'Sent first, in order, in each run')
  commands: ConsideredCommand[] = [];
  @Field(span, 'How far to look, from the end of the commands') by!: Span;
  @Optional(integer(1, MOST.runs), 'By default, 1,000') runs = 1000;
  @Optional(integer(1, MOST.steps), 'The equal parts of `by`, each of which ends in a point. By default, 1')
  steps = 1;
  @Optional(anyText(1000), 'The same one gives the same runs. It is no seed of the world’s') seed?: string;
  @Field(listOf(anyText(300), MOST.watches, 1), 'Fields of views, as in `characters/baldur/corruption`')
  watch!: string[];
}

/** A request for a forecast, with all checked that can be without the world's state. */
export interface Question {
  readonly calls: readonly CommandCall[];
  /** In seconds. */
  readonly span: number;
  readonly runs: number;
  readonly steps: number;
  readonly seed: string | undefined;
  readonly watches: readonly Watch[];
}

/** The refusal of one of the commands, as that of the whole request. */
export function refusalOfCommand({ code, detail, extras }: Refusal, index: number): Refusal {
  const at = `commands.${index}`;
  return extras.errors
    ? invalidBodyAt(at, extras.errors)
    : refuse(code, `Act ${index + 1} of the forecast is refused: ${detail}`, { ...extras, part: at });
}

export function readConsidered(
  ruleset: Ruleset,
  caller: Caller,
  { command, body }: Pick<ConsideredCommand, 'command' | 'body'>,
  index: number,
): CommandCall | Refusal {
  const signature = ruleset.commands.get(command);
  const path = `commands.${index}.command`;
  if (!signature)
    return invalidField(path, `must be a command of the ruleset (see /v1/rulesets/${ruleset.id})`);
  if (!decidesAtOnce(signature) && !takesTime(signature) && signature.body !== AdvanceTime)
    return invalidField(path, `cannot be ${command}, which no forecast can play`);
  const call = readCall(ruleset, caller, command, body);
  return call instanceof Refusal ? refusalOfCommand(call, index) : call;
}

function allOf<T>(answers: readonly (T | Refusal)[]): T[] | Refusal {
  const refusal = answers.find((answer) => answer instanceof Refusal);
  return refusal ?? answers.flatMap((answer) => (answer instanceof Refusal ? [] : [answer]));
}

export function readQuestion(
  { ruleset, periods }: WorldSetup<Ruleset>,
  caller: Caller,
  json: unknown,
): Question | Refusal {
  const request = readStorable(ForecastRequest, json);
  if (request instanceof Refusal) return request;
  const { commands, by, runs, steps, seed, watch } = request;
  const calls = allOf(commands.map((each, index) => readConsidered(ruleset, caller, each, index)));
  if (calls instanceof Refusal) return calls;
  const watches = allOf(watch.map((text, index) => readWatch(ruleset, text, `watch.${index}`)));
  if (watches instanceof Refusal) return watches;
  const points = watches.length * steps;
  if (points > MOST.points) {
    return refuse(
      'too-large',
      `This forecast has ${figure(points)} points, and the most is ${figure(MOST.points)}. Watch less, or take fewer steps.`,
    );
  }
  return { calls, span: secondsIn(by, periods), runs, steps, seed, watches };
}
