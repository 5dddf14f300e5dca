import type { MessagePort } from 'node:worker_threads';
import type { Refusal, WorldSettings } from '@leyline/kernel';
import type { ThreadAccess } from '@leyline/store';
import type { Identity } from '../admission.js';
import type { RulesetModules } from '../rulesets/rulesets.js';
import type { KnownWorld } from '../worlds/worlds.js';
import type { Part } from './task.js';

type CopiedRefusal = Pick<Refusal, 'code' | 'detail' | 'extras'>;

export interface ThreadSetup {
  readonly access: ThreadAccess;
  readonly rulesetModules: RulesetModules;
  readonly rightOfWay: SharedArrayBuffer;
  /** It is loaded before the thread says that it is ready. */
  readonly taskModule: string;
}

export type FromThread =
  | { readonly kind: 'ready' | 'alive' }
  | { readonly kind: 'cannot-start'; readonly refusal: CopiedRefusal }
  | {
      readonly kind: 'log';
      readonly level: 'log' | 'warn' | 'error';
      readonly parts: [unknown, ...unknown[]];
    };

/** Starts a task, which is heard from through the port. */
export interface Assignment {
  readonly module: string;
  readonly name: string;
  readonly requester: Identity;
  readonly world?: Omit<KnownWorld, 'setup' | 'log' | 'rules'> & { readonly settings: WorldSettings };
  readonly request: unknown;
  readonly port: MessagePort;
}

/** After `write` or `read`, the task waits to be told to go on. */
export type FromTask<Output = unknown> =
  | { readonly kind: 'progress'; readonly progress: number }
  | { readonly kind: 'write'; readonly part: Part }
  | { readonly kind: 'read' }
  | { readonly kind: 'done'; readonly output: Output }
  | { readonly kind: 'refused'; readonly refusal: CopiedRefusal };

export type ToTask =
  { readonly kind: 'go-on'; readonly bytes?: Uint8Array | undefined } | { readonly kind: 'stop' };
