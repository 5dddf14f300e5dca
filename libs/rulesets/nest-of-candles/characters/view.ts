import {
  defineCollection,
  facet,
  hinted,
  idOf,
  nullable,
  Participation,
  pickFields,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { arcanistView, ArcanistView } from '../arcanist/view.js';
import { bindingsView, BindingsView } from '../binding/view.js';
import { scoreChangedBy } from '../effects/ability-effects.js';
import { Health, healthOf, HEALTHS } from '../effects/health.js';
import { ALIGNMENTS, Drain, Quest } from '../sheet/alignment.js';
import { Character, levelIn, Sheet } from '../sheet/character.js';
import { AbilityEffect, aspectOn, drainOn, SpellEffect } from '../sheet/effect.js';
import { ownScore } from '../sheet/scores.js';
import { Aspect } from '../sheet/service.js';
import { Spell, SPELL_LISTS } from '../spells/spell.js';
import { eachAbility } from '../terms/abilities.js';
import { vaudinView, VaudinView } from '../vaudin/view.js';

const EffectView = Type.Object({
  number: hinted(Type.Integer(), { shown: false }),
  name: hinted(Type.String(), { shown: { spell: false } }),
  spell: nullable(idOf(Spell), { description: 'Null for one of ApplyAbilityEffect' }),
  ...Type.Partial(Type.Pick(AbilityEffect, ['ability', 'change'])).properties,
  ...Type.Pick(SpellEffect, ['until', 'condition', 'pool', 'hold']).properties,
});

/** An aspect and a drain have fields of their own. */
function listedEffects({ effects }: Character): Static<typeof EffectView>[] {
  return effects.flatMap((effect) =>
    'name' in effect
      ? { ...pickFields(EffectView, effect), spell: effect.spell ?? null, ...scoreChangedBy(effect) }
      : [],
  );
}

const CharacterView = Type.Object({
  id: Type.String(),
  ...Sheet.properties,
  spells: Type.Array(idOf(Spell)),
  spellLevels: Type.Number({ description: 'An arcanist’s, not yet spent' }),
  reservedLevels: Type.Number({ description: 'Those set aside for research' }),
  damage: Type.Integer(),
  ...Health.properties,
  effects: Type.Array(EffectView),
  drain: Drain,
  quest: nullable(Quest, { description: 'A quest that will change the alignment' }),
  ...BindingsView.properties,
  arcanist: nullable(ArcanistView),
  vaudin: nullable(VaudinView),
  aspect: nullable(Aspect, { description: 'While a loa rides the character' }),
  inHand: Type.Array(Type.String()),
  consents: Type.Array(idOf(Character), { description: 'Those who may call on it' }),
  activity: nullable(Participation),
  retired: Type.Boolean(),
});

const PlainView = Type.Omit(CharacterView, ['spells', 'effects', 'items', 'self']);

export const characterCollection = defineCollection(Character, {
  path: 'characters',
  schema: CharacterView,
  presentation: {
    summary: ['level', 'alignment', 'race'],
    columns: ['hitPoints', 'alignment', 'spellLevels'],
    leads: ['act', 'aspect', 'quest', 'abilities', 'items'],
    effects: [{ list: 'effects', source: ['spell'] }],
    marks: [
      ['Dead', 'bad', { condition: 'dead' }],
      ['Dying', 'bad', { condition: 'dying' }],
      ['Knocked out', 'warn', { condition: ['stable', 'helpless'] }],
      ['Disabled', 'warn', { condition: 'disabled' }],
      ['Cursed', 'bad', { 'self.curses': true }],
      ['Binding', 'plain', { act: true }],
      ['Ridden', 'plain', { aspect: true }],
      ['Ready to train', 'good', { levelsEarned: true }],
    ],
    meters: [{ field: 'hitPoints', limit: 'maxHitPoints' }],
    watch: ['hitPoints', 'level', 'self.value'],
    turningPoints: [
      { title: 'Is dead', tone: 'bad', field: 'condition', becomes: 'dead' },
      { title: 'Is standing', tone: 'good', field: 'condition', becomes: 'standing' },
      { title: 'Gains a level', tone: 'good', field: 'level', becomes: 'higher' },
      { title: 'Is cursed', tone: 'bad', field: 'self.curses.length', becomes: 'higher' },
    ],
  },
  view(character, rules) {
    return {
      ...pickFields(PlainView, character),
      abilities: eachAbility((ability) => ownScore(character, ability)),
      spells: character.spells.map(({ spell }) => spell),
      ...healthOf(character, rules),
      effects: listedEffects(character),
      drain: drainOn(character),
      aspect: aspectOn(character),
      ...bindingsView(character, rules),
      arcanist: arcanistView(character, rules),
      vaudin: vaudinView(character),
    };
  },
  facets: [
    facet.sortable('name'),
    facet.sortable('level'),
    facet.filterable('alignment', ALIGNMENTS),
    {
      name: 'casters',
      of: (character) => SPELL_LISTS.filter((name) => levelIn(character, name) > 0),
      filters: [{ name: 'caster', takes: SPELL_LISTS }],
    },
    {
      name: 'condition',
      of: (character, rules) => healthOf(character, rules).condition,
      filters: [{ name: 'condition', takes: HEALTHS }],
    },
    { name: 'binding', of: ({ act }) => act !== null, filters: [{ name: 'binding', takes: 'boolean' }] },
    {
      name: 'cursed',
      of: ({ self }) => self.curses.length > 0,
      filters: [{ name: 'cursed', takes: 'boolean' }],
    },
    facet.filterable('npc', 'boolean'),
    facet.filterable('retired', 'boolean'),
  ],
});
