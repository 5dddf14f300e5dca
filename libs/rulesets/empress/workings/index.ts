import { COVEN_MAGIC } from '../casting/coven.js';
import type { Spell } from '../spells/spell.js';
import { BANISH_DEMON } from './banish-demon.js';
import { ANCIENT_WISDOM, CONDITIONAL, CREATE_MIST, ENLARGE, HIDDEN_POCKET, STRENGTH } from './boons.js';
import { IGNITE, SLEEP, SUMMON_METEOR } from './banes.js';
import { COUNTERSPELL, DISPEL_CURSE } from './dispelling.js';
import { CURE_DISEASE, DISPEL_FATIGUE, HEAL_WOUND, MIRACULOUS_HEALING } from './healing.js';
import { LUCKY_CHARM } from './lucky-charm.js';
import { SEANCE } from './seance.js';
import { TELEPORTATION_GATE } from './teleportation-gate.js';
import type { Working } from './working.js';

const WORKINGS = new Map<string, Working>([
  ['ancient-wisdom', ANCIENT_WISDOM],
  ['banish-demon', BANISH_DEMON],
  ['binding-oath', CONDITIONAL],
  ['counterspell', COUNTERSPELL],
  ['coven-magic', COVEN_MAGIC],
  ['create-mist', CREATE_MIST],
  ['cure-disease', CURE_DISEASE],
  ['dispel-curse', DISPEL_CURSE],
  ['dispel-fatigue', DISPEL_FATIGUE],
  ['enlarge', ENLARGE],
  ['heal-wound', HEAL_WOUND],
  ['hidden-pocket', HIDDEN_POCKET],
  ['ignite', IGNITE],
  ['implant-suggestion', CONDITIONAL],
  ['lucky-charm', LUCKY_CHARM],
  ['miraculous-healing', MIRACULOUS_HEALING],
  ['seance', SEANCE],
  ['sleep', SLEEP],
  ['stop-time', { sharedByCaster: true }],
  ['strength', STRENGTH],
  ['summon-meteor', SUMMON_METEOR],
  ['teleportation-gate', TELEPORTATION_GATE],
]);

export function workingOf({ id }: Spell): Working {
  return WORKINGS.get(id) ?? {};
}
