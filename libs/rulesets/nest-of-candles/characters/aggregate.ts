import { participationReducers, streamOf, type Aggregate } from '@leyline/kernel/public';
import { asNumbered, consentReducers } from '@leyline/mechanics';
import { alignmentReducers } from '../alignment/events.js';
import { arcanistReducers } from '../arcanist/events.js';
import { withholding } from '../arcanist/spell-levels.js';
import { actReducers } from '../binding/act-events.js';
import { vesselReducers } from '../binding/vessel-events.js';
import { unfoldingEffects } from '../casting/deeds.js';
import { saveReducers } from '../casting/saves.js';
import { dayReducers, midnightTimer } from '../day/events.js';
import { damageReducers, succumb } from '../effects/damage.js';
import { effectReducers } from '../effects/events.js';
import { gearReducers } from '../house-rules/ready-gear.js';
import { stabilizingReducers } from '../house-rules/stabilize.js';
import { trainingReducers } from '../house-rules/train-level.js';
import { Character } from '../sheet/character.js';
import { aspectOn, spellsOn } from '../sheet/effect.js';
import { aspectReducers } from '../vaudin/aspect-events.js';
import { loaLeaving } from '../vaudin/end-aspect.js';
import { holdEnding } from '../vaudin/holding.js';
import { moonTimer, potionReducers } from '../vaudin/potion-events.js';
import { helperLeaving } from '../vaudin/potions.js';
import { spiritReducers } from '../vaudin/spirit-events.js';
import { sheetReducers } from './events.js';
import { characterCollection } from './view.js';

/** Those with whom a spell or an aspect that the character bears would end. */
function upholdersOf(character: Character): string[] {
  const held = spellsOn(character).filter(({ potency }) => potency?.heldBy !== undefined);
  return held.map(({ caster }) => caster).concat(aspectOn(character)?.lentBy ?? []);
}

export const characterAggregate: Aggregate<Character> = {
  kind: Character,
  numbered: (character) => spellsOn(character).map(asNumbered),
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [
    ...sheetReducers,
    ...damageReducers,
    ...saveReducers,
    ...effectReducers,
    ...consentReducers<Character>(),
    ...dayReducers,
    ...vesselReducers,
    ...actReducers,
    ...alignmentReducers,
    ...potionReducers,
    ...spiritReducers,
    ...aspectReducers,
    ...arcanistReducers,
    ...stabilizingReducers,
    ...trainingReducers,
    ...gearReducers,
    ...participationReducers<Character>(),
  ],
  reactions: [
    // First, so that nothing reads a borrowed body's wounds as the character's own.
    loaLeaving,
    unfoldingEffects.reaction,
    holdEnding,
    withholding,
    helperLeaving,
    { react: ({ after: { id } }, world) => succumb(id, world) },
  ],
  timers: [unfoldingEffects.timer, midnightTimer, moonTimer],
  changedBy: (character) => upholdersOf(character).map((id) => streamOf(Character, id)),
  gauges: [
    { name: 'damage', of: ({ damage }) => damage },
    { name: 'spellLevels', of: ({ spellLevels }) => spellLevels },
    { name: 'reservedLevels', of: ({ reservedLevels }) => reservedLevels },
  ],
  collection: characterCollection,
};
