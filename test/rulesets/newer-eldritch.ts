import { Ruleset } from '@leyline/kernel';
import { RULESETS } from '@leyline/rulesets';

const { definition } = RULESETS.get('eldritch')!;

/** Eldritch as a later release would have it, whose states have another shape. */
export default new Ruleset({ ...definition, stateVersion: definition.stateVersion + 1 });
