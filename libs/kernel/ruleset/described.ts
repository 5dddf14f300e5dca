import { Type } from '@sinclair/typebox';
import { Activity, ActivityPlanned } from '../activity/activity.js';
import { AnyCharacter } from '../activity/participation.js';
import { resultSchema } from '../activity/undertake.js';
import type { Described } from '../free-text.js';
import { schemaOf } from '../input/body.js';
import { CHARACTER, idIn, kindIn } from '../kind.js';
import { takesTime } from '../model/command.js';
import type { EventData, WorldEvent } from '../model/event.js';
import { streamsNamed } from '../streams-named.js';
import { isList, isRecord } from '../records.js';
import type { Ruleset } from './ruleset.js';

// Whom an event, a body or a result is about, and by which schema its free text is found.

/** An event is about the character whose stream it is in, and a plan about the one who leads the act. */
export function describedEvent({ stream, type, data }: WorldEvent, ruleset: Ruleset): Described {
  const { schema } = ruleset.modelOf(stream).event(type);
  if (kindIn(stream) !== Activity.name || type !== ActivityPlanned.type)
    return { schema, value: data, about: kindIn(stream) === CHARACTER ? idIn(stream) : undefined };
  const command = ruleset.commands.get(String(data.command));
  const [lead] = isList(data.participants) ? data.participants : [];
  return {
    schema: Type.Object({
      ...schema.properties,
      ...(command && takesTime(command) && { plan: command.plan }),
    }),
    value: data,
    about: String(lead),
  };
}

export interface SentCommand {
  readonly name: string;
  readonly body: unknown;
  readonly result?: EventData;
}

/** A command is about its `character`, or else the one that it creates, or else the first that it names. */
export function describedBody({ name, body, result }: SentCommand, ruleset: Ruleset): Described {
  const command = ruleset.commands.get(name);
  const schema = command && schemaOf(command.body);
  const fields = isRecord(body) ? body : {};
  const created = name === 'CreateCharacter' ? (result?.id ?? fields.id) : undefined;
  const named = streamsNamed(schema, body).find((stream) => kindIn(stream) === AnyCharacter.name);
  const about = fields.character ?? created ?? (named && idIn(named));
  return { schema, value: body, about: typeof about === 'string' ? about : undefined };
}

export function describedResult(
  { name, result = {} }: SentCommand,
  about: string | undefined,
  ruleset: Ruleset,
): Described {
  const command = ruleset.commands.get(name);
  return { schema: command && resultSchema(command, result), value: result, about };
}
