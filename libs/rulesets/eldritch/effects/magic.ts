import {
  countAt,
  isEligible,
  isWarded,
  type Count,
  type Fate,
  type CastingRules,
  type Scale,
} from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import { isWalking } from '../conditions/cures.js';
import { effects, is } from '../conditions/effects.js';
import { throwSave } from '../conditions/saves.js';
import { perpetuate } from '../conditions/spellward.js';
import { isAbsent, powersAround } from '../places/residents.js';
import type { Deed } from '../spells/doing/deeds.js';
import { beginAtonement } from './atonement.js';
import { swapBodies } from './body-swap.js';
import { givenAgainst, hitDiceOf, type Casting } from './casting.js';
import { abatePlace, cleansePlace } from './cleansing.js';
import { contact } from './contact.js';
import { delayDeath, liesDead, raise, slay, treatCorpse } from './death.js';
import { findPlace, findUndead } from './find-place.js';
import { raiseLair } from './lair.js';
import { lay } from './lay.js';
import { counter, cure, remedy } from './remedy.js';
import { fitsShape } from './shape.js';
import { restore, wound, type Target } from './wounds.js';

/** Whether a deed is one for the dead, for the living, or for either. */
function suits({ kind, only, corpse }: Deed, subject: Character, casting: Casting): boolean {
  const { world } = casting;
  if (corpse || kind === 'raise' || kind === 'corpse') return liesDead(subject, corpse?.deadAtMost, casting);
  if (kind === 'remedy' || kind === 'counter' || kind === 'cure' || !isAbsent(subject)) return true;
  if (kind !== 'slay' && only?.includes('dead')) return true;
  return (kind === 'slay' || kind === 'lay') && isWalking(subject.id, world);
}

function isWithin(value: number, { least, most }: { least?: Count; most?: Count }, scale: Scale): boolean {
  return (
    (least === undefined || value >= countAt(least, scale)) &&
    (most === undefined || value <= countAt(most, scale))
  );
}

function reaches(deed: Deed, subject: Character, casting: Casting): boolean {
  const { caster, report, world } = casting;
  const { hitDice, score, against, notIn } = deed;
  const isFoe = (nature: 'evil' | 'good') =>
    subject.id !== caster &&
    (is(subject, nature, world.rules) || subject.alignment !== world.get(Character, caster).alignment);
  return (
    suits(deed, subject, casting) &&
    (!deed.is || !isWarded(effects.influencesOn(subject, world.rules), casting.spellLevel, deed.is)) &&
    (!hitDice || isWithin(hitDiceOf(subject), hitDice, report)) &&
    (!score || isWithin(subject.abilities[score.ability], score, report)) &&
    (!deed.willing || subject.id === caster || casting.plan.willing?.includes(subject.id) === true) &&
    (deed.kind !== 'lay' || fitsShape(deed, subject, casting)) &&
    (!deed.sparesCaster || subject.id !== caster) &&
    (!against || isFoe(against)) &&
    (!notIn || powersAround(subject, world).every(({ source }) => source !== notIn))
  );
}

/** Null for one who throws none: the willing, a plain corpse, and anyone to whom the spell allows none. */
function save(id: string, casting: Casting): boolean | null {
  const { plan, form, report, circumstances, world } = casting;
  const subject = world.get(Character, id);
  if (!form.save || plan.willing?.includes(id) || (isAbsent(subject) && !isWalking(id, world))) return null;
  if (!isEligible(form.save, effects.influencesOn(subject, world.rules))) return null;
  if (!isWithin(hitDiceOf(subject), form.save.hitDice ?? {}, report)) return null;
  const versus = form.save.versus === 'poison' ? 'death' : form.save.versus;
  return throwSave(
    id,
    versus,
    { spell: report.save?.modifier ?? 0 },
    world,
    [...circumstances, ...form.deeds.flatMap((deed) => deed.is ?? [])],
    givenAgainst('save', casting),
  );
}

/** Says whether it changed anything. */
function apply(deed: Deed, target: Target, casting: Casting, fates: readonly Fate[]): boolean {
  const { character: id, saved } = target;
  switch (deed.kind) {
    case 'harm':
      return wound(deed, target, casting, fates);
    case 'heal':
      return restore(deed, target, casting, fates);
    case 'lay':
      return (deed.on === 'caster' || !casting.tally.unscathed.has(id)) && lay(deed, id, casting);
    case 'cure':
      return cure(deed.conditions, id, casting, deed.oneOnly);
    case 'perpetuate':
      return perpetuate(id, casting.world);
    case 'remedy':
      return remedy(deed, id, casting);
    case 'counter':
      return counter(deed, id, casting);
    case 'slay':
      return slay(deed, id, saved === true, casting);
    case 'delay-death':
      return delayDeath(deed, id, casting);
    case 'raise':
      return raise(deed, id, casting);
    case 'corpse':
      return treatCorpse(deed, id, casting);
    case 'swap-bodies':
      return swapBodies(deed, id, casting);
    case 'atone':
      return beginAtonement(deed, id, casting);
    case 'contact':
      return contact(deed, id, casting);
    case 'find-place':
      return findPlace(deed, id, casting);
    case 'find-undead':
      return findUndead(deed, id, casting);
    case 'abate':
      return abatePlace(deed, id, casting);
    case 'cleanse':
      return cleansePlace(deed, id, casting);
    case 'empower-lair':
      return raiseLair(deed, id, casting);
  }
}

/** How spells take effect, whatever the manner. */
export const magic: CastingRules<Character, Deed, Casting> = {
  effects,
  reaches,
  save,
  apply: (deed, target, casting, _, fates) => apply(deed, target, casting, fates),
};
