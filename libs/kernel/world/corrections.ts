import { Type } from '@sinclair/typebox';
import { Field, Optional } from '../input/body.js';
import { anyText, prose } from '../input/scalars.js';
import type { CommandSignature } from '../model/command.js';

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
}

export const revealSeed: CommandSignature = {
  name: 'RevealSeed',
  summary: 'Publishes the seed of the dice so far, so that anyone can check them, and commits to a new one.',
  role: 'judge',
  body: RevealSeed,
  result: Type.Object({
    seed: Type.String(),
    salt: Type.String(),
    firstPosition: Type.Integer(),
    seedCommitment: Type.String({ description: 'Of the new seed' }),
  }),
};
