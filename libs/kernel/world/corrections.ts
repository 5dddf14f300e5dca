import { Type } from '@sinclair/typebox';
import { Field, Optional } from '../input/body.js';
import { anyText, flag, prose } from '../input/scalars.js';
import type { CommandSignature } from '../model/signature.js';
import { OpenSeed } from './world.js';

// These two have no `decide`: they need the log and the seed, which no rule may read.

export class UndoCommand {
  @Field(anyText(64), 'From the command’s reply, or any of its events') commandId!: string;
  @Field(prose) reason!: string;
}

export const undoCommand: CommandSignature = {
  name: 'UndoCommand',
  summary: 'Restores what a command changed, unless later ones depend on it. Both stay in the history.',
  role: 'judge',
  body: UndoCommand,
  result: Type.Object({
    undone: Type.String(),
    restored: Type.Integer({ description: 'How many characters, places and other aggregates' }),
  }),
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
  role: 'judge',
  body: RevealSeed,
  result: Type.Object({
    ...OpenSeed.properties,
    replaced: Type.Optional(Type.Array(OpenSeed)),
    seedCommitment: Type.String({ description: 'Of the new seed' }),
  }),
};
