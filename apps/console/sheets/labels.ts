import type { AnyView } from '@leyline/client';
import { isRecord } from '../schema/json.js';

export interface Label {
  readonly name: string;
  readonly value: string;
  /** As an address has it: `party:red`. */
  readonly filter: string;
}

export function labelsOf({ labels }: AnyView): Label[] {
  return Object.entries(isRecord(labels) ? labels : {})
    .flatMap(([name, value]) =>
      typeof value === 'string' ? { name, value, filter: `${name}:${value}` } : [],
    )
    .sort((a, b) => a.name.localeCompare(b.name));
}
