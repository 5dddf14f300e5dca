import {
  defineCommand,
  defineEvent,
  Field,
  field,
  idOf,
  on,
  Optional,
  Refusal,
  refuse,
} from '@leyline/kernel';
import { checkPlayed } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';

const MOST_CONSENTS = 100;

export const Consent = Type.Object({
  caster: idOf(Character),
  willing: Type.Boolean({ description: 'Forgoes every save against this caster' }),
});
export type Consent = Static<typeof Consent>;

export function consentOf({ consents }: Character, caster: string | undefined): Consent | undefined {
  return consents?.find((consent) => consent.caster === caster);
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

const allBut = (caster: string, { consents = [] }: Character) =>
  consents.filter((consent) => consent.caster !== caster);

export const consentReducers = [
  on(SpellsAllowed, (character: Character, { caster, willing }) => ({
    ...character,
    consents: [...allBut(caster, character), { caster, willing }],
  })),
  on(SpellsDisallowed, (character: Character, { caster }) => ({
    ...character,
    consents: allBut(caster, character),
  })),
];

// Consent is the player's and not the character's, so it is no `actor`: one who is busy, or dead, can give it.
class DisallowSpells {
  @Field(field.ref(Character)) character!: string;
  @Field(field.ref(Character)) caster!: string;
}

class AllowSpells extends DisallowSpells {
  @Optional(field.flag, 'Forgo every save against this caster') willing?: boolean;
}

const Consents = Type.Object({ consents: Type.Array(Consent) });
const consentsOf = ({ consents = [] }: Character) => ({ consents: [...consents] });

export const allowSpells = defineCommand({
  name: 'AllowSpells',
  summary: 'Lets another’s character name this one among the subjects of any spell, for good or ill.',
  role: 'player',
  body: AllowSpells,
  result: Consents,
  decide({ character: id, caster, willing = false }, world) {
    const character = checkPlayed(id, world) ?? world.get(Character, id);
    if (character instanceof Refusal) return character;
    if (consentOf(character, caster)?.willing === willing) return consentsOf(character);
    if (allBut(caster, character).length >= MOST_CONSENTS) {
      return refuse(
        'too-many-consents',
        `${character.name} allows ${MOST_CONSENTS} casters. Send DisallowSpells for one first.`,
      );
    }
    return consentsOf(world.record(Character, id, SpellsAllowed({ caster, willing })));
  },
});

export const disallowSpells = defineCommand({
  name: 'DisallowSpells',
  summary: 'Takes back AllowSpells. A spell under way goes on.',
  role: 'player',
  body: DisallowSpells,
  result: Consents,
  decide({ character: id, caster }, world) {
    const character = checkPlayed(id, world) ?? world.get(Character, id);
    if (character instanceof Refusal) return character;
    if (!consentOf(character, caster)) return consentsOf(character);
    return consentsOf(world.record(Character, id, SpellsDisallowed({ caster })));
  },
});

declare module '../characters/character.js' {
  interface Character {
    readonly consents?: readonly Consent[];
  }
}
