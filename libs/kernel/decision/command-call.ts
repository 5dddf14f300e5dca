import { Type, type TObject } from '@sinclair/typebox';
import { isJudge, plays, type Caller } from '../caller.js';
import type { GivenRolls } from '../dice.js';
import { readBody, schemaOf, visitReferences } from '../input/body.js';
import { judgesFieldsIn } from '../input/judges-fields.js';
import { checkStorable } from '../input/storable.js';
import { streamOf } from '../kind.js';
import { RULES_STREAM } from '../model/amendments.js';
import type { CommandSignature } from '../model/signature.js';
import type { RulesetOutline } from '../model/world-rules.js';
import { invalidField, quote, Refusal, refuse } from '../refusal.js';
import { isRecord } from '../records.js';
import { ID_PATTERN } from '../words.js';
import { readRolls, rollsSchema } from './rolls.js';
import { titleOf } from '../presentation/titles.js';

/** A command that is well formed, from a caller who may send it. */
export interface CommandCall {
  readonly command: CommandSignature;
  readonly body: object;
  /** The body as it was sent. */
  readonly json: unknown;
  readonly rolls: GivenRolls;
  readonly caller: Caller;
  /** Streams that deciding it is likely to read, so that they can be loaded together. */
  readonly mentions: readonly string[];
}

/** Everything about a command that can be checked without the world's state, whichever way it arrived. */
export function readCall(
  ruleset: RulesetOutline,
  caller: Caller,
  name: string,
  json: unknown,
): CommandCall | Refusal {
  const { id, commands } = ruleset;
  const command = commands.get(name);
  if (!command) {
    return refuse('not-found', `The ${id} ruleset has no command ${quote(name)}. See /v1/rulesets/${id}.`);
  }
  const refusal = checkSender(caller) ?? checkRole(caller, command) ?? checkStorable(json);
  if (refusal) return refusal;
  if (!isRecord(json)) return invalidField('', 'must be a JSON object');

  const { rolls: given = null, ...fields } = json;
  if (given !== null && !isJudge(caller))
    return refuse('forbidden', 'Only a Judge may give rolls. Leave them out.');
  const rolls = given === null ? {} : readRolls(command, given);
  if (rolls instanceof Refusal) return rolls;
  const body = readBody(command.body, fields);
  if (body instanceof Refusal) return body;
  const [judges] = isJudge(caller) ? [] : judgesFieldsIn(body);
  if (judges !== undefined)
    return refuse(
      'forbidden',
      `Only a Judge may give “${judges}”. Leave it out, or ask the Judge to do this.`,
    );

  const mentions = [RULES_STREAM];
  const strangers: string[] = [];
  visitReferences(body, ({ kind, actor }, named) => {
    if (actor && !plays(caller, named)) strangers.push(named);
    if (ID_PATTERN.test(named)) mentions.push(streamOf(kind, named));
    return named;
  });
  if (strangers.length > 0) return refuse('forbidden', 'You do not play that character.');
  return { command, body, json, rolls, caller, mentions };
}

/** Refuses a caller who may send no command at all. */
export function checkSender(caller: Caller): Refusal | undefined {
  if (isJudge(caller) || caller.role === 'player') return undefined;
  return refuse('forbidden', `A ${caller.role} can read, but not send commands.`);
}

function checkRole(caller: Caller, command: CommandSignature): Refusal | undefined {
  if (isJudge(caller) || command.role !== 'judge') return undefined;
  return refuse('forbidden', `“${titleOf(command)}” is for the Judge alone.`);
}

/** The JSON Schema of a command's whole body. */
export function commandSchema(command: CommandSignature): TObject {
  const { properties } = schemaOf(command.body);
  const rolls = Object.keys(command.rolls ?? {}).length > 0 && { rolls: Type.Optional(rollsSchema(command)) };
  return Type.Object(
    { ...properties, ...rolls },
    { title: command.name, description: command.summary, additionalProperties: false },
  );
}
