import {
  defineCommand,
  field,
  hinted,
  optional,
  quote,
  Refusal,
  refuse,
  required,
  sameName,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { endAfter } from '../end-after.js';
import { Character, inPlay } from '../sheet/character.js';
import type { Effect } from '../sheet/effect.js';
import { scoreOf } from '../sheet/scores.js';
import { ABILITIES, abilityWord, type Ability } from '../terms/abilities.js';
import { effects } from './effects.js';
import { AbilityEffectBegan } from './events.js';

const MOST_EFFECTS = 50;

/** A spell that changes one score is listed as the Judge's own are, and goes by its name too. */
export function scoreChangedBy({ hooks = [] }: Effect): { ability: Ability; change: number } | undefined {
  const [shift, other] = hooks.filter((hook) => hook.kind === 'score');
  const ability = ABILITIES.find((each) => each === shift?.score);
  return ability && shift?.add !== undefined && !other ? { ability, change: shift.add } : undefined;
}

function named({ effects: borne }: Character, name: string) {
  const effect = borne.find((each) => 'name' in each && sameName(each.name, name) && scoreChangedBy(each));
  const changed = effect && scoreChangedBy(effect);
  return changed && { effect, ability: changed.ability };
}

const Score = Type.Object({ score: Type.Integer({ description: 'As it now stands' }) });

class ApplyAbilityEffect extends withFields({
  character: field.ref(Character),
  name: required(field.name, 'What causes it, such as a poison or a spell'),
  ability: abilityWord,
  change: field.integer(-50, 50, 'modifier'),
  duration: optional(field.span, 'By default, until the Judge ends it'),
}) {}

export const applyAbilityEffect = defineCommand({
  name: 'ApplyAbilityEffect',
  summary: 'Lowers or raises an ability score for a while. For a lasting change, edit the sheet.',
  presentation: {
    title: 'Change an ability for a while',
    topic: 'Health',
    keywords: 'poison damage bonus score',
    headlines: [['The score is changed', 'plain']],
    leads: ['score'],
  },
  role: 'judge',
  body: ApplyAbilityEffect,
  result: Score,
  decide({ character: id, name, ability, change, duration }, world) {
    const until = endAfter(duration, world);
    if (until instanceof Refusal) return until;
    const character = inPlay(id, world);
    if (character instanceof Refusal) return character;
    if (named(character, name)) {
      return refuse(
        'already-exists',
        `${character.name} is under ${quote(name)}. End it, or use another name.`,
      );
    }
    if (character.effects.filter((effect) => 'ability' in effect).length >= MOST_EFFECTS) {
      return refuse('too-many-effects', `${character.name} is under ${MOST_EFFECTS} effects. End one first.`);
    }
    const began = AbilityEffectBegan({ effect: { name, ability, change, until } });
    return { score: scoreOf(world.record(Character, id, began), ability) };
  },
});

class EndAbilityEffect extends withFields({
  character: field.ref(Character),
  name: hinted(field.name, { suggests: { from: 'character', list: 'effects', key: 'name' } }),
}) {}

export const endAbilityEffect = defineCommand({
  name: 'EndAbilityEffect',
  summary: 'Ends ability damage or a bonus. It cannot restore the drain of an alignment change.',
  presentation: {
    title: 'End a change of ability',
    topic: 'Health',
    keywords: 'restore poison score',
    use: 'seldom',
    startsFrom: { character: { effects: true } },
    ends: { list: 'effects', fills: { name: 'name' }, when: { spell: false } },
    headlines: [['The score is restored', 'plain']],
    leads: ['score'],
  },
  role: 'judge',
  body: EndAbilityEffect,
  result: Score,
  decide({ character: id, name }, world) {
    const character = inPlay(id, world);
    if (character instanceof Refusal) return character;
    const found = named(character, name);
    if (!found)
      return refuse(
        'not-found',
        `${character.name} is under no ${quote(name)}. See the effects on the sheet.`,
      );
    effects.end(id, found.effect, { ending: 'ended' }, world);
    return { score: scoreOf(world.get(Character, id), found.ability) };
  },
});
