import type { TSchema } from '@sinclair/typebox';
import { capitalized, inWords } from '../phrases.js';
import type { CommandPresentation, DiceDeclarations } from './declarations.js';
import { keywordOf, KEYWORDS } from './hints.js';

/** `stigmaThreshold`, `PerformCeremony` or `magic-items`, as a person would write it. */
export function nameInWords(name: string): string {
  return capitalized(inWords(name));
}

export function titleOf(command: {
  readonly name: string;
  readonly presentation?: CommandPresentation;
}): string {
  return command.presentation?.title ?? nameInWords(command.name);
}

export function fieldTitle(name: string, schema?: TSchema): string {
  const title = schema && keywordOf(schema, KEYWORDS.title);
  return typeof title === 'string' ? title : nameInWords(name);
}

export interface DescribedDie {
  readonly purpose: string;
  readonly title: string;
  readonly sides: number;
  readonly count?: number;
  readonly rare: boolean;
  readonly onlyWith?: string;
}

/** The dice that a Judge may give a command, in order. */
export function diceOf({ rolls = {} }: { readonly rolls?: DiceDeclarations }): DescribedDie[] {
  return Object.entries(rolls).map(([purpose, die]) => ({
    purpose,
    title: nameInWords(purpose),
    rare: false,
    ...(typeof die === 'object' ? die : { sides: die }),
  }));
}
