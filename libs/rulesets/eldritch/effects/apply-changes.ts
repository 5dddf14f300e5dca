import { Character } from '../characters/character.js';
import { changesOf, type Change } from '../spells/descriptions/index.js';
import { beginAtonement } from './atonement.js';
import { swapBodies } from './body-swap.js';
import type { Casting } from './casting.js';
import { contact } from './contact.js';
import { delayDeath, raise, slay, treatCorpse, wardOffDeath } from './death.js';
import { tempt } from './dream.js';
import { enchant } from './enchant.js';
import { findPlace } from './find-place.js';
import type { Outcome } from './outcome.js';
import { reaches, savesAgainst, subjectsReached } from './reach.js';
import { counter, liftWith } from './remedy.js';
import { cure, drain, invigorate, wound, type Target } from './wounds.js';

/** Says whether it changed anything. */
function changeSubject(change: Change, target: Target, casting: Casting): boolean {
  const { id, saved } = target;
  switch (change.kind) {
    case 'wound':
      return wound(change, target, casting);
    case 'heal':
      return cure(change, target, casting);
    case 'slay':
      return slay(change, id, saved === true, casting);
    case 'delay-death':
      return delayDeath(change, id, casting);
    case 'raise':
      return raise(change, id, casting);
    case 'corpse':
      return treatCorpse(change, id, casting);
    case 'condition':
      return enchant(change.condition, id, casting);
    case 'counter':
      return counter(change, id, casting);
    case 'remedy':
      return liftWith(id, casting);
    case 'atone':
      return beginAtonement(change, id, casting);
    case 'corrupting-dream':
      return tempt(id, casting);
    // A swap takes two subjects at once, and the rest are the caster's.
    case 'swap-bodies':
    case 'temporary-hit-points':
    case 'defy-death':
    case 'contact':
    case 'find-place':
    case 'empower-lair':
      return false;
  }
}

/** Lair of Power is not here: its ritual names the place, and changes it. */
function changeCaster(change: Change, victim: Target | undefined, casting: Casting): Outcome {
  const { lead } = casting.plan;
  if (change.kind === 'contact') return { answers: contact(change, casting) };
  if (change.kind === 'find-place') return { found: findPlace(change, casting) };
  if (change.kind === 'condition') enchant(change.condition, lead, casting);
  if (change.kind === 'defy-death') wardOffDeath(lead, casting);
  if (change.kind === 'heal' && victim) drain(victim, casting);
  if (change.kind === 'temporary-hit-points' && victim) invigorate(change, victim, casting);
  return {};
}

const survivesSave = (change: Change, { saved }: Target) =>
  !saved || change.despiteSave === true || change.kind === 'wound';

function changeSubjects(changes: readonly Change[], casting: Casting): Target[] {
  const { plan, report, world } = casting;
  const targets = subjectsReached(changes, casting).map((id, index, { length: among }) => {
    const target: Target = { id, index, among, saved: savesAgainst(id, casting), affected: false };

    for (const change of changes) {
      if (survivesSave(change, target) && reaches(change, world.get(Character, id), casting)) {
        target.affected = changeSubject(change, target, casting) || target.affected;
      }
    }
    // Another book's spell may still be the cure that a condition names, as Stone to Flesh is.
    if (changes.length === 0 && !target.saved) {
      target.affected = (!plan.reversed && liftWith(id, casting)) || report.described;
    }
    return target;
  });
  const swap = changes.find((change) => change.kind === 'swap-bodies');
  if (
    swap &&
    targets.every(({ saved }) => !saved) &&
    swapBodies(
      swap,
      targets.map(({ id }) => id),
      casting,
    )
  ) {
    for (const target of targets) target.affected = true;
  }
  return targets;
}

/** Makes a spell's changes to its subjects and its caster. A symbol's wait until it `isTriggered`. */
export function applyChanges(casting: Casting, isTriggered: boolean): Outcome {
  const { plan, spell, world } = casting;
  const changes = changesOf({ spell, reversed: plan.reversed, option: plan.option });
  const ofSubjects = changes.filter(({ on }) => on !== 'caster');
  const ofCaster = changes.filter(({ on }) => on === 'caster');
  const isIdle =
    (!isTriggered && changes.some(({ triggered }) => triggered)) ||
    (ofCaster.length > 0 && ofSubjects.length === 0);
  const targets = plan.subjects && !isIdle ? changeSubjects(ofSubjects, casting) : [];

  const [victim] = targets;
  let outcome: Outcome = {};
  for (const change of ofCaster) {
    const isEarned = ofSubjects.length === 0 || (victim !== undefined && survivesSave(change, victim));
    if (isEarned && reaches(change, world.get(Character, plan.lead), casting)) {
      outcome = { ...outcome, ...changeCaster(change, victim, casting) };
    }
  }
  const subjects = plan.subjects?.map((character) => {
    const {
      saved = null,
      affected = false,
      damage,
      healing,
    } = targets.find(({ id }) => id === character) ?? {};
    return {
      character,
      affected,
      saved,
      ...(damage !== undefined && { damage }),
      ...(healing !== undefined && { healing }),
    };
  });
  return { ...outcome, ...(subjects && { subjects }) };
}
