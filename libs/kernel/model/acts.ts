import { isJudge, type Caller } from '../caller.js';
import { refuse, type Refusal } from '../refusal.js';
import { WorldOptions } from './settings.js';
import type { CommandSignature } from './signature.js';
import type { WorldRules } from './world-rules.js';
import { quotedTitle } from './command-words.js';

/** The other commands whose acts a command does, whatever its body. */
export function alwaysDoneBy({ alsoDoes = {} }: CommandSignature): string[] {
  return Object.keys(alsoDoes).filter((act) => alsoDoes[act] === true);
}

/** The commands whose acts a world keeps from this caller. */
export function actsKeptFrom(caller: Caller, rules: WorldRules): readonly string[] {
  return isJudge(caller) ? [] : (rules.options(WorldOptions).judgeOnly ?? []);
}

/** Refuses a player a command that `does` an act which the world keeps for the Judge. */
export function checkActs(
  { name }: CommandSignature,
  caller: Caller,
  rules: WorldRules,
  does: (act: string) => boolean,
): Refusal | undefined {
  const kept = actsKeptFrom(caller, rules).find(does);
  if (kept === undefined) return undefined;
  const also = kept === name ? '' : ', and this may do the same';
  return refuse(
    'forbidden',
    `In this world, ${quotedTitle(kept, rules.ruleset)} is for the Judge alone${also}.`,
  );
}
