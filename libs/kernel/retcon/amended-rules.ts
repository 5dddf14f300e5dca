import type { Entity } from '../kind.js';
import { Amendments, RULES_STREAM } from '../model/amendments.js';
import { stateIn } from '../model/model.js';
import type { WorldRules } from '../model/world-rules.js';
import type { WorldSetup } from '../model/world-setup.js';
import type { Ruleset } from '../ruleset/ruleset.js';

/** The rules that a state of their stream gives. */
export function rulesAmendedBy(state: Entity | undefined, setup: WorldSetup<Ruleset>): WorldRules<Ruleset> {
  return setup.rulesWith(
    stateIn(Amendments, setup.ruleset.modelOf(RULES_STREAM).entry(RULES_STREAM, 0, state)),
  );
}
