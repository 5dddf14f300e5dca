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
import { bodyOf, type Decider } from '../batch/submission.js';
import { decideRevealSeed } from '../dice/seeds.js';
import { erase } from '../erasure/erase.js';
import { correctPast } from '../retcon/correct-past.js';
import { undo } from '../undo/undo.js';

const BY_RULE: Decider = {
  decide: (batch, call, origin) => batch.run(() => batch.simulation.decide(call, origin, batch.jobOrigin)),
};

/** By name, the commands that need more than a rule. */
export const DECIDERS: ReadonlyMap<string, Decider> = new Map(
  Object.entries<Decider>({
    [setClock.name]: { ...BY_RULE, setsClock: true },
    [advanceTime.name]: {
      goesOn: true,
      keepsTime: (call) => bodyOf(AdvanceTime, call).keeps !== undefined,
      decide: (batch, call, origin) => beginAdvance(batch, bodyOf(AdvanceTime, call), origin),
    },
    [cancelAdvance.name]: {
      decide: (batch, call) => decideCancelAdvance(batch, bodyOf(CancelAdvance, call)),
    },
    [undoCommand.name]: {
      standsAlone: true,
      decide: (batch, call, origin) => undo(batch, bodyOf(UndoCommand, call), origin),
    },
    [revealSeed.name]: {
      standsAlone: true,
      decide: (batch, call, origin) => decideRevealSeed(batch, bodyOf(RevealSeed, call), origin),
    },
    [retcon.name]: {
      standsAlone: true,
      apart: { job: 'retcon' },
      decide: (batch, call, origin) => correctPast(batch, bodyOf(Retcon, call), origin),
    },
    [ERASE_CHARACTER]: {
      standsAlone: true,
      // A job would store the reason.
      apart: {},
      decide: (batch, call, origin) => erase(batch, bodyOf(EraseCharacter, call), call, origin),
    },
  }),
);

export function deciderOf(name: string): Decider {
  return DECIDERS.get(name) ?? BY_RULE;
}
