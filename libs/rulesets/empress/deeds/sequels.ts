import { after, HOUR, type Reaction, type RuleContext } from '@leyline/kernel/public';
import { D20, diceFor, endEffect, sumOf, effectLifecycle } from '@leyline/mechanics';
import { bear, effects, mightOf, originOf } from '../effects/effects.js';
import {
  DominationEnded,
  EffectEnded,
  HazardFaced,
  QuakeEnded,
  type EffectEnding,
} from '../effects/events.js';
import { LUCK_DC, makeThrow } from '../effects/throws.js';
import { holdOf } from '../hazards/encounter.js';
import { faceAgain } from '../hazards/recurrence.js';
import { Character } from '../sheet/character.js';
import { isSpell, spellsOn, type Borne, type SpellEffect } from '../sheet/effect.js';
import type { Sequel } from '../spells/deeds.js';
import { facesOf } from '../spells/measure.js';
import { Spell } from '../spells/spell.js';
import { isPassing } from './dispelling.js';
import { doAtOnce } from './health.js';

const DIGGING_PER_PIP = 10 * HOUR;

/** The dice of what follows a spell. */
export const SEQUEL_DICE = {
  recall: { title: 'Save to remember', sides: D20, rare: true },
  luck: { title: 'Luck throw', sides: D20, rare: true },
  digging: { title: 'Digging out', sides: D20, rare: true },
  effect: { title: 'Spell’s effect', sides: 100 },
  absorb: { title: 'Damage absorbed', sides: 100, rare: true },
};

function bury(id: string, hold: SpellEffect, world: RuleContext): void {
  const { passed } = makeThrow(id, 'luck', { ability: 'luck', dc: LUCK_DC }, world);
  if (!passed) {
    world.record(Character, id, QuakeEnded({ swallowed: true }));
    return;
  }
  const duration = world.roll(Character, id, 'digging', D20) * DIGGING_PER_PIP;
  world.record(Character, id, QuakeEnded({ swallowed: false, duration }));
  const until = world.now + duration;
  bear(id, { ...originOf(hold), condition: 'buried', until, caught: 1, lasting: true, firm: true }, world);
}

function perform(deed: Sequel, id: string, effect: Borne, world: RuleContext): void {
  if (!isSpell(effect)) return;
  switch (deed.kind) {
    case 'face':
      faceAgain(id, effect, deed.hazard, world);
      break;
    case 'linger':
      bear(id, { ...originOf(effect), until: null, lasting: true }, world);
      break;
    case 'bury':
      bury(id, effect, world);
      break;
    case 'recall': {
      const { passed } = makeThrow(id, 'recall', { ability: 'mind', dc: effect.saveDc }, world);
      world.record(Character, id, DominationEnded({ remembers: passed }));
      break;
    }
    default: {
      const { spell } = effect;
      const might = mightOf(effect);
      const dice = 'dice' in deed ? deed.dice : undefined;
      const faces = dice ? facesOf(dice, might, diceFor(Character, id, 'effect', world)) : [];
      const damage = deed.kind === 'harm' ? sumOf({ faces, plus: 0 }) : 0;
      if (dice) world.record(Character, id, HazardFaced({ spell, hazard: deed.kind, damage }));
      doAtOnce(deed, id, { spell, might, faces }, world);
    }
  }
}

function catchTag({ caster, casting }: SpellEffect): string {
  return `caught-by/${caster}/${casting}`;
}

/** By these a spell that ends early finds those whom it holds. */
export function catchTags(character: Character): string[] {
  return spellsOn(character)
    .filter(({ caught }) => caught)
    .map(catchTag);
}

/** One that runs out takes its holds with it by the clock. */
const CUT_SHORT: readonly EffectEnding[] = ['ended', 'dispelled', 'resisted', 'broken'];

/** A hold runs out with its spell, however that ends: a quake cut short digs no one out. */
function releaseHolds(effect: SpellEffect, world: RuleContext): void {
  if (effect.caught) return;
  for (const victim of world.tagged(Character, catchTag(effect))) {
    const hold = holdOf(victim, effect);
    if (!hold || victim.retired || !effects.end(victim.id, hold, { ending: 'expired' }, world)) continue;
    for (const deed of effects.behaviourOf(hold, 'onExpiry')) perform(deed, victim.id, hold, world);
  }
}

const { timer, reaction } = effectLifecycle(effects, perform);

export const effectTimer = timer;

export const sequelReactions: Reaction<Character>[] = [
  {
    // One that gives way to a newer casting goes on in that, so nothing follows its end.
    react(occurrence, world) {
      if (occurrence.data.ending !== 'replaced') reaction.react(occurrence, world);
    },
  },
  after(EffectEnded, ({ before, data }, world) => {
    const effect = spellsOn(before).find(({ number }) => number === data.number);
    if (effect && CUT_SHORT.includes(data.ending)) releaseHolds(effect, world);
  }),
];

export const endEffectCommand = endEffect(effects, {
  spell: Spell,
  offered: { byPlayer: { voluntary: true } },
  rolls: SEQUEL_DICE,
  needs: ['will'],
  isDismissible: (effect, bearer) =>
    isSpell(effect) && (effect.voluntary === true || (effect.caster === bearer.id && isPassing(effect))),
  noteOn: (effect) => (isSpell(effect) ? effect.note : undefined),
});
