import { hash } from 'node:crypto';
import type { DiceSource } from '../dice.js';

/** 52 bits, beside which the bias of a remainder is nothing. */
const HEX_DIGITS = 13;

/** The dice of one run. They are not the world's, even if the Judge gives the world's seed, and cost less to throw. */
export function diceOfRun(seed: string, run: number): DiceSource {
  const key = hash('sha256', `${run}\n${seed}`).slice(0, HEX_DIGITS);
  return ({ stream, version, purpose, index }, sides) => {
    const digest = hash('sha256', `${key}\n${stream}\n${version}\n${purpose}\n${index}`);
    return (parseInt(digest.slice(0, HEX_DIGITS), 16) % sides) + 1;
  };
}
