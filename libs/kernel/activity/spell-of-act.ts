import { Type } from '@sinclair/typebox';
import { kind, SPELL } from '../kind.js';
import type { EventData } from '../model/event.js';
import type { CommandSignature } from '../model/signature.js';
import { idOf } from '../schema.js';
import { isRecord, ownValue } from '../records.js';

export const AnySpell = kind(SPELL);

/** For the events that tell of a timed act. */
export const SPELL_OF_ACT = {
  spell: Type.Optional(
    idOf(AnySpell, { description: 'The spell that the act is about, if its command tells one' }),
  ),
};

export function spellPathOf({ withSpell }: CommandSignature): string[] | undefined {
  return withSpell && (withSpell.at ?? 'spell').split('.');
}

export function spellOfAct(command: CommandSignature, plan: EventData): { spell?: string } {
  const spell = spellPathOf(command)?.reduce<unknown>(
    (outer, key) => (isRecord(outer) ? ownValue(outer, key) : undefined),
    plan,
  );
  return typeof spell === 'string' ? { spell } : {};
}
