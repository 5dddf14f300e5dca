import { describe, expect, it } from '@jest/globals';
import { Refusal } from '@leyline/kernel';
import { barsTo } from '@leyline/mechanics';
import fc from 'fast-check';
import { Character } from '../characters/character.js';
import { effects } from '../conditions/effects.js';
import { eldritch } from '../index.js';
import { Trial } from '../spells/descriptions/book/trial.fixture.js';
import { FORMS, spellOf } from '../spells/descriptions/casting.fixture.js';
import { CATALOGUE } from '../spells/descriptions/index.js';
import { deedIn } from '../spells/doing/deeds.js';
import { formIn } from '../spells/doing/doing.js';
import { LISTED_REVERSES } from '../spells/list/index.js';
import { isRitual, Spell } from '../spells/spell.js';

const SUBJECT = fc.record({
  race: fc.constantFrom('human', 'human', 'elf', 'animal', 'zombie', 'construct'),
  level: fc.constantFrom(1, 3, 4, 8, 12),
  alignment: fc.constantFrom('lawful', 'neutral', 'chaotic'),
  hitPoints: fc.constantFrom(3, 40),
  maxHitPoints: fc.constant(50),
});

const sheets = fc.sample(fc.record({ one: SUBJECT, other: SUBJECT }), { seed: 13, numRuns: FORMS.length });

/** Each form that says anything, with a plain subject, two drawn at random, and a corpse. */
const TRIALS = FORMS.filter(({ spell, reversed }) => !(reversed && LISTED_REVERSES.has(spell)))
  .filter(({ spell }) => spellOf(spell).effects.some((each) => Object.keys(each).length > 2))
  .map((form, index) => ({
    form,
    index,
    title: Object.values(form).join(' '),
    begin: (caster: object = {}) =>
      new Trial({ subject: { maxHitPoints: 50 }, ...sheets[index], corpse: {} }, caster).kill('corpse'),
  }));
const SUBJECTS = ['subject', 'one', 'other', 'corpse'];

/** The titles of the trials in which something does not hold. */
function failing(holds: (trial: (typeof TRIALS)[number]) => boolean): string[] {
  return TRIALS.filter((trial) => !holds(trial)).map(({ title }) => title);
}

const ones = Array<number>(100).fill(1);
const ROLLS = { save: ones, damage: ones, healing: ones, effect: ones, duration: ones, absorb: ones };
const KNOWS = (spell: string) => ({
  repertoire: [spell],
  traditions: ['chthonic'],
  implements: { chthonic: 6 },
  abilities: { wis: 18 },
});
const LENT = { workshop: 1_000_000 };

type Way = (game: Trial, form: { spell: string }, aim: object) => any;
const by =
  (command: string, more: object = {}, rolls: object = {}): Way =>
  (game, form, aim) =>
    game.act(command, 'caster', { ...form, ...aim, ...more, rolls: { ...ROLLS, ...rolls } });

const byItem =
  (command: string, more: object = {}): Way =>
  (game, { option, ...form }: any, aim) => {
    const { item } = game.act(command, 'caster', { ...form, ...LENT, ...more, rolls: { research: [20] } });
    return game.act('UseMagicItem', 'caster', { item: item.id, option, ...aim, rolls: ROLLS });
  };

const OF_SPELLS: Way[] = [
  by('CastSpell'),
  by('PerformCeremony', {}, { ceremony: [20] }),
  (game, ...rest) => {
    game.update('caster', { kind: 'spellsinger' });
    return by('SingSpell')(game, ...rest);
  },
  (game, form, aim) => {
    game.act('CreateTrinket', 'caster', { spell: form.spell, rolls: { ceremony: [20], corruption: [10] } });
    return by('UseTrinket')(game, form, aim);
  },
  byItem('ScribeScroll'),
];
const OF_RITUALS: Way[] = [
  by('PerformRitual', LENT, { research: [20] }),
  byItem('PerformRitual', { store: 'scroll' }),
];

/** What a spell left of the subjects and of its caster, less the numbers and names that tell castings apart. */
function aftermath(game: Trial, { subjects, damage, healing, save, duration, targets }: any) {
  const left = [...SUBJECTS, 'caster'].map((id) => {
    const { hitPoints, abilities, conditions, penalties } = game.sheet(id);
    return {
      hitPoints,
      abilities,
      penalties,
      conditions: conditions.map(({ id, spell, ...rest }: any) => rest),
    };
  });
  return JSON.stringify({ subjects, damage, healing, save: save?.modifier, duration, targets, left });
}

