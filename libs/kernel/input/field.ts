import type { TSchema } from '@sinclair/typebox';
import type { Kind } from '../kind.js';
import type { Issue } from '../refusal.js';

export interface Reference {
  readonly kind: Kind;
  /** The caller acts as this character. */
  readonly actor: boolean;
}

/** Given what a body names, returns the id that it stands for. */
export type ReferenceVisitor = (reference: Reference, id: string) => string;

/** One type of field, stated once: the `Value` that rules see, its validation, its JSON Schema, and how users may spell it. */
export interface FieldType<Value = unknown> {
  /** Carries the type; never set. */
  readonly value?: Value;
  readonly schema: TSchema;
  /** Completes the sentence "… must be". */
  readonly expected: string;
  /** Asked of what `read` gives. Without it, `read` reports every fault. */
  readonly holds?: (value: unknown) => boolean;
  /** Puts a value in the form that rules see, before it is validated. */
  readonly read?: (value: unknown, path: string, issues: Issue[]) => unknown;
  /** Visits the references in a valid value, and returns it with their ids. */
  readonly visit?: (value: unknown, visitor: ReferenceVisitor) => unknown;
  /** What it becomes in a `Patch`, if that differs. */
  readonly asPatch?: () => FieldType;
}

export function pathTo(parent: string, key: string | number): string {
  const name = String(key).slice(0, 80).toWellFormed();
  return parent ? `${parent}.${name}` : name;
}
