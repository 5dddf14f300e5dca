import {
  AdvanceTime,
  advanceTime,
  CancelAdvance,
  cancelAdvance,
  ERASE_CHARACTER,
  EraseCharacter,
  Retcon,
  retcon,
  RevealSeed,
  revealSeed,
  setClock,
  UndoCommand,
  undoCommand,
} from '@leyline/kernel';
import { beginAdvance, decideCancelAdvance } from '../advance/advance.js';
import { bodyOf, type Decider } from '../pending/submission.js';
import { decideRevealSeed } from '../dice/seeds.js';
import { erase } from '../erasure/erase.js';
import { correctPast } from '../retcon/correct-past.js';
import { undo } from '../undo/undo.js';

const BY_RULE: Decider = {
  decide: (pending, call, origin) =>
    pending.run(() => pending.simulation.decide(call, origin, pending.jobOrigin)),
};

/** By name, the commands that need more than a rule. */
export const DECIDERS: ReadonlyMap<string, Decider> = new Map(
  Object.entries<Decider>({
    [setClock.name]: { ...BY_RULE, setsClock: true },
    [advanceTime.name]: {
      goesOn: true,
      keepsTime: (call) => bodyOf(AdvanceTime, call).keeps !== undefined,
      decide: (pending, call, origin) => beginAdvance(pending, bodyOf(AdvanceTime, call), origin),
    },
    [cancelAdvance.name]: {
      decide: (pending, call) => decideCancelAdvance(pending, bodyOf(CancelAdvance, call)),
    },
    [undoCommand.name]: {
      standsAlone: true,
      decide: (pending, call, origin) => undo(pending, bodyOf(UndoCommand, call), origin),
    },
    [revealSeed.name]: {
      standsAlone: true,
      decide: (pending, call, origin) => decideRevealSeed(pending, bodyOf(RevealSeed, call), origin),
    },
    [retcon.name]: {
      standsAlone: true,
      apart: { job: 'retcon' },
      decide: (pending, call, origin) => correctPast(pending, bodyOf(Retcon, call), origin),
    },
    [ERASE_CHARACTER]: {
      standsAlone: true,
      // A job would store the reason.
      apart: {},
      decide: (pending, call, origin) => erase(pending, bodyOf(EraseCharacter, call), call, origin),
    },
  }),
);

export function deciderOf(name: string): Decider {
  return DECIDERS.get(name) ?? BY_RULE;
}
