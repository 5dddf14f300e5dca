import {
  AnyCharacter,
  defineCommand,
  field,
  hinted,
  idOf,
  isJudge,
  optional,
  refuse,
  required,
  withFields,
  type Command,
  type CommandPresentation,
  type DiceDeclarations,
  type Entity,
  type Kind,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { checkPlayed } from '../consent.js';
import type { Bearer, Effect } from './effect.js';
import type { Effects } from './effects.js';

export interface EndEffectRules<Character, Borne> {
  readonly spell: Kind<Entity & { readonly name: string }>;
  /** The dice of whatever an effect does as it ends. */
  readonly rolls?: DiceDeclarations;
  /** Whether an effect that names a spell is one that the character's view lists. By default, each is. */
  lists?(effect: Borne): boolean;
  /** Whether the bearer's player may end it. The Judge may end any. */
  isDismissible(effect: Borne, bearer: Character, world: RuleContext): boolean;
  /** Where a sheet offers it: by default on each of the view’s `effects`, and to the Judge alone. */
  readonly offered?: Partial<CommandPresentation['ends']>;
  /** What it takes of the bearer for its player to end one. By default, nothing. */
  readonly needs?: readonly string[] | ((effect: Borne) => readonly string[]);
  /** What the reply says of it, such as what a pocket held. */
  noteOn?(effect: Borne): string | undefined;
}

export function endEffect<
  Character extends Bearer<Borne>,
  Borne extends Effect<Deed>,
  Deed,
  OwnEnding,
  OwnChange,
>(
  effects: Effects<Character, Borne, Deed, OwnEnding, OwnChange>,
  rules: EndEffectRules<Character, Borne>,
): Command {
  class EndEffect extends withFields({
    // No `actor`: to let a spell go takes no effort.
    character: required(field.ref(AnyCharacter), 'Who bears it'),
    spell: field.refByName(rules.spell),
    number: hinted(
      optional(
        field.integer(1, Number.MAX_SAFE_INTEGER),
        'Which, if there are several. By default, the oldest',
      ),
      {
        title: 'Which effect',
        suggests: { from: 'character', list: 'effects', key: 'number', label: ['spell', 'number'] },
        rare: true,
      },
    ),
  }) {}

  return defineCommand({
    name: 'EndEffect',
    summary: 'Ends one of the spells in a character’s `effects` early.',
    presentation: {
      title: 'End an effect',
      topic: 'Casting',
      keywords: 'dismiss dispel cancel stop',
      startsFrom: { character: { effects: true } },
      ends: { list: 'effects', fills: { spell: 'spell', number: 'number' }, ...rules.offered },
      headlines: [['The effect has ended', 'plain']],
    },
    role: 'player',
    body: EndEffect,
    ...(rules.rolls && { rolls: rules.rolls }),
    result: Type.Object({
      spell: idOf(rules.spell),
      number: hinted(Type.Integer(), { shown: false }),
      note: Type.Optional(Type.String()),
    }),
    decide({ character: id, spell, number }, world) {
      const refusal = checkPlayed(id, world);
      if (refusal) return refusal;
      const bearer = world.get(effects.kind, id);
      const { name } = world.get(rules.spell, spell);
      const effect = bearer.effects?.find(
        (each) =>
          each.spell === spell && each.number === (number ?? each.number) && (rules.lists?.(each) ?? true),
      );
      if (!effect)
        return refuse(
          'no-such-effect',
          `${bearer.name} bears no such ${name}. See the effects on the sheet.`,
        );
      if (!isJudge(world.caller) && !rules.isDismissible(effect, bearer, world))
        return refuse('forbidden', `Only a Judge may end this ${name}.`);
      const needs = typeof rules.needs === 'function' ? rules.needs(effect) : (rules.needs ?? []);
      const unable = isJudge(world.caller) ? undefined : world.checkAble(id, { needs, byJudge: false });
      if (unable) return unable;

      effects.end(id, effect, { ending: 'ended' }, world);
      const note = rules.noteOn?.(effect);
      return { spell, number: effect.number, ...(note !== undefined && { note }) };
    },
  });
}
