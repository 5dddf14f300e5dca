import type { TSchema } from '@sinclair/typebox';
import type { ValidationOptions } from 'class-validator';
import type { Kind } from '../kind.js';
import type { Issue } from '../refusal.js';

export interface Reference {
  readonly kind: Kind;
  /** The caller acts as this character. */
  readonly actor: boolean;
}

/** Given what a body names, returns the id that it stands for. */
export type ReferenceVisitor = (reference: Reference, id: string) => string;

/** One type of field, stated once: its validation, its JSON Schema, and how users may spell it. */
export interface FieldType {
  readonly schema: TSchema;
  /** Completes the sentence "… must be". */
  readonly expected: string;
  readonly constraints: (options: ValidationOptions) => PropertyDecorator[];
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
