import { Type, type Static } from '@sinclair/typebox';
import { Field, Optional } from '../input/body.js';
import { anyObject, listOf, nested } from '../input/composites.js';
import { hinted } from '../input/hinted.js';
import { anyText, flag, prose } from '../input/scalars.js';
import type { CommandSignature } from '../model/signature.js';
import { quantity } from '../presentation/hints.js';
import { nullable } from '../schema.js';
import { OpenSeed } from './world.js';

// These have no `decide`: they need the log and the seed, which no rule may read.

export class UndoCommand {
  @Field(hinted(anyText(64), { title: 'Act to undo' }), 'From the command’s reply, or any of its events')
  commandId!: string;
  @Field(prose) reason!: string;
}

export const undoCommand: CommandSignature = {
  name: 'UndoCommand',
  summary: 'Restores what a command changed, unless later ones depend on it. Both stay in the history.',
  presentation: {
    title: 'Undo',
    topic: 'The world',
    keywords: 'take back mistake revert',
    use: 'seldom',
    grave: true,
    headlines: [['Taken back', 'plain']],
  },
  role: 'judge',
  body: UndoCommand,
  result: Type.Object({
    undone: Type.String(),
    restored: Type.Integer({ description: 'How many characters, places and other aggregates' }),
  }),
};

const MOST_CHANGES = 100;

export class Change {
  @Optional(anyText(64), 'The command that had another `body`, or is to be dropped') commandId?: string;
  @Optional(flag, 'It was never sent') drop?: boolean;
  @Optional(anyText(64), 'The command just before which this `command` was sent') before?: string;
  @Optional(anyText(64)) command?: string;
  @Optional(anyObject) body?: Record<string, unknown>;
}

export class RetconPreview {
  @Field(listOf(nested(Change), MOST_CHANGES, 1)) changes!: Change[];
  @Optional(prose) reason?: string;
  @Optional(flag) dropRefused?: boolean;
}

export class Retcon {
  @Field(listOf(nested(Change), MOST_CHANGES, 1)) changes!: Change[];
  @Field(prose) reason!: string;
  @Optional(flag, 'Drop the later commands that would now be refused') dropRefused?: boolean;
}

export const MOST_DIFFERENCES = 1000;

const Fields = nullable(Type.Record(Type.String(), Type.Unknown()), {
  description: 'The fields of the present view that differ, or null if it does not exist on this side',
});
const commandIds = (description: string) => Type.Array(Type.String(), { description });

export const RetconReport = Type.Object({
  differences: Type.Array(Type.Object({ stream: Type.String(), before: Fields, after: Fields }), {
    description: `The first ${MOST_DIFFERENCES}`,
  }),
  differenceCount: Type.Integer(),
  refused: Type.Array(
    Type.Object({
      commandId: Type.String(),
      command: Type.String(),
      code: Type.String(),
      detail: Type.String(),
    }),
    { description: 'The later commands that are now refused, and so dropped' },
  ),
  added: commandIds('The commands that now stand, and did not. Those of a preview are never used'),
  replaced: commandIds('Those whose place one of them took'),
  dropped: commandIds('Those that a change dropped'),
  from: quantity('moment', { description: 'The time now' }),
  to: quantity('moment', { description: 'The time afterwards, which differs if an advance was changed' }),
});
export type RetconReport = Static<typeof RetconReport>;

export const retcon: CommandSignature = {
  name: 'Retcon',
  summary: 'Replaces, drops or inserts past commands, and decides again all that this reaches.',
  presentation: {
    title: 'Correct the past',
    topic: 'The world',
    keywords: 'retcon rewrite history mistake',
    use: 'seldom',
    grave: true,
    headlines: [['The past is corrected', 'plain']],
  },
  role: 'judge',
  body: Retcon,
  result: RetconReport,
};

export class RevealSeed {
  @Optional(anyText(1000), 'The secret behind the dice from now on; random by default') nextSeed?: string;
  @Optional(
    flag,
    'Also the seeds that restores replaced. Only if the database that was backed up is out of use.',
  )
  replaced?: boolean;
}

export const revealSeed: CommandSignature = {
  name: 'RevealSeed',
  summary: 'Publishes the seed of the dice so far, so that anyone can check them, and commits to a new one.',
  presentation: {
    title: 'Reveal the dice’s seed',
    topic: 'The world',
    keywords: 'fair verify audit',
    use: 'seldom',
    grave: true,
    headlines: [['The seed is revealed', 'plain']],
  },
  role: 'judge',
  body: RevealSeed,
  result: Type.Object({
    ...OpenSeed.properties,
    replaced: Type.Optional(Type.Array(OpenSeed)),
    seedCommitment: Type.String({ description: 'Of the new seed' }),
  }),
};
