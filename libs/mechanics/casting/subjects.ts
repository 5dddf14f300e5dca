import {
  AnyCharacter,
  field,
  invalidField,
  objectShowing,
  plays,
  refuse,
  type FieldType,
  type Participant,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { checkConsent } from '../consent.js';
import { Fate } from './take-effect.js';

/** The `subjects` of a command that works a spell. */
export const subjectsField: FieldType<string[]> = field.listOf(field.ref(AnyCharacter), 100);

/** For a result. Why a spell failed to affect someone is for that character's own history to say. */
export const Fates = Type.Array(objectShowing(['character', 'affected'], Fate.properties), {
  description: 'What came of it for each of those whom it was cast on',
});

/** Consent does not cover a spell that would hurt its subject, or that the subject would resist. */
export function checkHostility(
  spell: { readonly name: string },
  subjects: readonly string[],
  { caller }: RuleContext,
): Refusal | undefined {
  if (subjects.every((subject) => plays(caller, subject))) return undefined;
  return refuse('forbidden', `${spell.name} is hostile. Only a Judge may turn it on another’s character.`);
}

/** Whether the caller may have a caster work a spell on these characters. */
export function checkSubjects(
  subjects: readonly string[],
  caster: Participant,
  world: RuleContext,
): Refusal | undefined {
  if (new Set(subjects).size < subjects.length) return invalidField('subjects', 'must name each only once');
  return subjects
    .map((id) => checkConsent(id, caster, world, { task: 'be its subject' }))
    .find((refusal) => refusal !== undefined);
}
