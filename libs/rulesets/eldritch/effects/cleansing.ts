import { Refusal, refuse, type RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { abate, MOST_WITHIN } from '../places/cleansing/abatements.js';
import { dispel, sourceToDispel } from '../places/cleansing/dispelling.js';
import { Place } from '../places/place.js';
import { knownResidence } from '../places/residents.js';
import { lastingRank } from '../places/zones.js';
import { riteOf, type Deed, type DeedOf } from '../spells/doing/deeds.js';
import { formIn } from '../spells/doing/doing.js';
import { Spell } from '../spells/spell.js';
import type { AimedPlan } from '../spells/working.js';
import type { Casting } from './casting.js';

/** A rite names its place. Any other working reaches the one where `centre` stands, if it has that power. */
function siteToAbate({ power }: DeedOf<'abate'>, centre: string, plan: AimedPlan, world: RuleContext) {
  const { residence } = world.get(Character, centre);
  const { place = residence?.place, zone = residence?.zone ?? 'core' } = plan;
  if (place === undefined) return undefined;
  const site = world.get(Place, place);
  const hasPower = lastingRank(site, zone, power) !== undefined || (site.smashed ?? []).length > 0;
  return plan.place !== undefined || hasPower ? { place, zone } : undefined;
}

/** Ruling: one casting has one object, so a spell that is aimed at a creature leaves the place alone. */
function siteToCleanse({ sources }: DeedOf<'cleanse'>, centre: string, plan: AimedPlan, world: RuleContext) {
  const { place = world.get(Character, centre).residence?.place } = plan;
  if (place === undefined || plan.subjects) return undefined;
  const source = plan.source ?? sourceToDispel(world.get(Place, place), sources);
  return source instanceof Refusal ? undefined : { place, source };
}

function isWithheld(deed: Deed, { withheld = [] }: AimedPlan): boolean {
  return withheld.some((rite) => rite === riteOf(deed));
}

/**
 * Refuses a working that would do a rite which is the Judge's. A refusal must not betray a hidden place, and a place
 * may gain its power while the spell is worked: in both cases the spell works, and leaves the place alone.
 */
export function checkRites(plan: AimedPlan, world: RuleContext): Refusal | undefined {
  if (!plan.withheld || !knownResidence(world.get(Character, plan.lead), world)) return undefined;
  const spell = world.get(Spell, plan.spell);
  const changesPlace = (deed: Deed) =>
    (deed.kind === 'abate' && siteToAbate(deed, plan.lead, plan, world)) ||
    (deed.kind === 'cleanse' && siteToCleanse(deed, plan.lead, plan, world));
  const deed = formIn(spell, plan).deeds.find((each) => isWithheld(each, plan) && changesPlace(each));
  return (
    deed &&
    refuse(
      'forbidden',
      `In this world, that rite is for the Judge alone, and ${spell.name} would do the same here.`,
    )
  );
}

export function abatePlace(deed: DeedOf<'abate'>, centre: string, { plan, world }: Casting): boolean {
  const site = !isWithheld(deed, plan) && siteToAbate(deed, centre, plan, world);
  if (!site) return false;
  const within = plan.within ?? [...new Set([centre, ...(plan.subjects ?? [])])].slice(0, MOST_WITHIN + 1);
  return abate(site.place, { against: deed.power, means: 'spell', zone: site.zone, within }, 1, world);
}

export function cleansePlace(deed: DeedOf<'cleanse'>, centre: string, { plan, world }: Casting): boolean {
  const site = !isWithheld(deed, plan) && siteToCleanse(deed, centre, plan, world);
  if (!site) return false;
  dispel(site.place, site.source, world);
  return true;
}