describe('over the whole catalogue', () => {
  it('a described spell has a deed, or says what it leaves to the Judge', () => {
    const game = new Trial({});
    const idle = [...CATALOGUE.keys()].filter((id) => {
      const { description, effects, leftToJudge }: any = game.view(Spell, id);
      return description.described && !leftToJudge && effects.every(({ kind }: any) => kind === 'terms');
    });
    expect(idle).toEqual([]);
  });

  it('a subject that is reported as affected has an event, or the spell leaves it to the Judge', () => {
    const isTrue = ({ form: { spell, ...form }, begin }: (typeof TRIALS)[number]) => {
      const game = begin();
      const before = game.log.length;
      const affected = game.affectedBy(spell, form);
      const changed = game.log
        .slice(before)
        .flatMap(({ type, stream }) => (type === 'SaveThrown' ? [] : stream));
      const hasDeeds = formIn(spellOf(spell), form).deeds.some(({ on }) => on !== 'caster');
      return affected.every((id) =>
        hasDeeds ? changed.includes(`character/${id}`) : spellOf(spell).leftToJudge !== null,
      );
    };
    expect(failing(isTrue)).toEqual([]);
  });

  it('each manner gives the effect that a copy under another name gives', () => {
    const agree = ({ form, index, begin }: (typeof TRIALS)[number]) => {
      const spell = spellOf(form.spell);
      const { deeds, casters } = formIn(spell, form);
      if (casters ?? deedIn(deeds, 'empower-lair')) return true;
      const ways = isRitual(spell) ? OF_RITUALS : OF_SPELLS;
      const [book, own] = [begin(KNOWS(spell.id)), begin(KNOWS(spell.id))];
      const { level, shade, types, effects, leftToJudge }: any = own.view(Spell, spell.id);
      own.send('DefineSpell', { name: 'Copy', level, shade, types, effects, leftToJudge });
      own.update('caster', { repertoire: ['copy'] });
      const [ofBook, ofCopy] = [book, own].map((game, step) => {
        game.rule('AdjustDivinePower', 'caster', { gp: 10_000 });
        const way = ways[(index + step) % ways.length]!;
        const { effect } = way(
          game,
          { ...form, spell: step === 0 ? spell.id : 'copy' },
          { subjects: SUBJECTS },
        );
        return aftermath(game, effect);
      });
      return ofBook === ofCopy;
    };
    expect(failing(agree)).toEqual([]);
  }, 60_000);

  it('an effect that ends leaves the sheet as it was', () => {
    const isUndone = ({ form: { spell, ...form }, begin }: (typeof TRIALS)[number]) => {
      const game = begin();
      const ids = ['subject', 'one', 'other', 'caster'];
      const standing = (id: string) => {
        const { abilities, savesNeeded, penalties, traits, commandedBy, maxHitPoints, level } =
          game.sheet(id);
        const lasting = traits.filter((trait: string) => trait !== 'felled' && trait !== 'helpless');
        return JSON.stringify({
          abilities,
          savesNeeded,
          penalties,
          lasting,
          commandedBy,
          maxHitPoints,
          level,
        });
      };
      const before = ids.map(standing);
      game.work(spell, form);
      for (const id of ids) {
        for (let [borne] = game.sheet(id).effects; borne; [borne] = game.sheet(id).effects)
          game.act('EndEffect', id, { spell: borne.spell, number: borne.number });
      }
      return ids.every((id, index) => game.conditions(id).includes('dead') || standing(id) === before[index]);
    };
    expect(failing(isUndone)).toEqual([]);
  });

  it('no one acts through an effect that bars it', () => {
    const ACTS = {
      CastSpell: { spell: 'counterspell' },
      PerformCeremony: { spell: 'counterspell' },
      PurifyStigma: {},
      OfferAssistance: { lead: 'corpse' },
      Rest: {},
    };
    let barred = 0;
    const isBarred = ({ form: { spell, ...form }, begin }: (typeof TRIALS)[number]) => {
      const game = begin(KNOWS('counterspell')).update('subject', KNOWS('counterspell'));
      game.work(spell, form);
      return ['subject', 'caster'].every((character) => {
        const { state }: any = game
          .aggregates()
          .find(({ stream }) => stream === `${Character.name}/${character}`);
        const influences = effects.influencesOn(state, game.rules);
        return Object.entries(ACTS).every(([name, body]) => {
          const { needs = ['action'] } = eldritch.commands.get(name)!;
          if (barsTo(influences, { needs, byJudge: true }).length === 0) return true;
          barred++;
          return game.attempt(name, { character, ...body }) instanceof Refusal;
        });
      });
    };
    expect(failing(isBarred)).toEqual([]);
    expect(barred).toBeGreaterThan(50);
  });
});
