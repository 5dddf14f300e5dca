import {
  Field,
  field,
  invalidField,
  modifiersOf,
  Optional,
  Refusal,
  refuse,
  totalOf,
  type Modifier,
  type Scene,
} from '@leyline/kernel';
import { Character, inPlay } from '../characters/character.js';
import { LUCK_DC, modifiersFor, type Challenge } from '../characters/throws.js';
import { Spell, type Hazard } from '../spells/spell.js';
import type { Effect } from './effect.js';

/** The failures running that leave one stuck in an Entangle area. */
export const STUCK_AT = 3;

export class ResolveHazard {
  @Field(field.ref(Character), 'Who bears the spell: its caster, or for some spells its target')
  character!: string;
  @Field(field.refByName(Spell)) spell!: string;
  @Optional(field.openWord(), 'One of the spell’s `hazards`. By default, the first') hazard?: string;
  @Optional(field.ref(Character), 'Who faces it. Leave it out for a creature that Leyline does not keep')
  target?: string;
  @Optional(field.whole(-100, 100), 'Added to the throw: warm clothes, or an outsider’s own modifier')
  bonus?: number;
}

/** Someone meeting a hazard of a running spell. */
export interface Encounter {
  readonly effect: Effect;
  readonly hazard: Hazard;
  readonly victim: Character | undefined;
  /** The victim's place in the spell so far. */
  readonly hold: Effect | undefined;
  /** Set when the outcome needs no dice. */
  readonly foregone: 'avoided' | 'stuck' | undefined;
  readonly throw: { readonly challenge: Challenge; readonly modifiers: Modifier[] } | undefined;
}

function bestThrow(
  { throws = [], dc }: Hazard,
  { saveDc }: Effect,
  victim: Character | undefined,
  bonus = 0,
) {
  return throws
    .map((ability) => {
      const challenge = { ability, dc: ability === 'luck' ? LUCK_DC : (dc ?? saveDc), bonus };
      return {
        challenge,
        modifiers: victim ? modifiersFor(victim, challenge) : modifiersOf({ circumstances: bonus }),
      };
    })
    .toSorted((one, other) => totalOf(other.modifiers) - totalOf(one.modifiers))[0];
}

export function encounterOf(command: ResolveHazard, world: Scene): Encounter | Refusal {
  const bearer = inPlay(command.character, world);
  if (bearer instanceof Refusal) return bearer;
  const spell = world.get(Spell, command.spell);
  const hazard = spell.hazards.find(({ name }) => name === (command.hazard ?? name));
  if (!hazard) {
    const names = spell.hazards.map(({ name }) => name).join(', ');
    return invalidField('hazard', `must be a hazard of ${spell.name}, which has ${names || 'none'}`);
  }
  const effect = bearer.effects.find((each) => each.spell === spell.id && !each.caught);
  if (!effect)
    return refuse(
      'no-such-effect',
      `No ${spell.name} is running on ${bearer.name}. See \`effects\` on the sheet.`,
    );
  if (hazard.on === 'bearer' && (command.target ?? bearer.id) !== bearer.id) {
    return invalidField('target', `must be left out: ${hazard.name} befalls the one who bears the spell`);
  }
  const id = hazard.on === 'bearer' ? bearer.id : command.target;
  const victim = id === undefined ? undefined : inPlay(id, world);
  if (victim instanceof Refusal) return victim;

  const hold = victim?.effects.find(
    ({ caught, caster, casting }) => caught && caster === effect.caster && casting === effect.casting,
  );
  const outranks = hazard.trait === 'bars-lesser-levels' && (victim?.level ?? 0) > effect.casterLevel;
  const stuck = (hold?.caught ?? 0) >= STUCK_AT ? 'stuck' : undefined;
  const foregone = outranks ? 'avoided' : stuck;
  return { effect, hazard, victim, hold, foregone, throw: bestThrow(hazard, effect, victim, command.bonus) };
}
