import type { TObject } from '@sinclair/typebox';
import type { GivenRolls } from '../dice.js';
import { Optional, readBody, schemaOf, type BodyClass } from '../input/body.js';
import { listOf } from '../input/composites.js';
import { integer } from '../input/scalars.js';
import type { CommandSignature } from '../model/signature.js';
import { diceOf } from '../presentation/titles.js';
import type { Refusal } from '../refusal.js';
import { JUDGE_ONLY } from '../shown-fields.js';

const MOST_GIVEN = 100;
const classes = new WeakMap<CommandSignature, BodyClass<GivenRolls>>();

function rollsClass(command: CommandSignature): BodyClass<GivenRolls> {
  const known = classes.get(command);
  if (known) return known;
  class Rolls {
    readonly [purpose: string]: readonly number[];
  }
  for (const { purpose, sides } of diceOf(command)) {
    Optional(listOf(integer(1, sides), MOST_GIVEN), `Faces of a d${sides}`)(Rolls.prototype, purpose);
  }
  classes.set(command, Rolls);
  return Rolls;
}

export function readRolls(command: CommandSignature, json: unknown): GivenRolls | Refusal {
  return readBody(rollsClass(command), json, 'rolls');
}

export function rollsSchema(command: CommandSignature): TObject {
  return {
    ...schemaOf(rollsClass(command)),
    description: 'The Judge’s physical dice, by purpose',
    [JUDGE_ONLY]: true,
  };
}
