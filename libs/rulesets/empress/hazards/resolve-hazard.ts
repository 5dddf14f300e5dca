import {
  chance,
  defineCommand,
  field,
  hinted,
  invalidField,
  Modifier,
  optional,
  Refusal,
  refuse,
  required,
  Warnings,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { D20 } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { effects } from '../effects/effects.js';
import { throwOdds } from '../effects/throws.js';
import { Character, inPlay } from '../sheet/character.js';
import { spellsOn } from '../sheet/effect.js';
import { Spell } from '../spells/spell.js';
import { face, Facing, foregoneIn, trialIn, type Encounter } from './encounter.js';
import { skipRound } from './recurrence.js';

class ResolveHazard extends withFields({
  character: required(field.ref(Character), 'Who bears the spell: its caster, or for some spells its target'),
  spell: field.refByName(Spell),
  number: hinted(
    optional(
      field.integer(1, Number.MAX_SAFE_INTEGER),
      'Which effect, if there are several. By default, the oldest',
    ),
    {
      title: 'Which effect',
      suggests: { from: 'character', list: 'effects', key: 'number', label: ['spell', 'number'] },
    },
  ),
  hazard: hinted(optional(field.openWord(), 'One of the spell’s `hazards`. By default, the first'), {
    suggests: { from: 'spell', list: 'hazards', key: 'name' },
  }),
  target: optional(
    field.ref(Character),
    'Who faces it. Leave it out for a creature that Leyline does not keep',
  ),
  bonus: optional(
    field.integer(-100, 100, 'modifier'),
    'Added to the throw: warm clothes, or an outsider’s own modifier',
  ),
}) {}

function encounterOf(command: ResolveHazard, world: RuleContext): Encounter | Refusal {
  const bearer = inPlay(command.character, world);
  if (bearer instanceof Refusal) return bearer;
  const spell = world.get(Spell, command.spell);
  const hazard = spell.hazards.find(({ name }) => name === (command.hazard ?? name));
  if (!hazard) {
    const names = spell.hazards.map(({ name }) => name).join(', ');
    return invalidField('hazard', `must be a hazard of ${spell.name}, which has ${names || 'none'}`);
  }
  const effect = spellsOn(bearer).find(
    (each) => each.spell === spell.id && !each.caught && each.number === (command.number ?? each.number),
  );
  if (!effect)
    return refuse(
      'no-such-effect',
      `No ${spell.name} is running on ${bearer.name}. See the effects on the sheet.`,
    );
  if (hazard.on === 'bearer' && (command.target ?? bearer.id) !== bearer.id) {
    return invalidField('target', `must be left out: ${hazard.name} befalls the one who bears the spell`);
  }
  const id = hazard.on === 'bearer' ? bearer.id : command.target;
  const victim = id === undefined ? undefined : inPlay(id, world);
  if (victim instanceof Refusal) return victim;
  const unable = hazard.willed ? world.checkAble(bearer.id, { needs: ['action'], byJudge: true }) : undefined;
  return unable ?? { bearer: bearer.id, effect, hazard, victim, bonus: command.bonus };
}

export const resolveHazard = defineCommand({
  name: 'ResolveHazard',
  summary:
    'Rolls what a running spell calls for: a round of Evil eye, a step through Entangle area, a tremor.',
  presentation: {
    title: 'Resolve a hazard',
    topic: 'Casting',
    keywords: 'save round trap entangle tremor',
    startsFrom: { character: { effects: true } },
    headlines: [
      ['The hazard is avoided', 'good', { outcome: 'avoided' }],
      ['Stuck', 'warn', { outcome: 'stuck' }],
      ['Trapped', 'bad', { outcome: 'trapped' }],
      ['Knocked out', 'bad', { outcome: 'unconscious' }],
      ['The hazard strikes', 'bad'],
    ],
    leads: ['damage'],
  },
  role: 'judge',
  body: ResolveHazard,
  rolls: {
    resist: { title: 'Targets’ saves', sides: D20 },
    effect: { title: 'Spell’s effect', sides: 100 },
    absorb: { title: 'Damage absorbed', sides: 100, rare: true },
  },
  result: Facing,
  odds: {
    schema: Type.Object({
      dc: Type.Optional(Type.Integer()),
      modifiers: Type.Array(Modifier),
      avoided: chance('The hazard is escaped', { tone: 'good', extreme: 'best' }),
      warnings: Warnings,
    }),
    of(command, world) {
      const encounter = encounterOf(command, world);
      if (encounter instanceof Refusal) return encounter;
      const foregone = foregoneIn(encounter, world);
      const trial = trialIn(encounter);
      if (foregone !== undefined || !trial)
        return { modifiers: [], avoided: foregone === 'avoided' ? 1 : 0, warnings: ['There is no throw.'] };
      const { dc, modifiers, success, warnings } = throwOdds(encounter.victim, trial);
      return { dc, modifiers, avoided: success, warnings };
    },
  },
  decide(command, world) {
    const encounter = encounterOf(command, world);
    if (encounter instanceof Refusal) return encounter;
    if (encounter.hazard.willed) effects.endOn(encounter.bearer, 'meddled', world);
    const facing = face(encounter, world);
    skipRound(encounter, world);
    return facing;
  },
});
