import { Refusal, refuse, type RuleContext } from '@leyline/kernel/public';
import { Character, knows } from '../characters/character.js';
import { checkAble } from '../conditions/fitness.js';
import { itemOf } from '../holdings/state.js';
import { bestTalisman } from '../holdings/talismans.js';
import { formIn } from '../spells/doing/doing.js';
import { Spell } from '../spells/spell.js';
import type { CeremonyPlan } from './plan.js';
import { usableImplements } from './traditions.js';

/** What a ceremony is worked with. */
export type Means = Pick<CeremonyPlan, 'tradition' | 'talisman' | 'untrained'>;

function implementsFor(lead: Character, spell: Spell, asked: string | undefined): Means | Refusal {
  const best = usableImplements(lead).find(({ tradition }) => asked === undefined || tradition === asked);
  if (best && best.level >= spell.level) return { tradition: best.tradition };
  const held = best
    ? `${best.tradition} implements of level ${best.level}`
    : `no ${asked === undefined ? '' : `${asked} `}implements that they are trained to use`;
  return refuse(
    'implements-inadequate',
    `${spell.name} needs implements of level ${spell.level}, and ${lead.name} has ${held}. The Judge can give them some.`,
  ).pointingTo('AcquireImplements');
}

/** A talisman that serves takes the implements' place. `asked` is the tradition that the command names. */
export function meansOf(lead: Character, spell: Spell, asked: string | undefined): Means | Refusal {
  const means = implementsFor(lead, spell, asked);
  const talisman = knows(lead, spell) ? bestTalisman(lead, spell, asked) : undefined;
  if (!talisman) return means;
  return { tradition: (means instanceof Refusal ? talisman : means).tradition, talisman: talisman.id };
}

/** A ceremony's lead must keep its subjects in sight. */
export function checkSight(plan: CeremonyPlan, world: RuleContext): Refusal | undefined {
  const { lead, spell, subjects = [] } = plan;
  if (subjects.every((id) => id === lead) || formIn(world.get(Spell, spell), plan).inTrance) return undefined;
  return checkAble(lead, ['sight'], world);
}

/** A ceremony whose lead has lost the means or the sight that it began with ends as one that is broken off. */
export function asItEnds(plan: CeremonyPlan, world: RuleContext): CeremonyPlan {
  const { spell, tradition, talisman, untrained } = plan;
  const lead = world.get(Character, plan.lead);
  const isEquipped =
    untrained === true ||
    itemOf(lead, talisman) !== undefined ||
    !(implementsFor(lead, world.get(Spell, spell), tradition) instanceof Refusal);
  return isEquipped && !checkSight(plan, world) ? plan : { ...plan, interrupted: true };
}
