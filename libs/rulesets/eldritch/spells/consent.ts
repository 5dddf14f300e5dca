import {
  defineCommand,
  defineEvent,
  field,
  idOf,
  on,
  optional,
  withFields,
  type Reducer,
} from '@leyline/kernel/public';
import { checkPlayed, checkRoomForConsent, consentCommands, consentReducers } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';

export const Consent = Type.Object({
  caster: idOf(Character),
  willing: Type.Boolean({ description: 'Forgoes every save against this caster' }),
});
export type Consent = Static<typeof Consent>;

export function isWilling({ willingFor = [] }: Character, caster: string): boolean {
  return willingFor.includes(caster);
}

export function consentsOf(character: Character): Consent[] {
  return character.consents.map((caster) => ({ caster, willing: isWilling(character, caster) }));
}

const SpellsAllowed = defineEvent(
  'SpellsAllowed',
  'The character’s player let a caster name it as the subject of spells.',
  Consent.properties,
  {
    shownTo: { owner: ['caster', 'willing'] },
    tell: ({ caster, willing }, words) =>
      `${words.subject} became ${willing ? 'a willing' : 'a possible'} subject of the spells of ${words.name(Character, caster)}.`,
  },
);

const SpellsDisallowed = defineEvent(
  'SpellsDisallowed',
  'The character’s player took that consent back.',
  { caster: idOf(Character) },
  {
    shownTo: { owner: ['caster'] },
    tell: ({ caster }, words) =>
      `${words.subject} was closed again to the spells of ${words.name(Character, caster)}.`,
  },
);

const allBut = (caster: string, casters: readonly string[] = []) => casters.filter((each) => each !== caster);

/** No one stays willing who has taken consent back, by whichever command. */
function unwillingWithoutConsent(reducer: Reducer<Character>): Reducer<Character> {
  return {
    event: reducer.event,
    evolve(...happening) {
      const character = reducer.evolve(...happening);
      const willingFor = character.willingFor?.filter((caster) => character.consents.includes(caster));
      return willingFor ? { ...character, willingFor } : character;
    },
  };
}

export const spellConsentReducers = [
  ...consentReducers<Character>(),
  on(SpellsAllowed, (character: Character, { caster, willing }) => ({
    ...character,
    consents: [...allBut(caster, character.consents), caster],
    willingFor: [...allBut(caster, character.willingFor), ...(willing ? [caster] : [])],
  })),
  on(SpellsDisallowed, (character: Character, { caster }) => ({
    ...character,
    consents: allBut(caster, character.consents),
  })),
].map(unwillingWithoutConsent);

// Consent is the player's and not the character's, so it is no `actor`: one who is busy, or dead, can give it.
class DisallowSpells extends withFields({
  character: field.ref(Character),
  caster: field.ref(Character),
}) {}

class AllowSpells extends withFields(DisallowSpells, {
  willing: optional(field.flag, 'Forgo every save against this caster'),
}) {}

const Consents = Type.Object({ consents: Type.Array(Consent) });
const allowSpells = defineCommand({
  name: 'AllowSpells',
  summary: 'Gives consent as GiveConsent does, and says whether the character forgoes its saves.',
  presentation: {
    topic: 'Consent',
    keywords: 'willing forgo save permit',
    use: 'seldom',
    headlines: [['The spells are allowed', 'plain']],
  },
  role: 'player',
  body: AllowSpells,
  alsoDoes: { GiveConsent: true },
  result: Consents,
  decide({ character: id, caster, willing = false }, world) {
    const refusal = checkPlayed(id, world) ?? checkRoomForConsent(id, caster, world);
    if (refusal) return refusal;
    const character = world.get(Character, id);
    if (!character.consents.includes(caster) || isWilling(character, caster) !== willing)
      world.record(Character, id, SpellsAllowed({ caster, willing }));
    return { consents: consentsOf(world.get(Character, id)) };
  },
});

const disallowSpells = defineCommand({
  name: 'DisallowSpells',
  summary: 'Takes back a consent, as WithdrawConsent does.',
  presentation: {
    topic: 'Consent',
    keywords: 'forbid revoke',
    use: 'seldom',
    startsFrom: { character: { consents: true } },
    headlines: [['Consent is withdrawn', 'plain']],
  },
  role: 'player',
  body: DisallowSpells,
  alsoDoes: { WithdrawConsent: true },
  result: Consents,
  decide({ character: id, caster }, world) {
    const refusal = checkPlayed(id, world);
    if (refusal) return refusal;
    if (world.get(Character, id).consents.includes(caster))
      world.record(Character, id, SpellsDisallowed({ caster }));
    return { consents: consentsOf(world.get(Character, id)) };
  },
});

export const spellConsentCommands = [
  ...consentCommands(
    'Lets another’s character name this one among the subjects of any spell, for good or ill.',
  ),
  allowSpells,
  disallowSpells,
];

declare module '../characters/character.js' {
  interface Character {
    /** Those of its `consents` against whom it forgoes every save. */
    readonly willingFor?: readonly string[];
  }
}
