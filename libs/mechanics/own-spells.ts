import {
  defineCommand,
  field,
  hinted,
  IdResult,
  nullable,
  quote,
  Refusal,
  refuse,
  term,
  type BodyClass,
  type Command,
  type Entity,
  type FieldType,
  type Kind,
  type NewEvent,
  type RuleContext,
} from '@leyline/kernel/public';
import type { Static, TSchema } from '@sinclair/typebox';
import { deedListSchema } from './effects/effect.js';

/** What a spell does, for its view and for the events that define and correct it. */
export function spellEffectFields<Deed extends TSchema>(deed: Deed) {
  return {
    effects: deedListSchema(deed),
    leftToJudge: hinted(nullable(term(), { description: 'The parts of it that Leyline does not keep' }), {
      title: 'Left to the Judge',
    }),
  };
}

/** The `effects` of DefineSpell and UpdateSpell, in the form that a view gives. */
export function deedListField<Deed extends TSchema>(deed: Deed): FieldType<Static<Deed>[]> {
  return field.fromSchema(deedListSchema(deed), 'a list of what it does, as in a spell’s `effects`');
}

export interface SpellCorrection {
  readonly spell: string;
  readonly reason: string;
  readonly name?: string;
}

export interface SpellCorrectionRules<Spell extends Entity, Body extends SpellCorrection> {
  readonly kind: Kind<Spell>;
  /** A `Patch`. */
  readonly body: BodyClass<Body>;
  /** As for `newAliasedId`. */
  readonly synonym?: (word: string) => string | undefined;
  correct(spell: Spell, command: Body, world: RuleContext): NewEvent | Refusal;
}

export function updateSpell<Spell extends Entity & { readonly name: string }, Body extends SpellCorrection>(
  rules: SpellCorrectionRules<Spell, Body>,
): Command {
  const { kind, body, synonym } = rules;
  return defineCommand({
    name: 'UpdateSpell',
    summary: 'Corrects a spell of this world’s own. What it has already done stays as it is.',
    presentation: {
      title: 'Edit spell',
      topic: 'Spell list',
      keywords: 'change correct',
      use: 'seldom',
      headlines: [['The spell is corrected', 'plain']],
    },
    role: 'judge',
    body,
    result: IdResult,
    decide(command, world) {
      const { spell: id, name } = command;
      const spell = world.get(kind, id);
      if (world.versionOf(kind, id) === 0)
        return refuse(
          'book-spell',
          `${spell.name} is the book’s. Define a copy, and change that.`,
        ).pointingTo('DefineSpell');
      const namesake = name === undefined ? id : (synonym?.(name) ?? world.named(kind, name)?.id ?? id);
      if (namesake !== id)
        return refuse(
          'already-exists',
          `${quote(name ?? '')} already stands for ${world.get(kind, namesake).name}. Choose another name.`,
        );
      const correction = rules.correct(spell, command, world);
      if (correction instanceof Refusal) return correction;
      world.record(kind, id, correction);
      return { id };
    },
  });
}
