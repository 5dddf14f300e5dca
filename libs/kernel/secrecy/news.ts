import { Value } from '@sinclair/typebox/value';
import { idIn, kindIn, type Entity } from '../kind.js';
import { RULES_STREAM } from '../model/amendments.js';
import { retoldIn, type WorldEvent } from '../model/event.js';
import type { Model } from '../model/model.js';
import { StateRestored } from '../model/restoration.js';
import { ViewChanged } from '../model/view-changed.js';
import type { WorldRules } from '../model/world-rules.js';
import { RuleFault } from '../rule-fault.js';
import type { Transition } from '../ruleset/replay.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import type { Sight } from './sight.js';

/** An event as a feed gives it. */
export type Notice = WorldEvent & { readonly affects?: readonly string[] };

/** What an event did to its aggregate, and the rules in force when it did. */
export interface RuledTransition extends Transition {
  readonly rules: WorldRules;
}

function isKnown(model: Model, state: Entity | undefined): boolean {
  return state !== undefined && !model.isHidden(state);
}

/** A view that fails counts as changed, or a feed could never pass its event. */
function differ(states: readonly (Entity | undefined)[], viewOf: (state?: Entity) => unknown): boolean {
  try {
    return !Value.Equal(viewOf(states[0]), viewOf(states[1]));
  } catch (thrown) {
    if (thrown instanceof RuleFault) return true;
    throw thrown;
  }
}

/** All that may be said of an event whose own data may not: which aggregate changed, or went. */
function bare(event: WorldEvent, remains: boolean): WorldEvent {
  if (event.type !== StateRestored.type) return { ...event, ...ViewChanged({}) };
  const { toVersion, commandId, cause, recreated } = event.data;
  const data = { toVersion: remains ? toVersion : 0, commandId, ...(cause !== undefined && { cause }) };
  return { ...event, data: remains && recreated !== undefined ? { ...data, recreated } : data };
}

/** What a caller must hear of the log, so that every change in what they can read has an event. */
export class News {
  constructor(
    private readonly ruleset: Ruleset,
    private readonly sight: Sight,
  ) {}

  /** Whether what the caller hears of an event depends on the states before and after it. */
  turnsOnTransition(event: WorldEvent): boolean {
    const model = this.ruleset.modelOf(event.stream);
    if (!model.isViewedByPlayers) return false;
    if (event.type === StateRestored.type || model.hidesOrReveals(event.type)) return true;
    // A retcon can reveal something by creating it anew, and leave the sheets that name it as they are.
    if (model.canHide && retoldIn(event)) return true;
    return this.sight.of(event).readsInFull(event.stream) && !this.shown(event);
  }

  /** The kinds of which an aggregate, when it is revealed or goes, has a stream in that event's `affects`. */
  kindsAffecting(stream: string): Model[] {
    return [...this.ruleset.models.values()].filter(
      (model) =>
        model.canHide &&
        this.sight.viewsThatMayName(model).some((view) => [stream, kindIn(stream)].includes(view)),
    );
  }

  /** `transition` is given for the events that turn on theirs. */
  of(event: WorldEvent, transition: RuledTransition | undefined): Notice | undefined {
    if (event.stream === RULES_STREAM) {
      const shown = this.shown(event);
      return shown && { ...shown, affects: this.sight.viewsUnderRules() };
    }
    if (!transition) return this.shown(event);
    const model = this.ruleset.modelOf(event.stream);
    const [wasKnown, remains] = [isKnown(model, transition.before), isKnown(model, transition.after)];
    const notice = this.notice(event, transition, wasKnown && !remains);
    const affects = model.canHide && wasKnown !== remains ? this.sight.viewsThatMayName(model) : [];
    return notice && affects.length > 0 ? { ...notice, affects } : notice;
  }

  private notice(
    event: WorldEvent,
    { before, after, rules }: RuledTransition,
    went: boolean,
  ): WorldEvent | undefined {
    const model = this.ruleset.modelOf(event.stream);
    const sight = this.sight.of(event);
    // Its id was public until this event, and a listener may hold its view however long ago that was.
    if (!sight.knowsOf(model.kind.name, idIn(event.stream))) return went ? bare(event, false) : undefined;
    const shown = event.type === StateRestored.type ? undefined : this.shown(event);
    if (shown) return shown;
    const changed = differ([before, after], (state) => state && sight.view(model, state, rules));
    return changed ? bare(event, after !== undefined || event.data.recreated === true) : undefined;
  }

  private shown(event: WorldEvent): WorldEvent | undefined {
    return this.sight.events([event])[0];
  }
}
